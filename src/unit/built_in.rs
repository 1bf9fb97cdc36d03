//! The project's own designs, from `assets/designs.ron`.

use std::sync::Arc;

use super::{Blueprint, Design, Engine, Gear, Location, Section, Tech, built_in_table};

pub(super) fn designs() -> Vec<Arc<Design>> {
    let outlines: Vec<Blueprint> = built_in_table(include_str!("../../assets/designs.ron"));
    let designs = outlines.into_iter().map(|outline| {
        let name = outline.name();
        Arc::new(
            with_slots(outline)
                .outfitted()
                .try_into()
                .unwrap_or_else(|error| panic!("built-in design {name}: {error}")),
        )
    });
    designs.collect()
}

/// A built-in Mek lists each item once and leaves its systems out. This spells out every slot, as unit files do.
fn with_slots(mut outline: Blueprint) -> Blueprint {
    let Some(&mek) = outline.mek() else { return outline };
    outline.look_up_gear();
    let (tech, legs) = (outline.tech, outline.legs());
    for Section { location, gear, .. } in &mut outline.sections {
        // An arm that is mostly gun has no hand.
        let has_big_gun = gear.iter().filter_map(Gear::item).any(|item| item.tons >= 4.0);
        let systems: &[&str] = match *location {
            Location::Head => &["Life Support", "Sensors", "Cockpit", "Sensors", "Life Support"],
            Location::CenterTorso => &[["Engine"; 3].as_slice(), &["Gyro"; 4], &["Engine"; 3]].concat(),
            leg if legs.contains(&leg) => &["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"],
            arm if arm.is_arm() && has_big_gun => &["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator"],
            arm if arm.is_arm() => &["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"],
            _ => match (mek.engine, tech) {
                (Engine::Xl, Tech::InnerSphere) => &["Engine"; 3],
                (Engine::Xl | Engine::Light, _) => &["Engine"; 2],
                _ => &[],
            },
        };
        let slots = gear
            .iter()
            .flat_map(|gear| vec![gear.clone(); gear.item().map_or(1, |it| it.slots.max(1)).into()]);
        *gear = systems.iter().map(|&name| name.into()).chain(slots).collect();
    }
    outline
}
