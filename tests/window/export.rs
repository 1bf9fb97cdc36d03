//! Taking units and battles out to MegaMek, and results back in.
