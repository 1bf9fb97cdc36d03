//! The designs that markets, new campaigns and enemy forces draw on.

use std::sync::{Arc, LazyLock};

use super::equipment::{Item, plain};
use super::{Blueprint, Design, Engine, Location, Section, Tech, UnitKind, built_in_table};

#[derive(Clone, Debug)]
pub struct Catalogue {
    designs: Vec<Arc<Design>>,
}

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
    let outlines: Vec<Blueprint> = built_in_table(include_str!("../../assets/designs.ron"));
    let designs = outlines.into_iter().map(|outline| {
        let name = outline.name();
        Arc::new(with_slots(outline).try_into().unwrap_or_else(|error| panic!("built-in design {name}: {error}")))
    });
    Catalogue { designs: designs.collect() }
});

impl Catalogue {
    /// The project's own designs.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub fn designs(&self) -> &[Arc<Design>] {
        &self.designs
    }

    /// By chassis and model, whatever their case and spacing.
    pub fn named(&self, name: &str) -> Option<&Arc<Design>> {
        let name = plain(name);
        self.designs.iter().find(|design| plain(&design.name()) == name)
    }

    /// The designs of this kind that a force of this tech base would field.
    pub fn fielded(&self, kind: UnitKind, tech: Tech) -> Vec<&Arc<Design>> {
        self.designs.iter().filter(|design| design.kind() == kind && design.blueprint().tech == tech).collect()
    }
}

/// A built-in Mek lists each item once and leaves its systems out. This spells out every slot, as unit files do.
fn with_slots(mut outline: Blueprint) -> Blueprint {
    let Some(&mek) = outline.mek() else { return outline };
    let (tech, legs) = (outline.tech, outline.legs());
    for Section { location, gear, .. } in &mut outline.sections {
        let item = |name: &str| Item::named(name.trim_end_matches(Section::REAR_MARK), tech);
        // An arm that is mostly gun has no hand.
        let has_big_gun = gear.iter().filter_map(|name| item(name)).any(|item| item.tons >= 4.0);
        let systems: &[&str] = match *location {
            Location::Head => &["Life Support", "Sensors", "Cockpit", "Sensors", "Life Support"],
            Location::CenterTorso => &[["Engine"; 3].as_slice(), &["Gyro"; 4], &["Engine"; 3]].concat(),
            leg if legs.contains(&leg) => &["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"],
            arm if arm.is_arm() && has_big_gun => &["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator"],
            arm if arm.is_arm() => &["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"],
            _ if mek.engine != Engine::Xl => &[],
            _ if tech == Tech::Clan => &["Engine"; 2],
            _ => &["Engine"; 3],
        };
        let slots = gear.iter().flat_map(|name| vec![name.clone(); item(name).map_or(1, |it| it.slots.max(1)).into()]);
        *gear = systems.iter().map(|&name| name.to_owned()).chain(slots).collect();
    }
    outline
}
