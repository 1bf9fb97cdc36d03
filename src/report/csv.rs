//! The roster and the ledger, for a spreadsheet.
