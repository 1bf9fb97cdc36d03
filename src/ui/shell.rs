//! The window round the screens: opening it, its menus and bars, the open campaign, and carrying out actions.

pub mod app;
mod designs_question;
mod dialog_host;
mod help;
mod launch;
mod layout;
mod menu;
mod menu_item;
mod opening;
mod preferences;
mod questions;
mod rail;
mod save_dialogs;
pub mod session;
mod status_bar;
mod top_bar;

pub use launch::open_window;
