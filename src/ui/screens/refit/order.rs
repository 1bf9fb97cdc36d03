//! The refit's class, cost, days and place, and the question before it is ordered.

use std::sync::Arc;

use eframe::egui::{Button, Label, ScrollArea, Ui, vec2};

use super::bench::Bench;
use super::quote::{Quote, hours};
use super::work::{Venue, Work};
use crate::campaign::{Campaign, Command, WorkshopCommand};
use crate::report::count;
use crate::report::workshop::{Outlook, date_after};
use crate::roster::MachineId;
use crate::ui::memo::remembered;
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::theme::{CONTROL_HEIGHT, GAP, SMALL_GAP, palette};
use crate::ui::widgets::{self, bold, caption, dialog_buttons, fact, muted, primary, room, short_date, tinted};
use crate::unit::Design;
use crate::workshop::{OrderId, OrderKind, RefitClass, Task};

pub const HEIGHT: f32 = 168.0;
const DIALOG_WIDTH: f32 = 860.0;
const LIST_HEIGHT: f32 = 300.0;
const DETAILS_WIDTH: f32 = 340.0;

/// The refit to the draft as it stands.
struct Proposal {
    /// The error says what is wrong with its name.
    design: Result<Arc<Design>, String>,
    quote: Quote,
    /// When it would be done. It is empty with no campaign, or if it cannot be ordered.
    timing: String,
}

fn refit_of(machine: MachineId) -> OrderId {
    OrderId {
        machine,
        kind: OrderKind::Refit,
    }
}

pub fn design_on_order(campaign: &Campaign, id: MachineId) -> Option<&Arc<Design>> {
    match &campaign.workshop().order(refit_of(id))?.task {
        Task::Refit(refit) => Some(&refit.design),
        Task::Repair(_) | Task::Strip => None,
    }
}

impl Proposal {
    fn of(bench: &Bench, venue: Venue) -> Self {
        let mut design = bench.design(venue.library);
        let priced = design.as_ref().unwrap_or(&bench.new.design);
        let Some((campaign, id, Ok(plan))) = venue
            .machine
            .map(|(campaign, id)| (campaign, id, campaign.plan_refit(id, priced)))
        else {
            return Self {
                quote: Quote::of(venue, None, &bench.old.design, priced),
                timing: String::new(),
                design,
            };
        };
        let mut quote = Quote::of_plan(&plan);
        // A draft has rules to keep that a finished design is not held to, such as a slot for everything.
        if !bench.new.budget.is_legal() && plan.work.class != RefitClass::Reload && bench.is_changed {
            quote.obstacles = vec!["The design has faults to mend first.".into()];
        }
        // Other ammunition does not make it another model.
        if plan.work.class == RefitClass::Reload
            && let Ok(reloaded) = bench.named_as(&bench.old.design.blueprint().model)
        {
            design = Ok(reloaded);
        }
        let mut timing = match campaign.days_to_refit(id, &plan) {
            _ if !quote.obstacles.is_empty() => String::new(),
            Some(0) => "Done at once".into(),
            Some(days) => format!(
                "{}, ready {}",
                count(days, "day"),
                short_date(date_after(campaign, days))
            ),
            None => "Waits for a technician".into(),
        };
        if plan.wait_days > 0 && !timing.is_empty() {
            timing += &format!(" (parts take {})", plan.wait_days);
        }
        Self { design, quote, timing }
    }

    fn refusal(&self) -> Option<&String> {
        self.quote.obstacles.first().or(self.design.as_ref().err())
    }

    fn summary_ui(&self, ui: &mut Ui) {
        let Quote { work, price, .. } = &self.quote;
        ui.spacing_mut().item_spacing.y = 2.0;
        let cost = format!("{} C-bills", price.total());
        fact(ui, bold(work.class.to_string()), "", bold(cost)).on_hover_ui(|ui| {
            ui.set_width(DETAILS_WIDTH);
            widgets::itemised(ui, price, "Cost");
        });
        let effort = format!(
            "{}, {} of work",
            count(work.changes.len(), "change"),
            hours(work.minutes)
        );
        ui.label(effort).on_hover_ui(|ui| {
            for change in &work.changes {
                ui.label(&change.label);
            }
        });
        if !self.timing.is_empty() {
            ui.label(&self.timing);
        }
        let refusal = self.refusal();
        if let Some(refusal) = refusal {
            ui.label(tinted(refusal, palette(ui).warning).small());
        }
        if !refusal.is_some_and(|refusal| refusal.contains(work.class.place())) {
            ui.label(muted(work.class.place()).small());
        }
    }
}

pub fn ui(ui: &mut Ui, work: &mut Work) {
    let (bench, venue) = (work.bench, work.venue);
    if let Some((campaign, id)) = venue.machine
        && let Some(ordered) = design_on_order(campaign, id)
    {
        let actions = &mut *work.actions;
        return under_way_ui(ui, &mut Page { campaign, actions }, id, ordered);
    }
    let proposal = remembered(ui, &bench.revision, || {
        bench.differs().then(|| Proposal::of(bench, venue))
    });
    let proposal = Option::as_ref(&proposal).filter(|proposal| !proposal.quote.work.changes.is_empty());
    let Some(proposal) = proposal else {
        return unchanged_ui(ui, work);
    };
    let Some((campaign, id)) = venue.machine else {
        caption(ui, "As a refit");
        return widgets::scrolling(ui, "refit", |ui| proposal.summary_ui(ui));
    };
    let room = ui.available_rect_before_wrap();
    let divide = room.bottom() - CONTROL_HEIGHT - 2.0;
    let summary = &mut widgets::pane(ui, "summary", room.with_max_y(divide - SMALL_GAP));
    widgets::scrolling(summary, "refit", |ui| proposal.summary_ui(ui));

    let ui = &mut widgets::pane(ui, "order", room.with_min_y(divide));
    let button = primary(ui, &format!("{}…", proposal.quote.verb()));
    let (None, Ok(design)) = (proposal.refusal(), &proposal.design) else {
        let refusal = proposal.refusal().cloned().unwrap_or_default();
        ui.add_enabled(false, button).on_disabled_hover_text(refusal);
        return;
    };
    let actions = &mut *work.actions;
    let page = &mut Page { campaign, actions };
    let command = WorkshopCommand::Refit(id, design.clone()).into();
    if page.checked(ui, button, &command).clicked() {
        let is_own = bench.is_changed && proposal.quote.work.class != RefitClass::Reload;
        page.act(OrderDialog {
            machine: id,
            design: design.clone(),
            timing: proposal.timing.clone(),
            keeps_design: is_own && !is_name_taken(campaign, design),
            can_keep_design: is_own && !campaign.workshop().designs().contains(design),
        });
    }
}

