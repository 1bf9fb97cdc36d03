//! The target movement modifier of the Attack Modifiers Table, which both the referee and Battle Value use.

/// The fewest hexes that a target must move for +1, for +2, and so on.
const HEXES_FOR_MODIFIER: [u8; 6] = [3, 5, 7, 10, 18, 25];

/// The commanders ask for every hex that they consider, so the modifiers are listed by hexes moved.
const MODIFIER_BY_HEXES: [u8; 26] = {
    let mut table = [0; 26];
    let mut modifier = 0;
    let mut hexes = 0;
    while hexes < table.len() {
        if HEXES_FOR_MODIFIER[modifier] as usize == hexes {
            modifier += 1;
        }
        table[hexes] = modifier as u8;
        hexes += 1;
    }
    table
};

/// How much harder a target is to hit for having moved this many hexes.
#[inline]
pub fn movement_modifier(hexes: u8) -> i16 {
    MODIFIER_BY_HEXES[usize::from(hexes).min(MODIFIER_BY_HEXES.len() - 1)].into()
}

/// The fewest hexes that give a higher [`movement_modifier`] than these do.
#[inline]
pub fn hexes_for_next_modifier(hexes: u8) -> u8 {
    HEXES_FOR_MODIFIER
        .get(movement_modifier(hexes) as usize)
        .copied()
        .unwrap_or(u8::MAX)
}
