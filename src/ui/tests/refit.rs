//! The refit screen. Most of these work on a Halberd HB-2, which weighs all its 70 tons: two PPCs of 7 tons and 3 slots,
//! two medium lasers, an SRM 6 with a ton of missiles, 20 heat sinks of which 9 are in slots, no hands, and 176
//! points of armour.

mod editing;
mod keys;
mod lab;
mod orders;
mod proving;

use std::sync::Arc;

use eframe::egui::{Pos2, Role};

use super::driver::{Window, example};
use crate::campaign::Campaign;
use crate::roster::MachineId;
use crate::unit::{Catalogue, Design};

const HALBERD: &str = "Halberd HB-2";
const LEGAL: &str = "The design is legal.";

fn built_in(name: &str) -> &'static Arc<Design> {
    Catalogue::built_in().named(name).unwrap()
}

fn machines_in_order(campaign: &Campaign) -> Vec<MachineId> {
    let formations = campaign.toe().all();
    formations
        .flat_map(|(_, formation)| formation.members())
        .copied()
        .collect()
}

/// Makes the first machine of the TO&E one of this design.
fn rig_first_machine(campaign: &mut Campaign, design: &str) -> MachineId {
    let id = machines_in_order(campaign)[0];
    campaign.rig_design(id, built_in(design));
    id
}

/// Opens the example's first machine on the refit screen, after making it one of this design.
fn refitting(design: &str) -> (Window, MachineId) {
    let mut campaign = example();
    let id = rig_first_machine(&mut campaign, design);
    let mut window = Window::with_campaign(&campaign);
    window.go("Refit");
    window.click_row(0);
    (window, id)
}

/// Opens a design in the lab of the start screen.
fn lab_with(design: &str) -> Window {
    let mut window = Window::open();
    window.click("Mek lab");
    window.type_into("Search designs", design);
    window.click_as(Role::Row, design);
    window.click("Open in the lab");
    window
}

impl Window {
    /// Finds a part in the list, and returns where it is.
    fn part(&mut self, name: &str) -> Pos2 {
        self.type_into("Search parts", name);
        self.rect_of(name).center()
    }

    fn slot(&self, name: &str) -> Pos2 {
        self.rect_of(name).center()
    }

    fn fit(&mut self, part: &str, slot: &str) {
        let from = self.part(part);
        self.drag(from, self.slot(slot));
    }

    /// Drags it to the list of parts.
    fn take_out(&mut self, fitted: &str) {
        self.drag(self.slot(fitted), self.rect_of("The parts").center());
    }

    fn has_fitted(&self, name: &str) -> bool {
        self.rows().iter().any(|row| row == name)
    }

    /// Returns the old figure, the new one and the change, if there is any.
    fn compared(&self, name: &str) -> Vec<String> {
        let mut lines = self.lines(name).into_iter();
        let mut line = lines.rfind(|line| line.len() > 2 && line[0] == name).unwrap();
        line.split_off(1)
    }

    /// Puts a large laser and two more heat sinks in the place of the Halberd's left PPC.
    fn trade_the_ppc(&mut self) {
        self.take_out("PPC in the left arm");
        self.fit("Large Laser", "Empty slot 4 in the left arm");
        self.fit("Heat Sink", "Empty slot 5 in the left leg");
        self.fit("Heat Sink", "Empty slot 5 in the right leg");
        self.assert_shows(&[LEGAL, "Weight: 0 t spare"]);
    }
}
