//! The rows of the tree.

use std::collections::BTreeMap;

use eframe::egui::{Button, Label, Response, Role, Sense, Ui, WidgetInfo};
use lucide_icons::Icon;

use super::selection::{DropTarget, Selection, ToeItem};
use super::{ToeScreen, drop_point_ui};
use crate::campaign::Campaign;
use crate::force::{Duty, Formation, FormationId, Strength, Toe};
use crate::roster::{Machine, Unready};
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{self, BV, POINTS, SKILL, bold, chip, health_bar, icon, muted, tinted};

const INDENT: f32 = 16.0;
/// Deeper rows are indented no further, so that their names stay in view.
pub(super) const DEEPEST_INDENT: usize = 8;

const TABLE: Table = Table(&[
    Column::wide("Formation"),
    Column::text("Crew", 140.0),
    Column::text("Skill", 42.0).hint(SKILL),
    Column::text("Condition", 96.0),
    Column::number("Points", 50.0).optional().hint(POINTS),
    Column::number("Tons", 58.0).optional(),
    Column::number("BV", 70.0).hint(BV),
]);

#[derive(Clone, Copy)]
pub(super) struct TreeRow {
    pub item: ToeItem,
    /// The formation itself, or the one that holds the unit.
    formation: FormationId,
    depth: usize,
}

impl ToeScreen {
    /// Returns the rows that are not folded away or, in a search, those that match and the formations above them.
    pub(super) fn rows(&self, campaign: &Campaign) -> Vec<TreeRow> {
        let searching = !self.search.trim().is_empty();
        let mut rows = Vec::new();
        let mut folded_below = usize::MAX;
        for (id, formation, depth) in campaign.toe().walk(Toe::ROOT) {
            if depth > folded_below {
                continue;
            }
            let folded = !searching && self.collapsed.contains(&id);
            folded_below = if folded { depth } else { usize::MAX };
            rows.push(TreeRow {
                item: ToeItem::Formation(id),
                formation: id,
                depth,
            });
            if folded {
                continue;
            }
            let members = formation.members().iter();
            rows.extend(members.map(|&machine| TreeRow {
                item: ToeItem::Machine(machine),
                formation: id,
                depth: depth + 1,
            }));
        }
        if searching {
            // Going backwards, a row is kept if it matches or is the nearest formation above one that was kept.
            let mut wanted_above = 0;
            rows.reverse();
            rows.retain(|row| {
                let keep = row.depth < wanted_above || self.is_match(campaign, row.item);
                if keep {
                    wanted_above = row.depth;
                }
                keep
            });
            rows.reverse();
        }
        rows
    }

    fn is_match(&self, campaign: &Campaign, item: ToeItem) -> bool {
        let machine = item.machine().and_then(|id| campaign.roster().machine(id));
        let crew = machine
            .and_then(|machine| campaign.roster().crew_of(machine))
            .map(|crew| crew.name.clone());
        let texts = [item.name(campaign), crew, machine.map(|machine| machine.design.class())];
        texts.iter().flatten().any(|text| widgets::matches(text, &self.search))
    }

    /// Returns why the row under the pointer would refuse what is being dragged.
    pub(super) fn tree_ui(
        &mut self,
        ui: &mut Ui,
        page: &mut Page,
        rows: &[TreeRow],
        strengths: &BTreeMap<FormationId, Strength>,
    ) -> Option<String> {
        let campaign = page.campaign;
        let mut refusal = None;
        let order: Vec<_> = rows.iter().map(|row| row.item).collect();
        TABLE.header(ui);
        if rows.is_empty() {
            ui.label(muted("No formation, unit or pilot matches the search."));
        }
        Table::body(ui, "tree", rows.len(), |ui, index| {
            let row @ TreeRow {
                item, formation: id, ..
            } = rows[index];
            let (Some(name), Some(formation)) = (item.name(campaign), campaign.toe().get(id)) else {
                return;
            };
            let machine = item.machine().and_then(|id| campaign.roster().machine(id));
            let mut crew_name = None;
            let response =
                TABLE.selectable_row(ui, &name, self.selection.items.contains(&item), |cells| match machine {
                    Some(machine) => crew_name = machine_cells(cells, campaign, row, formation, machine),
                    None => self.formation_cells(cells, campaign, row, formation, &strengths[&id]),
                });
            self.handle(ui, page, &response, item, &order);
            if let Some(name) = crew_name {
                self.handle_clicks(ui, page, &name, item, &order);
            }
            let target = match item.machine() {
                Some(machine) => DropTarget::Machine(id, machine),
                None => DropTarget::Formation(id),
            };
            if let Some(why) = drop_point_ui(ui, page, &response, target) {
                refusal = Some(why);
            }
        });
        refusal
    }

