//! The enemy's order of battle. A formation's units are drawn when it is first seen, and are the same from then on.

use std::sync::Arc;

use jiff::civil::Date;

use super::muster::draw_formation;
use super::{Operation, SectorId, Theatre, WAR};
use crate::battle::{Entrant, Side, StandingOrders};
use crate::dice::{Dice, Seed};
use crate::roster::Machine;
use crate::unit::{Abilities, Ability, BattleValue, Design, Skills, Tactics, UnitKind, ValuedUnit, c3_surcharge};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EnemyFormationId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq)]
pub struct EnemyFormation {
    pub name: String,
    /// This is its weight and its role, such as "heavy fire support". One that is unseen has none yet.
    pub character: String,
    pub sector: SectorId,
    pub status: EnemyStatus,
    /// The units that it has left. One that is unseen has none yet.
    pub units: Vec<EnemyUnit>,
    pub units_lost: u32,
    pub has_fought: bool,
    /// One who has been killed or captured stays here, for the record.
    pub ace: Option<Ace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyStatus {
    Unseen,
    Known,
    Destroyed,
    /// It left the world in a rout.
    Withdrawn,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnemyUnit {
    pub machine: Machine,
    pub pilot: String,
    pub skills: Skills,
    /// A damaged machine stays as it is until this day, and is then whole.
    pub repaired_on: Option<Date>,
}

/// An ace takes the best machine that the formation has left, and so returns for as long as they live and are free.
#[derive(Clone, Debug, PartialEq)]
pub struct Ace {
    pub name: String,
    pub skills: Skills,
    pub kills: u32,
    /// The first ace of an operation leads the whole enemy force.
    pub is_leader: bool,
    pub fate: Option<AceFate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AceFate {
    Killed,
    Captured,
}

impl Ace {
    /// An ace has one ability, and the enemy's leader two. The name settles which they would rather have, so they keep
    /// those for as long as their machine suits them.
    pub fn abilities_in(&self, design: &Design) -> Abilities {
        let seed = Seed::of_text(&self.name);
        let mut abilities = Abilities::default();
        for _ in 0..if self.is_leader { 2 } else { 1 } {
            // The more an ability is worth, the likelier it is to be theirs.
            let liking = |&ability: &Ability| {
                Dice::new(seed.branch(ability as u64)).below(100 * ability.value_percent() as usize + 500)
            };
            if let Some(ability) = abilities.open_to(design).into_iter().max_by_key(liking) {
                abilities = abilities.with(ability);
            }
        }
        abilities
    }

    pub fn tactics(&self) -> Tactics {
        Tactics(if self.is_leader { 2 } else { 1 })
    }
}

impl EnemyFormationId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl EnemyFormation {
    pub fn is_on_the_world(&self) -> bool {
        matches!(self.status, EnemyStatus::Unseen | EnemyStatus::Known)
    }

    pub fn active_ace(&self) -> Option<&Ace> {
        self.ace.as_ref().filter(|ace| ace.fate.is_none())
    }

    /// Fighters cannot give battle by themselves.
    pub(super) fn can_give_battle(&self) -> bool {
        match self.status {
            EnemyStatus::Unseen => true,
            EnemyStatus::Known => self.units.iter().any(|unit| unit.is_fit() && !unit.is_fighter()),
            EnemyStatus::Destroyed | EnemyStatus::Withdrawn => false,
        }
    }
}

impl EnemyUnit {
    pub fn is_fit(&self) -> bool {
        self.repaired_on.is_none() || self.machine.check_fit_to_fight().is_ok()
    }

    pub(super) fn is_fighter(&self) -> bool {
        self.machine.kind() == UnitKind::Fighter
    }

    /// Its Battle Value as it stands, which is nothing while it cannot fight.
    pub fn value(&self) -> BattleValue {
        if self.is_fit() {
            self.machine.value().with_skills(self.skills)
        } else {
            BattleValue(0)
        }
    }

    pub(super) fn whole_value(&self) -> BattleValue {
        self.machine.design.value().with_skills(self.skills)
    }

    pub fn entrant(&self) -> Entrant {
        Entrant {
            condition: self.machine.condition.clone(),
            pilot: self.pilot.clone(),
            skills: self.skills,
            orders: StandingOrders::default(),
            ..Entrant::fresh(Side::Red, Arc::clone(&self.machine.design))
        }
    }
}

impl EnemyFormation {
    fn known_value(&self) -> BattleValue {
        let fit = self.units.iter().filter(|unit| unit.is_fit());
        let for_networks = c3_surcharge(fit.map(|unit| ValuedUnit {
            design: &unit.machine.design,
            condition: &unit.machine.condition,
            skills: unit.skills,
        }));
        self.units.iter().map(EnemyUnit::value).sum::<BattleValue>() + for_networks
    }
}

impl Operation {
    /// The Battle Value that a formation could bring to a battle today.
    pub fn value_of(&self, formation: &EnemyFormation) -> BattleValue {
        match formation.status {
            EnemyStatus::Unseen => self.formation_value,
            EnemyStatus::Known => formation.known_value(),
            EnemyStatus::Destroyed | EnemyStatus::Withdrawn => BattleValue(0),
        }
    }

    /// It goes to the sector where the enemy has fewest formations.
    pub(super) fn land_a_formation(&mut self, theatre: Theatre) {
        let mut counts = vec![0_u32; self.sectors.len()];
        for formation in self.enemy.iter().filter(|formation| formation.is_on_the_world()) {
            counts[formation.sector.index()] += 1;
        }
        let emptiest = (0..counts.len()).min_by_key(|&index| counts[index]);
        let number = self.enemy.len();
        let mut ace = None;
        if number.is_multiple_of(WAR.formations_for_an_ace) {
            let usual = theatre.contract.offer.enemy_experience.usual_skills();
            ace = Some(Ace {
                name: self.roll_name(theatre),
                skills: Skills {
                    gunnery: usual.gunnery.saturating_sub(1),
                    piloting: usual.piloting.saturating_sub(1),
                },
                kills: 0,
                is_leader: number == 0,
                fate: None,
            });
        }
        self.enemy.push(EnemyFormation {
            name: formation_name(theatre, number),
            character: String::new(),
            sector: SectorId(emptiest.unwrap_or(0) as u32),
            status: EnemyStatus::Unseen,
            units: Vec::new(),
            units_lost: 0,
            has_fought: false,
            ace,
        });
        self.wave_size = self.wave_size.saturating_add(1);
    }

    /// Draws the units of a formation that is unseen. It stays so if there are no designs to draw from.
    pub(super) fn reveal(&mut self, theatre: Theatre, id: EnemyFormationId) {
        if self
            .enemy_formation(id)
            .is_none_or(|formation| formation.status != EnemyStatus::Unseen)
        {
            return;
        }
        let Some(drawn) = draw_formation(theatre, self.formation_value, &mut self.dice) else {
            return;
        };
        self.enemy[id.index()].status = EnemyStatus::Known;
        self.enemy[id.index()].character = drawn.character;
        for entrant in drawn.entrants {
            let unit = EnemyUnit {
                machine: Machine::new(entrant.design),
                pilot: self.roll_name(theatre),
                skills: entrant.skills,
                repaired_on: None,
            };
            self.enemy[id.index()].units.push(unit);
        }
    }

    /// It fits the enemy's faction, and none of its pilots has it.
    fn roll_name(&mut self, theatre: Theatre) -> String {
        let universe = theatre.library.universe();
        let has_it = |formation: &EnemyFormation, name: &str| {
            formation.units.iter().any(|unit| unit.pilot == name) || formation.ace.iter().any(|ace| ace.name == name)
        };
        let is_taken = |name: &str| self.enemy.iter().any(|formation| has_it(formation, name));
        let faction = theatre.contract.offer.enemy.key_on(universe.map());
        universe.person_name(faction, is_taken, &mut self.dice)
    }

    /// Reveals one of the unseen formations, and gives the news of it.
    pub fn find_a_formation(&mut self, theatre: Theatre) -> Option<String> {
        let unseen: Vec<_> = self
            .enemy_formations()
            .filter(|(_, formation)| formation.status == EnemyStatus::Unseen)
            .map(|(id, _)| id)
            .collect();
        let &id = self.dice.pick(&unseen)?;
        self.reveal(theatre, id);
        let formation = self.enemy_formation(id)?;
        let place = &self.sector(formation.sector)?.name;
        let is_found = formation.status == EnemyStatus::Known;
        is_found.then(|| format!("The enemy's {} was found at {place}.", formation.name))
    }
}

/// Each contract starts at another place in the list of names, and a name that comes round again gets a number.
fn formation_name(theatre: Theatre, number: usize) -> String {
    let names = &WAR.formation_names;
    let first = 7 * theatre.contract.offer.id.number() as usize;
    let name = format!(
        "{} {}",
        names[(first + number) % names.len()],
        theatre.enemy_formation.name
    );
    match number / names.len() {
        0 => name,
        laps => format!("{name} {}", laps + 1),
    }
}
