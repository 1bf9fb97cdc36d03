//! A recorded battle, played back on its map.
