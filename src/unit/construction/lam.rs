//! The rules that a land-air Mek must keep besides those of other Meks.

use super::{Fault, Inspection, Sort};
use crate::unit::{ArmorType, Cockpit, Component, Engine, Gyro, MekFrame, System};

const UNIT: &str = "a LAM";
const HEAVIEST: f64 = 55.0;
const LEAST_JUMP: u8 = 3;

impl Inspection<'_> {
    pub(super) fn check_lam(&mut self, mek: MekFrame) {
        for (is_met, what) in [
            (self.design.tons().0 <= HEAVIEST, "a weight of at most 55 tons"),
            (self.blueprint.jump >= LEAST_JUMP, "at least 3 jumping MP"),
            (self.design.system(System::LowerArm).count() == 2, "both lower arms"),
            (!mek.omni, "a chassis that is not an omni's"),
        ] {
            if !is_met {
                let name = "A LAM".into();
                self.fault(Fault::Needs { name, what });
            }
        }
        self.bar(Sort::Melee, UNIT);
        for component in self.blueprint.components() {
            let is_allowed = match component {
                Component::Engine(engine, _) => matches!(engine, Engine::Fusion | Engine::Compact),
                Component::Gyro(gyro) => gyro != Gyro::Xl,
                Component::Cockpit(cockpit) => matches!(cockpit, Cockpit::Standard | Cockpit::Small),
                Component::Armor(ArmorType::Hardened, _) => false,
                // Nothing may take slots all over it.
                _ => component.filler(|_| false).is_none(),
            };
            if !is_allowed {
                self.bar_component(component, UNIT);
            }
        }
    }
}
