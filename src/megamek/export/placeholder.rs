//! A machine whose design is not known goes back into a list as it came from one.

use super::tag::{SlotState, Tag};
use crate::roster::{ListedLocation, Unmatched};
use crate::unit::UnitKind;

/// A way of moving from which an import takes it for the same kind of unit again.
pub(super) fn motion_type(unmatched: &Unmatched) -> &'static str {
    match unmatched.kind {
        UnitKind::Mek | UnitKind::ProtoMek => "Biped",
        UnitKind::Vehicle => "Tracked",
        UnitKind::Fighter => "Aerodyne",
        UnitKind::BattleArmor | UnitKind::Infantry => "Leg",
        UnitKind::NonCombatant => "Spheroid",
    }
}

pub(super) fn damage_tags(unmatched: &Unmatched) -> Vec<Tag> {
    let damage = &unmatched.damage;
    let mut elements: Vec<(&str, Tag)> = Vec::new();
    for (element, attribute, figure) in damage.figures() {
        if elements.last().is_none_or(|(last, _)| *last != element) {
            elements.push((element, Tag::new(element)));
        }
        if let Some((_, tag)) = elements.last_mut() {
            tag.set_count(attribute, figure);
        }
    }
    let mut tags: Vec<_> = elements.into_iter().map(|(_, tag)| tag).collect();
    if damage.is_turret_locked {
        tags.push(Tag::turret_lock());
    }
    tags.extend(damage.locations.iter().map(location));
    tags
}

fn location(wear: &ListedLocation) -> Tag {
    let mut tag = Tag::location(wear.index, wear.is_lost);
    for &(layer, points_left) in &wear.points {
        tag.push(Tag::armor(layer, points_left));
    }
    if wear.is_breached {
        tag.push(Tag::breached());
    }
    for slot in &wear.slots {
        tag.push(Tag::slot(&SlotState {
            number: slot.number,
            item: &slot.item,
            shots: slot.shots,
            is_hit: slot.is_hit,
            is_destroyed: slot.is_destroyed,
        }));
    }
    if wear.is_unsteady {
        tag.push(Tag::hit_stabiliser());
    }
    if wear.is_locked {
        tag.push(Tag::turret_lock());
    }
    tag
}