    fn formation_cells(
        &mut self,
        cells: &mut Cells,
        campaign: &Campaign,
        row: TreeRow,
        formation: &Formation,
        strength: &Strength,
    ) {
        let id = row.formation;
        cells.with(|ui| {
            let palette = palette(ui);
            let folded = self.collapsed.contains(&id);
            ui.add_space(INDENT * row.depth.min(DEEPEST_INDENT) as f32);
            let fold =
                ui.add(Button::new(icon(if folded { Icon::ChevronRight } else { Icon::ChevronDown })).frame(false));
            fold.widget_info(|| {
                WidgetInfo::labeled(
                    Role::Button,
                    true,
                    format!("{} {}", if folded { "Unfold" } else { "Fold" }, formation.name),
                )
            });
            if fold.clicked() {
                if folded {
                    self.collapsed.remove(&id);
                } else {
                    self.collapsed.insert(id);
                }
            }
            ui.add(Label::new(bold(&formation.name)).truncate());
            let mut chips = vec![(strength.label.as_str(), palette.muted)];
            if formation.duty == Duty::Support {
                chips.push(("Support", palette.muted));
            } else if campaign
                .pending_battle()
                .is_some_and(|battle| battle.deployed.contains(&id))
            {
                chips.push(("Deployed", palette.bad));
            } else if campaign.post_of(id).is_some() {
                chips.push(("Assigned", palette.friend));
            }
            // Where there is too little room, the level gives way first, since the details have it too.
            let width = |chips: &[(&str, _)]| {
                chips
                    .iter()
                    .map(|(text, _)| widgets::chip_width(ui, text) + 5.0)
                    .sum::<f32>()
            };
            while !chips.is_empty() && width(&chips) > ui.available_width() + 12.0 {
                chips.remove(0);
            }
            for (text, colour) in chips {
                chip(ui, text, colour);
            }
        });
        cells.text(muted(format!("{} of {} ready", strength.ready, strength.units)));
        cells.skip();
        cells.with(|ui| {
            if formation.duty == Duty::Combat && strength.is_under_strength() {
                let why = format!("A full {} has {} points.", strength.label, strength.full);
                ui.add(Label::new(tinted("Under strength", palette(ui).warning).small()).extend())
                    .on_hover_text(why);
            }
        });
        cells.text(bold(strength.points.to_string()));
        cells.text(bold(strength.tons.to_string()));
        cells.text(bold(strength.value.to_string()));
    }
}

/// Returns the pilot's name, which is dragged as the pilot but clicked as the unit.
fn machine_cells(
    cells: &mut Cells,
    campaign: &Campaign,
    row: TreeRow,
    formation: &Formation,
    machine: &Machine,
) -> Option<Response> {
    let mut crew_name = None;
    let roster = campaign.roster();
    let crew = machine.crew().zip(roster.crew_of(machine));
    let readiness = roster.readiness(machine);
    cells.with(|ui| {
        ui.add_space(INDENT * (row.depth.min(DEEPEST_INDENT) as f32 + 1.0));
        ui.add(Label::new(machine.design.name()).truncate());
    });
    cells.with(|ui| match crew {
        Some((id, crew)) => {
            let colour = if crew.is_fit() {
                palette(ui).text
            } else {
                palette(ui).warning
            };
            let name = if crew.wounds > 0 {
                format!("{} (hurt)", crew.name)
            } else {
                crew.name.clone()
            };
            let label = ui.add(
                Label::new(tinted(name, colour))
                    .truncate()
                    .sense(Sense::click_and_drag()),
            );
            label.dnd_set_drag_payload(Selection::of(ToeItem::Person(id)));
            crew_name = Some(label);
        }
        None => {
            ui.label(tinted(Unready::NoCrew.to_string(), palette(ui).warning));
        }
    });
    cells.text(crew.map(|(_, crew)| crew.skills.to_string()).unwrap_or_default());
    cells.with(|ui| match readiness {
        Ok(()) | Err(Unready::NoCrew | Unready::CrewHurt) => health_bar(ui, machine.condition.health(&machine.design)),
        Err(state @ (Unready::Mothballed | Unready::Awaited(_))) => {
            ui.label(muted(state.to_string()).small());
        }
        Err(state) => {
            ui.label(tinted(state.to_string(), palette(ui).bad).small());
        }
    });
    let counts = formation.duty == Duty::Combat && machine.counts_for_contracts();
    cells.text(muted(if counts {
        campaign.force().points_of(machine).to_string()
    } else {
        "–".into()
    }));
    cells.figure(machine.design.tons());
    cells.figure(roster.value(machine));
    crew_name
}
