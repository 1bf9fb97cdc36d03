//! The designs that stay out of generated forces, whatever a table says.

use crate::money::CBills;
use crate::unit::{Design, Listing, Origin, RulesLevel, UnitKind, is_for_war};

/// In a Mek's model, these words in brackets name a production run. Any other is its pilot's name.
const PRODUCTION_WORDS: [&str; 3] = ["standard", "prime", "special"];

/// This is for a design that a table lists.
pub(super) fn may_be_drawn(design: &Design, listing: Listing) -> bool {
    listing.origin != Origin::Unofficial && is_ordinary(design)
}

/// With no table to vouch for them, experimental designs and those with a nickname are taken for one-offs too.
pub(super) fn may_be_drawn_unlisted(design: &Design) -> bool {
    let blueprint = design.blueprint();
    let level = blueprint.construction.as_ref().map(|built| built.rules_level);
    let has_nickname = blueprint.model.ends_with(['\'', '"']);
    is_ordinary(design) && level < Some(RulesLevel::Experimental) && !has_nickname
}

fn is_ordinary(design: &Design) -> bool {
    is_for_war(design) && !is_one_pilots_mek(design) && design.price() <= highest_price(design.kind())
}

fn is_one_pilots_mek(design: &Design) -> bool {
    let mut bracketed = design.blueprint().model.split('(').skip(1);
    design.kind() == UnitKind::Mek
        && bracketed.any(|text| {
            let word = text.split(')').next().unwrap_or(text);
            !PRODUCTION_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
        })
}

/// One wreck of a dearer design would be worth more than the contract on which it was taken.
fn highest_price(kind: UnitKind) -> CBills {
    CBills(match kind {
        UnitKind::Mek => 40_000_000,
        UnitKind::Vehicle | UnitKind::Fighter => 25_000_000,
        UnitKind::ProtoMek | UnitKind::BattleArmor | UnitKind::Infantry => 9_000_000,
        UnitKind::NonCombatant => 0,
    })
}
