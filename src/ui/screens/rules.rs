//! The Rules screen: the formation-size and points table for every faction, and the optional rules.

use eframe::egui::{Button, DragValue, Grid, Label, Ui};

use crate::campaign::{Command, OptionsCommand};
use crate::force::{Faction, FormationLevel, FormationTable, Organisation};
use crate::ui::shared::folder_panel;
use crate::ui::shared::livery;
use crate::ui::shared::megamek_folder::{MegaMekFolder, WhichFolder};
use crate::ui::shared::optional_rules::{condition_switches_ui, optional_rules_ui};
use crate::ui::shared::page::Page;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::{self, bold, capitalised, card, chip, choice, muted, primary, text_field, title_bar};
use crate::unit::UnitKind;

const GAME_MASTER: &str =
    "Lets you add, edit or remove any unit, person or sum, reroll offers and overrule results. Each use is logged.";

#[derive(Default)]
pub struct RulesScreen {
    draft: Option<TableDraft>,
}

struct TableDraft {
    /// The campaign's table when editing began.
    original: FormationTable,
    edited: FormationTable,
}

impl RulesScreen {
    pub fn unapplied(&self) -> Option<&FormationTable> {
        let draft = self.draft.as_ref()?;
        (draft.edited != draft.original).then_some(&draft.edited)
    }

    pub fn discard(&mut self) {
        self.draft = None;
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, megamek: &MegaMekFolder, undo_buttons: UndoButtons) {
        let campaign = page.campaign;
        let table = page.campaign.table();
        self.draft.take_if(|draft| draft.original != *table);
        let new_draft = || TableDraft {
            original: table.clone(),
            edited: table.clone(),
        };
        let draft = &mut self.draft.get_or_insert_with(new_draft).edited;
        card(ui, |ui| {
            title_bar(ui, "Rules of this campaign", |ui| {
                undo_buttons.ui(ui, page);
                livery::button(ui, page);
                let command = |is_on| Command::Options(OptionsCommand::SetGameMaster(is_on));
                page.checkbox(ui, "Game master mode", campaign.is_game_master(), command)
                    .on_hover_text(GAME_MASTER);
            });
            choices_ui(ui, page);
        });
        card(ui, |ui| {
            folder_panel::ui(ui, megamek, WhichFolder::OfCampaign, page.actions)
        });
        widgets::tall_card(ui, |ui| {
            title_bar(ui, "Formation sizes and points", |ui| draft_buttons_ui(ui, page, draft));
            match draft.audit() {
                Err(fault) => widgets::warning(ui, &format!("{fault}.")),
                Ok(()) => {
                    ui.label(muted(
                    "Sizes are in points. Changes are for this campaign only, and leave work in hand as it was agreed.",
                ));
                }
            }
            widgets::scrolling(ui, "table", |ui| {
                let own = &campaign.organisation().name;
                let mut organisations: Vec<_> = draft.organisations.iter_mut().collect();
                organisations.sort_by_key(|organisation| organisation.name != *own);
                for organisation in organisations {
                    let is_ours = organisation.name == *own;
                    ui.separator();
                    ui.push_id(organisation.name.clone(), |ui| {
                        organisation_ui(ui, organisation, is_ours)
                    });
                }
            });
        });
    }
}

