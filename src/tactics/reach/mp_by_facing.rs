//! The least MP at which a unit can have each facing, packed into one word so that all six are compared at once.

use crate::board::Facing;

/// Each facing has a byte, whose top bit is kept clear. That bit takes the borrow when two words are subtracted.
#[derive(Clone, Copy)]
pub struct MpByFacing(u64);

const ONE_IN_EACH: u64 = 0x0101_0101_0101;
const TOP_BITS: u64 = 0x80 * ONE_IN_EACH;
const NEVER: u64 = 0x7f;

/// For each facing, the cost of turning from it to each other one.
const TURNS: [u64; Facing::ALL.len()] = [
    u64::from_le_bytes([0, 1, 2, 3, 2, 1, 0, 0]),
    u64::from_le_bytes([1, 0, 1, 2, 3, 2, 0, 0]),
    u64::from_le_bytes([2, 1, 0, 1, 2, 3, 0, 0]),
    u64::from_le_bytes([3, 2, 1, 0, 1, 2, 0, 0]),
    u64::from_le_bytes([2, 3, 2, 1, 0, 1, 0, 0]),
    u64::from_le_bytes([1, 2, 3, 2, 1, 0, 0, 0]),
];

/// All the MP that are passed in must be below 124.
impl MpByFacing {
    pub const NEVER: Self = Self(NEVER * ONE_IN_EACH);

    #[inline(always)]
    pub fn of(self, facing: Facing) -> u8 {
        (self.0 >> (8 * facing.index())) as u8
    }

    /// Takes account of a way to have this facing for these MP.
    #[inline(always)]
    pub fn allow(&mut self, facing: Facing, mp: u8) {
        let saved = self.of(facing).saturating_sub(mp);
        self.0 -= u64::from(saved) << (8 * facing.index());
    }

    /// Takes account of such a way, and of any turn after it.
    #[inline(always)]
    pub fn allow_turns_from(&mut self, facing: Facing, mp: u8) {
        let other = TURNS[facing.index()] + u64::from(mp) * ONE_IN_EACH;
        let is_no_better = (at_least(self.0, other) >> 7) * 0xff;
        self.0 = (other & is_no_better) | (self.0 & !is_no_better);
    }

    #[inline(always)]
    pub fn facings_below(self, mp: u8) -> impl Iterator<Item = Facing> {
        let mut left = at_least(self.0, u64::from(mp) * ONE_IN_EACH) ^ TOP_BITS;
        std::iter::from_fn(move || {
            let facing = Facing::ALL.get(left.trailing_zeros() as usize / 8)?;
            left &= left - 1;
            Some(*facing)
        })
    }
}

/// The top bit of each byte in which `one` is at least `other`.
#[inline(always)]
fn at_least(one: u64, other: u64) -> u64 {
    ((one | TOP_BITS) - other) & TOP_BITS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_facing_keeps_its_cheapest_way() {
        let mut mp = MpByFacing::NEVER;
        mp.allow_turns_from(Facing::NORTH, 4);
        mp.allow_turns_from(Facing::ALL[2], 5);
        mp.allow(Facing::ALL[4], 2);
        mp.allow(Facing::NORTH, 9);
        assert_eq!(Facing::ALL.map(|facing| mp.of(facing)), [4, 5, 5, 6, 2, 5]);
        assert!(mp.facings_below(5).eq([Facing::NORTH, Facing::ALL[4]]));
        assert_eq!(MpByFacing::NEVER.facings_below(101).count(), 0);
    }
}
