//! A contract's war.

use super::{SavedForm, bare_value, same_fields, same_variants};
use crate::operation;

bare_value!(u32: operation::SectorId, operation::EnemyFormationId);

same_fields! {
    Operation for operation::Operation:
    dice, sectors, stations, formation_value, enemy, reinforcements, sighted, quiet_until, setbacks, wave_size,
    destroyed, goal_victories,
}
same_fields!(Sector for operation::Sector: name, is_held);
same_fields!(EnemyFormation for operation::EnemyFormation: name, character, sector, status, units, units_lost, has_fought, ace);
same_variants!(EnemyStatus for operation::EnemyStatus: Unseen, Known, Destroyed, Withdrawn);
same_fields!(EnemyUnit for operation::EnemyUnit: machine, pilot, skills, repaired_on);
same_fields!(Ace for operation::Ace: name, skills, kills, is_leader, fate);
same_variants!(AceFate for operation::AceFate: Killed, Captured);
same_fields!(SightedBattle for operation::SightedBattle: date, sectors, cause, objective, role, formations, defenders);
same_variants!(BattleCause for operation::BattleCause: Attack, Offensive, OwnAttack);
same_fields!(EnemySeat for operation::EnemySeat: formation, place, has_ace);
