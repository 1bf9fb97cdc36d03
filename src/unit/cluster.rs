//! The cluster table.

use crate::dice::chance_of_exactly;

/// The hits out of `size` for a modified cluster roll.
pub fn cluster_hits(size: u8, roll: i16) -> u8 {
    // Above size 10 a row has five values: for rolls of 2–3, 4, 5–8 and 9–10, and the whole rack.
    const SMALL: [[u8; 11]; 9] = [
        [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2],
        [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3],
        [1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4],
        [1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5],
        [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6],
        [2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7],
        [2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8],
        [3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9],
        [3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10],
    ];
    #[rustfmt::skip]
    const LARGE: [[u8; 4]; 21] = [
        [4, 5, 7, 9], [4, 5, 8, 10], [4, 5, 8, 11], [5, 6, 9, 11], [5, 6, 9, 12], [5, 7, 10, 13],
        [5, 7, 10, 14], [6, 8, 11, 14], [6, 8, 11, 15], [6, 9, 12, 16], [7, 9, 13, 17], [7, 9, 14, 18],
        [7, 10, 15, 19], [8, 10, 16, 20], [8, 10, 16, 21], [9, 11, 17, 21], [9, 11, 17, 22], [9, 11, 17, 23],
        [10, 12, 18, 23], [10, 12, 18, 24], [12, 18, 24, 32],
    ];
    let column = (roll.clamp(2, 12) - 2) as usize;
    let (rack, [least, few, usual, many]) = match size {
        ..=1 => return size,
        2..=10 => return SMALL[usize::from(size - 2)][column],
        11..=39 => (size.min(30), LARGE[usize::from(size.min(30) - 11)]),
        _ => (40, LARGE[20]),
    };
    [least, least, few, usual, usual, usual, usual, many, many, rack, rack][column] + cluster_hits(size - rack, roll)
}

pub fn mean_cluster_hits(size: u8, modifier: i16) -> f32 {
    (2..=12)
        .map(|roll| chance_of_exactly(roll) * f32::from(cluster_hits(size, roll + modifier)))
        .sum()
}
