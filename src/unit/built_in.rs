//! The project's own designs, from `assets/designs.ron`.

use std::sync::Arc;

use super::{Authorship, Blueprint, Design, Engine, Gear, Location, Section, Tech, built_in_table};

/// An arm that carries an item as heavy as this has no hand.
const HANDLESS_FROM_TONS: f64 = 4.0;

pub(super) fn designs() -> Vec<Arc<Design>> {
    let outlines: Vec<Blueprint> = built_in_table(include_str!("../../assets/designs.ron"));
    let mut designs = Vec::new();
    for mut outline in outlines {
        outline.authorship = Authorship::BuiltIn;
        let name = outline.name();
        match with_slots(outline).with_gear_applied().try_into() {
            Ok(design) => designs.push(Arc::new(design)),
            Err(error) => panic!("built-in design {name}: {error}"),
        }
    }
    designs
}

/// A built-in Mek lists each item once and leaves its systems out. This spells out every slot, as unit files do.
fn with_slots(mut outline: Blueprint) -> Blueprint {
    if outline.mek().is_none() {
        return outline;
    }
    outline.look_up_gear();
    let sections = outline.sections.iter().map(|section| {
        let mut slots: Vec<Gear> = systems(&outline, section).into_iter().map(Gear::from).collect();
        for gear in &section.gear {
            let count = gear.item().map_or(1, |item| item.slots.max(1));
            slots.extend(std::iter::repeat_n(gear.clone(), count.into()));
        }
        Section {
            gear: slots,
            ..*section
        }
    });
    outline.sections = sections.collect();
    outline
}

/// Names the systems that fill the first slots of a Mek's location.
fn systems(mek: &Blueprint, section: &Section) -> Vec<&'static str> {
    match section.location {
        Location::Head => vec!["Life Support", "Sensors", "Cockpit", "Sensors", "Life Support"],
        Location::CenterTorso => [["Engine"; 3].as_slice(), &["Gyro"; 4], &["Engine"; 3]].concat(),
        leg if mek.is_leg(leg) => vec!["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"],
        arm if arm.is_arm() => {
            let mut actuators = vec!["Shoulder", "Upper Arm Actuator"];
            if mek.may_have_lower_arm(section) {
                actuators.push("Lower Arm Actuator");
                let mut items = section.gear.iter().filter_map(Gear::item);
                if items.all(|item| item.tons < HANDLESS_FROM_TONS) {
                    actuators.push("Hand Actuator");
                }
            }
            actuators
        }
        _ => match (mek.engine(), mek.tech) {
            (Engine::Xl, Tech::InnerSphere) => vec!["Engine"; 3],
            (Engine::Xl | Engine::Light, _) => vec!["Engine"; 2],
            _ => Vec::new(),
        },
    }
}
