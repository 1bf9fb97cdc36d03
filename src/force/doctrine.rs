//! The kinds of formation that each faction fields, from `assets/doctrines.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::unit::{UnitKind, built_in_table};
use crate::universe::DesignRole;

pub(super) static DOCTRINES: LazyLock<BTreeMap<String, Vec<FormationStyle>>> =
    LazyLock::new(|| built_in_table(include_str!("../../assets/doctrines.ron")));

/// The file says what each field means.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormationStyle {
    pub name: String,
    pub weight: usize,
    #[serde(default)]
    pub roles: Vec<DesignRole>,
    #[serde(default)]
    pub support: Vec<(UnitKind, u8)>,
}
