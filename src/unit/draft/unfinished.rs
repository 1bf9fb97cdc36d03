//! Keeping a draft that is not finished as a design, and taking it up again.

use super::{Draft, EditRefusal};
use crate::unit::construction::UNPLACED;
use crate::unit::{Design, Fault, Item, SlotSet, VerbatimEntry};

impl Draft {
    /// Does as [`Self::finish`] does, but takes any faults. What is not placed is listed by name, and is no part of the
    /// design but for [`Self::of`], which brings it back.
    pub fn as_named(&self, model: &str) -> Result<Design, EditRefusal> {
        let mut blueprint = self.blueprint_named(model)?;
        let unplaced = self.unplaced().filter_map(|entry| entry.item());
        let lines: Vec<String> = unplaced.map(|item| item.key().into()).collect();
        if let Some(construction) = &mut blueprint.construction
            && !lines.is_empty()
        {
            let key = UNPLACED.into();
            construction.verbatim.push(VerbatimEntry { key, lines });
        }
        let mut placed = self.clone();
        placed.items.retain(|item| item.location.is_some());
        let design = placed.build(blueprint);
        Ok(design.map_err(|error| Fault::Unplayable(error.to_string()))?)
    }

    pub(super) fn take_over_unplaced(&mut self, design: &Design) {
        if let Some(construction) = &mut self.shell.construction {
            construction.verbatim.retain(|entry| entry.key != UNPLACED);
        }
        for key in design
            .blueprint()
            .verbatim(UNPLACED)
            .iter()
            .take(super::gear::MOST_ITEMS)
        {
            if let Some(item) = Item::named(key, self.shell.tech) {
                self.push(self.new_gear(item), self.first_size(item), None, SlotSet::default());
            }
        }
    }
}
