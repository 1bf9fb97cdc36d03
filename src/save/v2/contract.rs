//! A contract, which differs from format 1 in knowing what was paid before it was imported.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Books, CBills, FormationId, Grace, Morale, Offer, Person, Quote, Role};
use crate::save::v1::PointsTable;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub offer: Offer,
    pub quote: Quote,
    pub estimate: CBills,
    pub points_table: PointsTable,
    pub signed: Date,
    pub prepaid_months: u8,
    pub assigned: BTreeMap<FormationId, Role>,
    pub graces: Vec<Grace>,
    pub worst_shortfall: u64,
    pub score: i32,
    pub warnings: u32,
    pub fought: u32,
    pub declined: u32,
    pub morale: Morale,
    /// The battles won, then those lost, since morale was last rolled.
    pub recent: [u32; 2],
    pub quiet_months: u8,
    pub prisoners: Vec<Person>,
    pub books: Books,
}
