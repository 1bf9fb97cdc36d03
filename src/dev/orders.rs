//! Checks that orders matter: each is the best one in some scenario that fits its name.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::Deserialize;

use super::{Misses, arena};
use crate::battle::{
    BattleRole, BattleState, Entrant, Fate, Objective, OptionalRules, Setup, Side, Stance, StandingOrders,
};
use crate::board::{Board, MapKind, Size};
use crate::dice::Seed;
use crate::roster::Machine;
use crate::tactics::ArenaSide;
use crate::unit::Catalogue;

const MAPS: u64 = 20;
const SIZE: Size = Size { width: 32, height: 34 };
/// An order is the best if it wins so many points more often than any other, or wins about as often as the best and
/// costs this share less than any other that does.
const POINTS_OF_WINS: f64 = 5.0;
const SHARE_OF_COST: f64 = 0.15;
const LEAST_GAIN_IN_SALVAGE: f64 = 0.4;

#[derive(clap::Args)]
pub struct OrderArgs {
    /// The battles for each order in each scenario
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    pub battles: u64,
    /// Chooses the maps and the dice
    #[arg(long, default_value_t = 2)]
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Order {
    Role(BattleRole),
    Stance(Stance),
    TakeSalvage,
}

impl Order {
    /// The orders that it is compared with, and itself.
    fn rivals(self) -> Vec<Self> {
        match self {
            Self::Role(_) => BattleRole::ALL.map(Self::Role).into(),
            Self::Stance(_) => Stance::ALL.map(Self::Stance).into(),
            Self::TakeSalvage => vec![Self::Role(BattleRole::Line), self],
        }
    }

    fn in_full(self) -> StandingOrders {
        let mut orders = StandingOrders::default();
        match self {
            Self::Role(role) => orders.role = role,
            Self::Stance(stance) => orders.stance = stance,
            Self::TakeSalvage => orders.takes_salvage = true,
        }
        orders
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trial {
    order: Order,
    story: String,
    map: MapKind,
    objective: Objective,
    ordered: Vec<String>,
    /// They are the convoy of an escort.
    #[serde(default)]
    others: Vec<String>,
    #[serde(default)]
    others_role: BattleRole,
    enemy: Vec<String>,
    #[serde(default)]
    enemy_role: BattleRole,
}

/// Blue's figures. The two sums are what machines would sell for, in thousands of C-bills.
#[derive(Clone, Copy, Default)]
struct Figures {
    percent_won: f64,
    cost: f64,
    salvage: f64,
}

pub fn measure(args: &OrderArgs, path: &Path) -> Result<()> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let trials: Vec<Trial> = ron::from_str(&text)?;
    let mut misses = Misses::default();
    println!("| Scenario | Order | Won | Cost | Salvage |\n|---|---|---|---|---|");
    for trial in &trials {
        let seed = Seed(args.seed);
        let boards: Vec<_> = (0..MAPS)
            .map(|map| Arc::new(trial.map.generate(SIZE, seed.branch(map))))
            .collect();
        let mut own = Figures::default();
        let mut others = Vec::new();
        for order in trial.order.rivals() {
            let figures = trial.fight(order, &boards, seed, args.battles)?;
            let Figures {
                percent_won,
                cost,
                salvage,
            } = figures;
            println!(
                "| {} | {order:?} | {percent_won:.1}% | {cost:.0} | {salvage:.0} |",
                trial.story
            );
            if order == trial.order {
                own = figures;
            } else {
                others.push(figures);
            }
        }
        let beats = |other: &Figures| {
            let lead = own.percent_won - other.percent_won;
            match trial.order {
                Order::TakeSalvage => own.salvage >= (1.0 + LEAST_GAIN_IN_SALVAGE) * other.salvage,
                _ => lead >= POINTS_OF_WINS || lead > -POINTS_OF_WINS && own.cost <= (1.0 - SHARE_OF_COST) * other.cost,
            }
        };
        misses.require(
            others.iter().all(beats),
            &format!("{:?} is the best order in its scenario", trial.order),
        );
    }
    misses.into_result()
}

impl Trial {
    fn fight(&self, order: Order, boards: &[Arc<Board>], seed: Seed, battles: u64) -> Result<Figures> {
        let groups = [
            (Side::Blue, &self.ordered, order, false),
            (
                Side::Blue,
                &self.others,
                Order::Role(self.others_role),
                self.objective == Objective::Escort(Side::Blue),
            ),
            (Side::Red, &self.enemy, Order::Role(self.enemy_role), false),
        ];
        let mut entrants = Vec::new();
        for (side, names, order, escorted) in groups {
            for name in names {
                let design = Catalogue::built_in()
                    .named(name)
                    .with_context(|| format!("there is no {name}"))?;
                entrants.push(Entrant {
                    orders: order.in_full(),
                    escorted,
                    ..Entrant::fresh(side, Arc::clone(design))
                });
            }
        }
        let fight_one = |run: u64| {
            let mut battle = arena::opening(seed.branch(MAPS + run), |_| Setup {
                board: Arc::clone(&boards[(run % MAPS) as usize]),
                rules: OptionalRules::default(),
                environment: Default::default(),
                objective: self.objective,
                entrants: entrants.clone(),
            });
            battle.fight([&mut ArenaSide::Expert.player(), &mut ArenaSide::Expert.player()]);
            Figures::of(battle.state())
        };
        let all: Vec<Figures> = (0..battles).into_par_iter().map(fight_one).collect();
        let mean = |figure: fn(&Figures) -> f64| all.iter().map(figure).sum::<f64>() / battles as f64;
        Ok(Figures {
            percent_won: mean(|figures| figures.percent_won),
            cost: mean(|figures| figures.cost),
            salvage: mean(|figures| figures.salvage),
        })
    }
}

impl Figures {
    fn of(battle: &BattleState) -> Self {
        let verdict = battle.verdict();
        let holder = verdict.and_then(|verdict| verdict.field);
        let mut figures = Self::default();
        if verdict.is_some_and(|verdict| verdict.winner == Some(Side::Blue)) {
            figures.percent_won = 100.0;
        }
        for unit in battle.units() {
            let mut machine = Machine::new(Arc::clone(&unit.design));
            machine.condition = unit.condition.clone();
            let [whole, left] = [machine.whole_sale_price(), machine.sale_price()].map(|price| price.0 as f64 / 1000.0);
            let is_down = unit.fate().map_or(unit.cannot_get_away(battle.field()), Fate::is_loss);
            let is_taken = is_down && holder == Some(unit.side.enemy());
            match unit.side {
                Side::Blue if is_taken => figures.cost += whole,
                Side::Blue => figures.cost += whole - left,
                Side::Red if is_taken => figures.salvage += left,
                Side::Red => {}
            }
        }
        figures
    }
}
