//! A crew's special abilities, and the choice of a new one.

use eframe::egui::{Button, Label, Ui};

use crate::campaign::PersonnelCommand;
use crate::roster::{Person, PersonId};
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::{bold, muted, section, tinted};
use crate::unit::{Ability, Design};

/// `design` is that of their machine, if they have one.
pub fn known_ui(ui: &mut Ui, person: &Person, design: Option<&Design>) {
    if !person.abilities.is_empty() {
        section(ui, "Special abilities");
    }
    for ability in person.abilities.iter() {
        ui.label(bold(ability.name()));
        description_ui(ui, ability, design);
    }
}

pub fn offer_ui(ui: &mut Ui, page: &mut Page, id: PersonId, person: &Person, design: Option<&Design>) {
    if !person.offered_abilities.is_empty() {
        section(ui, "Earned: choose one ability");
    }
    for ability in person.offered_abilities.iter() {
        let button = Button::new(format!("Learn {}", ability.name()));
        page.button(ui, button, PersonnelCommand::Learn(id, ability).into());
        description_ui(ui, ability, design);
    }
}

fn description_ui(ui: &mut Ui, ability: Ability, design: Option<&Design>) {
    ui.add(Label::new(muted(ability.description()).small()).wrap());
    if design.is_some_and(|design| !ability.fits(design)) {
        ui.label(tinted("It is of no use in their present machine.", palette(ui).warning).small());
    }
}
