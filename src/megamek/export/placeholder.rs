//! A machine whose design is not known goes back into a list as it came from one.

use super::tag::Tag;
use crate::megamek::mul::{Damage, Wear};
use crate::roster::Unmatched;
use crate::unit::UnitKind;

/// A way of moving by which it is taken for the same kind again.
pub(super) fn motion(unmatched: &Unmatched) -> &'static str {
    match unmatched.kind {
        UnitKind::Mek | UnitKind::ProtoMek => "Biped",
        UnitKind::Vehicle => "Tracked",
        UnitKind::Fighter => "Aerodyne",
        UnitKind::BattleArmor | UnitKind::Infantry => "Leg",
        UnitKind::NonCombatant => "Spheroid",
    }
}

pub(super) fn damage_tags(unmatched: &Unmatched) -> Vec<Tag> {
    let damage = Damage::of_placeholder(unmatched);
    let figures: Vec<_> = damage.figures().collect();
    let elements = figures.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        alike.iter().fold(Tag::new(alike[0].0), |tag, &(_, attribute, figure)| {
            tag.with_count(attribute, figure)
        })
    });
    let lock = damage.is_turret_locked.then(Tag::turret_lock);
    elements
        .chain(lock)
        .chain(damage.locations.iter().map(location))
        .collect()
}

fn location(wear: &Wear) -> Tag {
    let mut tag = Tag::location(wear.index, wear.is_lost);
    tag.children
        .extend(wear.points.iter().map(|&(layer, left)| Tag::armor(layer, left)));
    tag.children.extend(wear.is_breached.then(|| Tag::new("breached")));
    tag.children.extend(wear.slots.iter().map(|slot| {
        Tag::slot(slot.number, &slot.item, slot.shots)
            .marked("isHit", slot.is_hit)
            .marked("isDestroyed", slot.is_destroyed)
    }));
    tag.children.extend(wear.is_unsteady.then(Tag::hit_stabiliser));
    tag.children.extend(wear.is_locked.then(Tag::turret_lock));
    tag
}
