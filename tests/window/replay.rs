//! Watching battles, in a campaign and in a skirmish.
