//! Saving, autosaves and the desktop.
