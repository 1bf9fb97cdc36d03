//! The designs that markets, new campaigns and enemy forces draw on.

use std::sync::{Arc, LazyLock};

use super::equipment::plain;
use super::{Design, Tech, UnitKind};

#[derive(Clone, Debug)]
pub struct Catalogue {
    designs: Vec<Arc<Design>>,
}

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| Catalogue { designs: super::built_in::designs() });

impl Catalogue {
    /// The project's own designs.
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    pub fn designs(&self) -> &[Arc<Design>] {
        &self.designs
    }

    /// By chassis and model, whatever their case and spacing.
    pub fn named(&self, name: &str) -> Option<&Arc<Design>> {
        let name = plain(name);
        self.designs.iter().find(|design| plain(&design.name()) == name)
    }

    /// The designs of this kind that a force of this tech base would field.
    pub fn fielded(&self, kind: UnitKind, tech: Tech) -> Vec<&Arc<Design>> {
        self.designs.iter().filter(|design| design.kind() == kind && design.blueprint().tech == tech).collect()
    }
}