fn is_name_taken(campaign: &Campaign, design: &Design) -> bool {
    let saved = campaign.workshop().designs();
    saved.iter().any(|other| other.name() == design.name())
}

fn unchanged_ui(ui: &mut Ui, work: &mut Work) {
    caption(ui, "The refit");
    ui.label(muted(
        "Nothing is changed yet. Drag a part to a location, or start from another variant, to see the cost and the \
         time.",
    ));
    let is_battle_waiting = work
        .venue
        .campaign()
        .is_some_and(|campaign| campaign.pending_battle().is_some());
    if is_battle_waiting && ui.button("Back to the briefing").clicked() {
        work.actions.push(Screen::Battles.into());
    }
}

fn under_way_ui(ui: &mut Ui, page: &mut Page, id: MachineId, ordered: &Design) {
    let campaign = page.campaign;
    let outlook = remembered(ui, &id, || {
        let scheduled = campaign
            .schedule_of(id)
            .into_iter()
            .find(|order| order.id == refit_of(id))?;
        Some(Outlook::of(campaign, campaign.roster().machine(id)?, &scheduled))
    });
    caption(ui, "A refit is ordered");
    ui.add(Label::new(bold(ordered.name())).truncate());
    if let Some(Outlook { ready, delay }) = &*outlook {
        if let Some(day) = ready {
            ui.label(format!("It will be ready on {}.", short_date(*day)));
        }
        if let Some(delay) = delay {
            ui.label(muted(format!("It waits for {}.", delay.cause)))
                .on_hover_text(&delay.explanation);
        }
    }
    ui.horizontal_wrapped(|ui| {
        page.button(
            ui,
            Button::new("Cancel the refit"),
            WorkshopCommand::Cancel(refit_of(id)).into(),
        )
        .on_hover_text("The money and the parts come back, and the machine stays as it is.");
        if ui.button("To the workshop").clicked() {
            page.act(Screen::Repairs);
        }
    });
}

struct OrderDialog {
    machine: MachineId,
    design: Arc<Design>,
    timing: String,
    keeps_design: bool,
    can_keep_design: bool,
}

impl Dialog for OrderDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let campaign = page.campaign;
        let quote = remembered(ui, &self.machine, || {
            let plan = campaign.plan_refit(self.machine, &self.design);
            plan.map(|plan| Quote::of_plan(&plan))
        });
        let (Ok(quote), Some(machine)) = (&*quote, campaign.roster().machine(self.machine)) else {
            return ui.close();
        };
        room::dialog_body(ui, [DIALOG_WIDTH, 0.0]);
        let (old, new) = (machine.design.name(), self.design.name());
        ui.heading(if old == new {
            format!("Change the {old}?")
        } else {
            format!("Turn the {old} into the {new}?")
        });
        let work = &quote.work;
        ui.label(format!(
            "{} · {} of work · {}",
            work.class,
            hours(work.minutes),
            self.timing
        ));
        ui.label(muted(work.class.place()));
        ui.scope(|ui| lists_ui(ui, quote));
        if !work.class.is_quick() {
            ui.label(muted(
                "It is paid for now. The machine cannot fight while it is in pieces, and cancelling brings everything back.",
            ));
        }
        if self.can_keep_design {
            let label = if is_name_taken(campaign, &self.design) {
                "Keep the design, in place of yours of that name"
            } else {
                "Keep the design, for other machines"
            };
            ui.checkbox(&mut self.keeps_design, label);
        }
        dialog_buttons(ui, |ui| {
            let command: Command = WorkshopCommand::Refit(self.machine, self.design.clone()).into();
            if page.button(ui, primary(ui, quote.verb()), command).clicked() {
                if self.keeps_design {
                    page.act(Command::from(WorkshopCommand::SaveDesign(self.design.clone())));
                }
                page.act(Action::news(format!(
                    "The work on the {old} is ordered. {}.",
                    self.timing
                )));
            }
        });
    }
}

fn lists_ui(ui: &mut Ui, quote: &Quote) {
    ui.spacing_mut().item_spacing.x = 2.0 * GAP;
    ui.columns_const::<2, _>(|[changes, price]| {
        let list = |name| {
            ScrollArea::vertical()
                .id_salt(name)
                .max_height(LIST_HEIGHT)
                .auto_shrink([false, true])
        };
        for ui in [&mut *changes, &mut *price] {
            ui.spacing_mut().item_spacing = vec2(8.0, 2.0);
        }
        widgets::section(changes, "The work");
        list("changes").show(changes, |ui| {
            for change in &quote.work.changes {
                ui.label(&change.label);
            }
        });
        widgets::section(price, "The cost, in C-bills");
        list("price").show(price, |ui| widgets::itemised(ui, &quote.price, "In all"));
    });
}
