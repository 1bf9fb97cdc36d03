//! Bringing campaigns and lists in.
