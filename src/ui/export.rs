//! Files for MegaMek and for spreadsheets.