fn choices_ui(ui: &mut Ui, page: &mut Page) {
    let campaign = page.campaign;
    let rules = page.campaign.rules();
    let usual = format!("As the faction ({})", campaign.faction().organisation);
    let shown = if campaign.follows_faction_organisation() {
        &usual
    } else {
        &campaign.organisation().name
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Organisation"));
        ui.spacing_mut().combo_width = 220.0;
        let named = campaign
            .table()
            .organisations
            .iter()
            .map(|organisation| (Some(organisation.name.clone()), organisation.name.clone()));
        if let Some(name) = choice(
            ui,
            "Organisation",
            shown,
            [(None, usual.clone())].into_iter().chain(named),
        ) {
            page.act(Command::Options(OptionsCommand::SetOrganisation(name)));
        }
        ui.label(muted("In battle"));
        let mut chosen = rules;
        optional_rules_ui(ui, &mut chosen);
        if chosen != rules {
            page.act(Command::Options(OptionsCommand::SetRules(chosen)));
        }
        page.checkbox(ui, "Use the folder's boards", campaign.uses_boards(), |value| {
            Command::Options(OptionsCommand::UseBoards(value))
        })
        .on_hover_text(
            "Battles are fought on a board of your MegaMek folder where one suits, or else on a generated map.",
        );
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Conditions that count"));
        let mut chosen = rules;
        condition_switches_ui(ui, &mut chosen);
        if chosen != rules {
            page.act(Command::Options(OptionsCommand::SetRules(chosen)));
        }
    });
}

fn draft_buttons_ui(ui: &mut Ui, page: &mut Page, draft: &mut FormationTable) {
    let table = page.campaign.table();
    if draft == table {
        ui.add_enabled(false, primary(ui, "Apply"))
            .on_disabled_hover_text("Change a name or a figure below first.");
    } else {
        page.button(
            ui,
            primary(ui, "Apply"),
            Command::Options(OptionsCommand::SetTable(draft.clone())),
        );
    }
    if ui
        .add_enabled(draft != table, Button::new("Discard changes"))
        .on_disabled_hover_text("Nothing has been changed.")
        .clicked()
    {
        *draft = table.clone();
    }
    if ui
        .button("Standard table")
        .on_hover_text("Puts the usual figures back, for you to apply.")
        .clicked()
    {
        *draft = FormationTable::default();
    }
}

fn organisation_ui(ui: &mut Ui, organisation: &mut Organisation, is_ours: bool) {
    let Organisation {
        name: title,
        levels,
        tenths,
        ..
    } = organisation;
    let factions: Vec<_> = Faction::all()
        .filter(|faction| faction.organisation == *title)
        .map(|faction| faction.name.clone())
        .collect();
    ui.horizontal(|ui| {
        ui.label(bold(&*title));
        if is_ours {
            chip(ui, "Yours", palette(ui).warning);
        }
        ui.add(Label::new(muted(factions.join(", ")).small()).truncate());
    });

    ui.horizontal_top(|ui| {
        Grid::new("levels").min_col_width(60.0).show(ui, |ui| {
            for heading in ["Formation", "Plural", "Size"] {
                ui.label(muted(heading).small());
            }
            ui.end_row();
            for (nth, FormationLevel { name, plural, size }) in (1..).zip(levels) {
                ui.add_sized([130.0, 26.0], |ui: &mut Ui| {
                    text_field(ui, name, &format!("{title} level {nth} name"), 130.0)
                });
                ui.add_sized([130.0, 26.0], |ui: &mut Ui| {
                    text_field(ui, plural, &format!("{title} level {nth} plural"), 130.0)
                });
                ui.add(DragValue::new(size).range(1..=FormationTable::LARGEST_SIZE).speed(0.1))
                    .accessible_name(format!("{title} level {nth} size"));
                ui.end_row();
            }
        });
        ui.add_space(3.0 * GAP);
        Grid::new("points").min_col_width(60.0).show(ui, |ui| {
            for heading in ["Unit", "Points", "Unit", "Points"] {
                ui.label(muted(heading).small());
            }
            for (index, kind) in UnitKind::ALL.into_iter().enumerate() {
                if index % 2 == 0 {
                    ui.end_row();
                }
                let mut points = tenths.of(kind).as_f64();
                ui.label(capitalised(kind.noun()));
                let field = DragValue::new(&mut points)
                    .range(0.0..=FormationTable::MOST_POINTS.as_f64())
                    .speed(0.02)
                    .fixed_decimals(1);
                if ui
                    .add(field)
                    .accessible_name(format!("{title} points for each {}", kind.noun()))
                    .changed()
                {
                    tenths.0.entry(kind).or_default().tenths = (points * 10.0).round() as u64;
                }
            }
        });
    });
}
