//! The Battle Value of a damaged machine is slow to work out, and a large force's screens ask for hundreds at once.

use std::sync::{Arc, Mutex};

use crate::unit::{BattleValue, Condition, Design};

/// It remembers the last value with what that was worked out from, so no change to the machine can leave it stale. A
/// machine's copies share it.
#[derive(Clone, Debug, Default)]
pub struct ValueMemo(Arc<Mutex<Option<KnownValue>>>);

#[derive(Debug)]
struct KnownValue {
    design: Arc<Design>,
    condition: Condition,
    value: BattleValue,
}

impl ValueMemo {
    pub fn value_of(&self, design: &Arc<Design>, condition: &Condition) -> BattleValue {
        // Waiting for another thread's copy would take longer than the work.
        let Ok(mut known) = self.0.try_lock() else {
            return BattleValue::of(design, condition);
        };
        if let Some(known) = &*known
            && Arc::ptr_eq(&known.design, design)
            && known.condition == *condition
        {
            return known.value;
        }
        let value = BattleValue::of(design, condition);
        *known = Some(KnownValue {
            design: design.clone(),
            condition: condition.clone(),
            value,
        });
        value
    }
}

/// What has been remembered is no part of what a machine is.
impl PartialEq for ValueMemo {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use crate::roster::Machine;
    use crate::unit::{BattleValue, Catalogue, Location};

    #[test]
    fn a_machine_and_its_copy_each_have_the_value_of_their_own_damage() {
        let mut machine = Machine::new(Catalogue::built_in().named("Maul ML-1").unwrap().clone());
        machine.condition.set_armor(Location::LeftArm, false, 0);
        let mut copy = machine.clone();
        let value = machine.value();
        copy.condition.set_armor(Location::RightLeg, false, 0);

        assert_eq!(copy.value(), BattleValue::of(&copy.design, &copy.condition));
        assert!(copy.value() < value && machine.value() == value);
    }
}
