//! Work orders, the store of spares and the player's designs.

use serde::{Deserialize, Serialize};

use super::{Blueprint, CBills, Engine, Gyro, MachineId, Tech};
use crate::save::v1::{self, is_default};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Workshop {
    pub orders: Vec<WorkOrder>,
    pub store: Store,
    pub designs: Vec<Blueprint>,
    #[serde(skip_serializing_if = "is_default")]
    pub minutes_advanced: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorkOrder {
    pub machine: MachineId,
    pub task: Task,
    pub minutes: u32,
}

#[derive(Serialize, Deserialize)]
pub enum Task {
    Repair(Vec<PlannedPart>),
    Refit(Box<RefitOrder>),
    Strip,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefitOrder {
    pub design: Blueprint,
    pub has_kit: bool,
    pub paid: CBills,
    pub from_store: Vec<Spare>,
    pub days_to_wait: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlannedPart {
    pub spare: Spare,
    pub source: PartSource,
}

#[derive(Serialize, Deserialize)]
pub enum PartSource {
    Store,
    Dealer { days: u16 },
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Store {
    pub shelves: Vec<(Spare, u32)>,
    pub deliveries: Vec<Delivery>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Delivery {
    pub spare: Spare,
    pub count: u32,
    pub days: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spare {
    pub kind: SpareKind,
    /// An item has none if it costs what the equipment table lists, so that it follows the table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price: Option<CBills>,
}

#[derive(Serialize, Deserialize)]
pub enum SpareKind {
    /// It is named by its key in the equipment table.
    Gear(String),
    Engine {
        kind: Engine,
        tech: Tech,
        rating: u16,
        unit_tons: u16,
    },
    Gyro {
        kind: Gyro,
        size: u16,
    },
}

/// Format 1 had only a line of repairs. The parts for them are found when the first day passes.
impl From<&[v1::Bay]> for Workshop {
    fn from(bays: &[v1::Bay]) -> Self {
        let orders = bays.iter().map(|bay| WorkOrder {
            machine: bay.machine,
            task: Task::Repair(Vec::new()),
            minutes: bay.minutes,
        });
        Self {
            orders: orders.collect(),
            ..Self::default()
        }
    }
}
