//! A deployed formation's orders: a line that sums them up, and a panel that changes them or those of one unit.

use eframe::egui::{Button, Label, RectAlign, Ui};

use crate::battle::{BattleRole, StandingOrders};
use crate::campaign::{BattleCommand, Campaign, Command, GivenOrders};
use crate::force::{Formation, FormationId};
use crate::report::orders_in_brief;
use crate::roster::MachineId;
use crate::ui::shared::orders::{ORDERS_WIDTH, orders_ui};
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::{Flyout, bold, explained_choice, muted, tinted};

const UNIT_LIST_WIDTH: f32 = 290.0;

const WHOM: &str = "Pick a unit to give it orders of its own, in place of its formation's.";
const WARD: &str = "The unit to stay by. If that is not in the battle, a guard picks the friend that most needs it.";
const NO_WARD: &str = "Whoever most needs it";

pub fn ui(ui: &mut Ui, page: &mut Page, id: FormationId, formation: &Formation) {
    let campaign = page.campaign;
    let flyout = Flyout {
        name: &format!("Orders for {}", formation.name),
        label: &format!("Orders: {}", summary(campaign, campaign.orders(id))),
        // It lies over the map, so that the odds can be watched while the orders change.
        side: RectAlign::LEFT_END,
    };
    let memory = ui.make_persistent_id("addressee");
    let mut addressee: Option<MachineId> = ui.data(|data| data.get_temp(memory)).flatten();
    let is_open = flyout.show(ui, |ui| panel_ui(ui, page, id, formation, &mut addressee));
    // The panel always opens on the whole formation.
    if !is_open {
        addressee = None;
    }
    ui.data_mut(|data| {
        data.insert_temp(memory, addressee);
    });
    for (unit, _) in campaign.fighting_units(formation) {
        if let Some(orders) = campaign.own_orders(unit) {
            let note = format!("{}: {}.", unit_name(campaign, unit), summary(campaign, orders));
            ui.label(tinted(note, palette(ui).friend).small())
                .on_hover_text("This unit has orders of its own.");
        }
    }
}

fn summary(campaign: &Campaign, orders: GivenOrders) -> String {
    let brief = orders_in_brief(orders.standing, StandingOrders::default());
    match orders.guarded().and_then(|ward| campaign.roster().machine(ward)) {
        Some(ward) => format!("{brief}, stay by the {}", ward.design.name()),
        None => brief,
    }
}

/// The pilot tells two machines of one design apart.
fn unit_name(campaign: &Campaign, unit: MachineId) -> String {
    let Some(machine) = campaign.roster().machine(unit) else {
        return String::new();
    };
    match campaign.roster().crew_of(machine) {
        Some(crew) => format!("{} ({})", machine.design.name(), crew.name),
        None => machine.design.name(),
    }
}

/// The `addressee` is the unit that the orders are for, unless they are for the whole formation.
fn panel_ui(ui: &mut Ui, page: &mut Page, id: FormationId, formation: &Formation, addressee: &mut Option<MachineId>) {
    let campaign = page.campaign;
    ui.set_width(ORDERS_WIDTH);
    addressee_ui(ui, page, formation, addressee);
    let unit = *addressee;
    ui.separator();

    let own_orders = unit.and_then(|unit| campaign.own_orders(unit));
    let before = match unit {
        Some(unit) => campaign.orders_in_force(id, unit),
        None => campaign.orders(id),
    };
    let has_troops = campaign
        .fighting_units(formation)
        .any(|(member, machine)| unit.is_none_or(|unit| unit == member) && machine.design.kind().is_infantry());
    let mut orders = before;
    orders_ui(ui, &mut orders.standing, has_troops);
    if orders.standing.role == BattleRole::Guard {
        ward_ui(ui, campaign, unit, &mut orders.ward);
    }
    if unit.is_some() && own_orders.is_none() {
        ui.label(muted("It follows its formation. Change anything, and it has orders of its own.").small());
    }

    if orders != before {
        page.act(Command::Battle(match unit {
            Some(unit) => {
                // A formation may have this unit as a ward that it does not guard at present.
                orders.ward.take_if(|ward| *ward == unit);
                BattleCommand::SetUnitOrders(unit, Some(orders))
            }
            None => BattleCommand::SetOrders(id, orders),
        }));
    }
}

fn addressee_ui(ui: &mut Ui, page: &mut Page, formation: &Formation, addressee: &mut Option<MachineId>) {
    let campaign = page.campaign;
    let units: Vec<_> = campaign.fighting_units(formation).map(|(unit, _)| unit).collect();
    addressee.take_if(|unit| !units.contains(unit));
    let name_of = |addressee| match addressee {
        Some(unit) => unit_name(campaign, unit),
        None => format!("All of {}", formation.name),
    };
    ui.horizontal(|ui| {
        ui.label(bold("Orders for"));
        let options = std::iter::once(None).chain(units.iter().copied().map(Some));
        let options = options.map(|option| (option, name_of(option)));
        let shown = name_of(*addressee);
        if let Some(picked) = unit_list_ui(ui, "Whom the orders are for", WHOM, &shown, options) {
            *addressee = picked;
        }
        if let Some(unit) = *addressee
            && campaign.own_orders(unit).is_some()
        {
            let clear = Command::Battle(BattleCommand::SetUnitOrders(unit, None));
            page.button(ui, Button::new("Clear"), clear)
                .accessible_name("Clear its own orders")
                .on_hover_text("It follows its formation's orders again.");
        }
    });
}

/// Any unit that is sent can be the ward, but for the `guard` itself.
fn ward_ui(ui: &mut Ui, campaign: &Campaign, guard: Option<MachineId>, ward: &mut Option<MachineId>) {
    let sent = campaign.sent_units();
    let name_of = |ward| match ward {
        Some(unit) => unit_name(campaign, unit),
        None => NO_WARD.into(),
    };
    ui.horizontal(|ui| {
        ui.label(muted("Guard")).on_hover_text(WARD);
        let others = sent.iter().copied().map(Some).filter(|&unit| unit != guard);
        let options = std::iter::once(None).chain(others);
        let options = options.map(|option| (option, name_of(option)));
        if let Some(picked) = unit_list_ui(ui, "Whom to guard", WARD, &name_of(*ward), options) {
            *ward = picked;
        }
        if ward.is_some_and(|unit| !sent.contains(&unit)) {
            ui.add(Label::new(tinted("It is not sent.", palette(ui).warning).small()).truncate());
        }
    });
}

/// Shows a list whose width does not change with the name in it.
fn unit_list_ui(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    shown: &str,
    options: impl Iterator<Item = (Option<MachineId>, String)>,
) -> Option<Option<MachineId>> {
    let list = ui.scope(|ui| {
        ui.set_max_width(UNIT_LIST_WIDTH);
        ui.spacing_mut().combo_width = UNIT_LIST_WIDTH;
        explained_choice(ui, name, hint, shown, options)
    });
    list.inner
}
