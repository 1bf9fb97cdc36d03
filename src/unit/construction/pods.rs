//! Which of an omni's parts are in pods, and can be changed without touching the chassis.

use super::{Rule, Sort};
use crate::unit::equipment::Item;
use crate::unit::{Design, ItemRole, Part, System};

impl Item {
    pub(in crate::unit) fn can_be_pod(&self) -> bool {
        !matches!(self.role, ItemRole::System(_) | ItemRole::Filler) && !self.obeys(&Rule::Fixed)
    }
}

impl Design {
    pub fn is_omni(&self) -> bool {
        self.blueprint().is_omni()
    }

    /// Many files and all older saves mark no pods. All that could be in a pod is then taken to be, apart from the heat
    /// sinks that the engine comes with.
    pub fn is_pod(&self, part: &Part) -> bool {
        if !self.is_omni() {
            return false;
        }
        if matches!(part.item.role, ItemRole::System(System::LowerArm | System::Hand)) {
            return true;
        }
        if !part.item.can_be_pod() {
            return false;
        }
        if self.parts().iter().any(|part| part.marks.pod) {
            return part.marks.pod;
        }
        let sinks = self.parts().iter().filter(|part| part.item.is_of(Sort::Sink));
        !sinks
            .take(self.weightless_sinks_in_slots())
            .any(|sink| sink.entry == part.entry)
    }

    fn weightless_sinks_in_slots(&self) -> usize {
        let blueprint = self.blueprint();
        let total = blueprint.mek().map_or(0, |mek| mek.heat_sinks);
        let in_engine = total.saturating_sub(self.sinks_in_slots());
        blueprint.weightless_sinks().saturating_sub(in_engine).into()
    }
}
