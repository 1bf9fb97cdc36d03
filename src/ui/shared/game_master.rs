//! The game master's controls, which show only in that mode, and the dialogs that they open.

use eframe::egui::{Button, DragValue, Grid, ScrollArea, Ui};
use strum::IntoEnumIterator;

use crate::campaign::{BattleResult, Command, GameMasterEdit, LARGEST_SUM};
use crate::money::CBills;
use crate::roster::{MachineId, Person, PersonId, Rank, Trade};
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::armour_fields;
use crate::ui::shared::confirmation::{Confirmation, Question};
use crate::ui::shared::page::Page;
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::{
    self, capitalised, dialog_buttons, drop_down, muted, primary, section, sum_field, text_field, tinted,
};
use crate::unit::{Condition, Design, Experience, UnitKind};

pub enum GameMasterEditor {
    /// A person with no id is a new one.
    Person(Option<PersonId>, Box<Person>),
    Machine(MachineId, Box<Condition>),
    Funds(CBills),
}

/// Returns a button in the colour that marks what is beyond the rules.
fn game_master_button(ui: &Ui, label: &str) -> Button<'static> {
    Button::new(tinted(label, palette(ui).friend))
}

impl Page<'_> {
    pub fn master_button(&mut self, ui: &mut Ui, label: &str, edit: GameMasterEdit) {
        if self.campaign.is_game_master() {
            self.button(ui, game_master_button(ui, label), Command::Master(edit));
        }
    }

    pub fn master_dialog(&mut self, ui: &mut Ui, label: &str, editor: impl FnOnce() -> GameMasterEditor) {
        if self.campaign.is_game_master() && ui.add(game_master_button(ui, label)).clicked() {
            self.act(editor());
        }
    }

    pub fn master_removal(&mut self, ui: &mut Ui, name: &str, edit: GameMasterEdit) {
        let command = Command::Master(edit);
        if self.campaign.is_game_master() && self.checked(ui, game_master_button(ui, "Remove…"), &command).clicked() {
            let question =
                Question::new(format!("Remove {name} from the campaign?")).with_consequence("No money changes hands.");
            self.act(Confirmation {
                question,
                verb: "Remove".into(),
                commands: vec![command],
            });
        }
    }

    /// Shows a menu of the results that a battle may be given.
    pub fn master_results(&mut self, ui: &mut Ui, label: &str, edit: impl Fn(BattleResult) -> GameMasterEdit) {
        if self.campaign.is_game_master() {
            widgets::menu_button(ui, tinted(label, palette(ui).friend), |ui| {
                for result in [BattleResult::Victory, BattleResult::Draw, BattleResult::Defeat] {
                    self.button(ui, Button::new(result.name()), Command::Master(edit(result)));
                }
            });
        }
    }
}

impl GameMasterEditor {
    pub fn new_person() -> Self {
        Self::Person(
            None,
            Box::new(Person::new(
                String::new(),
                Trade::Crew(UnitKind::Mek),
                Experience::Regular,
            )),
        )
    }
}

impl Dialog for GameMasterEditor {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };

        let edit = match self {
            Self::Person(id, person) => {
                ui.heading(if id.is_some() { "Edit a person" } else { "Add a person" });
                Grid::new("person")
                    .spacing([GAP, 6.0])
                    .show(ui, |ui| person_ui(ui, page, person));
                match *id {
                    Some(id) => GameMasterEdit::SetPerson(id, Person::clone(person)),
                    None => GameMasterEdit::AddPerson(Person::clone(person)),
                }
            }
            Self::Machine(id, condition) => {
                let Some(machine) = page.campaign.roster().machine(*id) else {
                    return ui.close();
                };
                ui.heading(format!("Edit the {}", machine.design.name()));
                if ui.button("Make whole").clicked() {
                    **condition = machine.design.fresh().clone();
                }
                ScrollArea::vertical()
                    .max_height(380.0)
                    .auto_shrink([false, true])
                    .show(ui, |ui| {
                        let design = &machine.design;
                        let shown = condition.clone();
                        if let Some(location) = armour_fields::ui(ui, design, design.fresh(), &shown, condition) {
                            condition.destroy_location(design, location);
                        }
                        parts_ui(ui, &machine.design, condition);
                    });
                GameMasterEdit::SetCondition(*id, condition.clone())
            }
            Self::Funds(sum) => {
                ui.heading("Change the funds");
                ui.label(muted("The C-bills to add, or with a minus sign to take away."));
                sum_field(ui, sum, -LARGEST_SUM..=LARGEST_SUM, "Sum");
                GameMasterEdit::Funds(*sum)
            }
        };
        ui.label(muted("This goes in the game master's log, under History.").small());
        dialog_buttons(ui, |ui| {
            page.button(ui, primary(ui, "Apply"), Command::Master(edit));
        });
    }
}

fn person_ui(ui: &mut Ui, page: &Page, person: &mut Person) {
    let words = page.campaign.vocabulary();
    ui.spacing_mut().combo_width = 260.0;
    ui.label(muted("Name"));
    text_field(ui, &mut person.name, "Name", 260.0);
    ui.end_row();
    ui.label(muted("Trade"));
    drop_down(ui, "Trade", &mut person.trade, Trade::all(), |trade| trade.to_string());
    ui.end_row();
    ui.label(muted("Rank"));
    drop_down(ui, "Rank", &mut person.rank, Rank::iter(), |rank| {
        words.rank(rank).into()
    });
    ui.end_row();
    let number = |ui: &mut Ui, label: &str, field: DragValue| {
        ui.label(muted(label));
        ui.add(field.speed(0.05)).accessible_name(label);
        ui.end_row();
    };
    for &skill in person.trade.skills() {
        number(
            ui,
            &capitalised(skill.name()),
            DragValue::new(person.skill_mut(skill)).range(0..=skill.worst()),
        );
    }
    number(
        ui,
        "Wounds",
        DragValue::new(&mut person.wounds).range(0..=Person::MOST_WOUNDS),
    );
    number(
        ui,
        "Leadership",
        DragValue::new(&mut person.leadership).range(0..=Person::MOST_LEADERSHIP),
    );
    number(ui, "Experience points", DragValue::new(&mut person.experience_points));
    number(ui, "Kills", DragValue::new(&mut person.kills));
}

fn parts_ui(ui: &mut Ui, design: &Design, condition: &mut Condition) {
    section(ui, "Parts that are hit");
    for part in design.parts() {
        let Some(slot) = (part.slots & design.hittable()).iter().next() else {
            continue;
        };
        let mut is_hit = part.slots.overlaps(condition.hits());
        let label = format!(
            "{} in the {}",
            part.name,
            design.blueprint().location_name(part.location)
        );
        if ui.checkbox(&mut is_hit, label).changed() {
            if is_hit {
                condition.hit(design, slot);
            } else {
                condition.repair_slots(part.slots);
            }
        }
    }
}
