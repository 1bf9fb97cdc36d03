//! The game master's controls, which show only in that mode, and the dialogs that they open.

use eframe::egui::{Button, DragValue, Grid, ScrollArea, Ui};

use crate::campaign::{BattleResult, Command, Edit, LARGEST_SUM};
use crate::money::CBills;
use crate::roster::{MachineId, Person, PersonId, Rank, Trade};
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::armour_fields;
use crate::ui::shared::confirmation::{Confirmation, Question};
use crate::ui::shared::page::Page;
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::{
    self, capitalised, choice, dialog_buttons, muted, primary, section, sum_field, text_field, tinted,
};
use crate::unit::{Condition, Design, Experience, UnitKind};

pub enum Editor {
    /// With no id, a new one.
    Person(Option<PersonId>, Person),
    Machine(MachineId, Box<Condition>),
    Funds(CBills),
}

/// In the colour that marks what is beyond the rules.
fn marked(ui: &Ui, label: &str) -> Button<'static> {
    Button::new(tinted(label, palette(ui).friend))
}

impl Page<'_> {
    pub fn master_button(&mut self, ui: &mut Ui, label: &str, edit: Edit) {
        if self.campaign.is_game_master() {
            self.button(ui, marked(ui, label), Command::Master(edit));
        }
    }

    pub fn master_dialog(&mut self, ui: &mut Ui, label: &str, editor: impl FnOnce() -> Editor) {
        if self.campaign.is_game_master() && ui.add(marked(ui, label)).clicked() {
            self.act(editor());
        }
    }

    pub fn master_removal(&mut self, ui: &mut Ui, name: &str, edit: Edit) {
        let command = Command::Master(edit);
        if self.campaign.is_game_master() && self.checked(ui, marked(ui, "Remove…"), &command).clicked() {
            let question =
                Question::new(format!("Remove {name} from the campaign?")).with_consequence("No money changes hands.");
            self.act(Confirmation {
                question,
                verb: "Remove".into(),
                commands: vec![command],
            });
        }
    }

    /// A menu of the results that a battle may be given.
    pub fn master_results(&mut self, ui: &mut Ui, label: &str, edit: impl Fn(BattleResult) -> Edit) {
        if self.campaign.is_game_master() {
            widgets::menu_button(ui, tinted(label, palette(ui).friend), |ui| {
                for result in [BattleResult::Victory, BattleResult::Draw, BattleResult::Defeat] {
                    self.button(ui, Button::new(result.name()), Command::Master(edit(result)));
                }
            });
        }
    }
}

impl Editor {
    pub fn new_person() -> Self {
        Self::Person(
            None,
            Person::new(String::new(), Trade::Crew(UnitKind::Mek), Experience::Regular),
        )
    }
}

impl Dialog for Editor {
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
                id.map_or_else(
                    || Edit::AddPerson(person.clone()),
                    |id| Edit::SetPerson(id, person.clone()),
                )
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
                        let (design, shown) = (&machine.design, condition.clone());
                        if let Some(location) = armour_fields::ui(ui, design, [design.fresh(), &shown], condition) {
                            condition.lose(design, location);
                        }
                        parts_ui(ui, &machine.design, condition);
                    });
                Edit::SetCondition(*id, condition.clone())
            }
            Self::Funds(sum) => {
                ui.heading("Change the funds");
                ui.label(muted("The C-bills to add, or with a minus sign to take away."));
                sum_field(ui, sum, -LARGEST_SUM..=LARGEST_SUM, "Sum");
                Edit::Funds(*sum)
            }
        };
        ui.label(muted("This goes in the game master's log, under History.").small());
        dialog_buttons(ui, |ui| {
            drop(page.button(ui, primary(ui, "Apply"), Command::Master(edit)))
        });
    }
}

fn person_ui(ui: &mut Ui, page: &Page, person: &mut Person) {
    let words = page.campaign.words();
    let row = |ui: &mut Ui, label: &str, field: &mut dyn FnMut(&mut Ui)| {
        ui.label(muted(label));
        ui.spacing_mut().combo_width = 260.0;
        field(ui);
        ui.end_row();
    };
    row(ui, "Name", &mut |ui| {
        drop(text_field(ui, &mut person.name, "Name", 260.0))
    });
    row(ui, "Trade", &mut |ui| {
        person.trade = choice(
            ui,
            "Trade",
            &person.trade.to_string(),
            Trade::all().map(|it| (it, it.to_string())),
        )
        .unwrap_or(person.trade);
    });
    row(ui, "Rank", &mut |ui| {
        person.rank = choice(
            ui,
            "Rank",
            words.rank(person.rank),
            Rank::ALL.map(|it| (it, words.rank(it).into())),
        )
        .unwrap_or(person.rank);
    });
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
        match (ui.checkbox(&mut is_hit, label).changed(), is_hit) {
            (true, true) => condition.hit(design, slot),
            (true, false) => condition.mend(part.slots),
            (false, _) => {}
        }
    }
}
