//! The pieces that every screen is made of. None of them knows of an open campaign or asks for an action.

pub mod chance;
pub mod chart;
mod controls;
pub mod file_dialog;
pub mod file_picker;
mod flyout;
mod labels;
mod layout;
mod modal;
pub mod room;
pub mod table;
mod tiles;
mod words;

pub use controls::*;
pub use flyout::Flyout;
pub use labels::*;
pub use layout::*;
pub use modal::modal;
pub use tiles::*;
pub use words::*;
