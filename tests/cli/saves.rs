//! Saves under strain.
