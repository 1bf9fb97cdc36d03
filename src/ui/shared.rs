//! What more than one screen needs: the actions that they ask for, and the panes and dialogs that they have in common.

pub mod action;
pub mod add_unit;
pub mod armour_fields;
pub mod books;
pub mod browser;
pub mod command;
pub mod confirmation;
pub mod export;
pub mod folder_panel;
pub mod game_master;
pub mod import;
pub mod livery;
pub mod machine;
pub mod megamek_folder;
pub mod optional_rules;
pub mod orders;
pub mod page;
pub mod person;
pub mod record_sheet;
pub mod refit;
pub mod replay;
pub mod saves;
pub mod screen;
pub mod undo;
pub mod world;
