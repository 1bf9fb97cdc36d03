//! Lists, units and boards written for MegaMek.
