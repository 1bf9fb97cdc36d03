//! The Cluster Hits Table.

use crate::dice::chance_of_exactly;

/// The rows for sizes 2 to 10, with a column for each roll from 2 to 12.
const SMALL_ROWS: [[u8; 11]; 9] = [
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

/// The rows for sizes 11 to 30 give the hits for rolls of 2–3, 4, 5–8 and 9–10. On 11 or 12, everything hits.
#[rustfmt::skip]
const LARGE_ROWS: [[u8; 4]; 20] = [
    [4, 5, 7, 9], [4, 5, 8, 10], [4, 5, 8, 11], [5, 6, 9, 11], [5, 6, 9, 12],
    [5, 7, 10, 13], [5, 7, 10, 14], [6, 8, 11, 14], [6, 8, 11, 15], [6, 9, 12, 16],
    [7, 9, 13, 17], [7, 9, 14, 18], [7, 10, 15, 19], [8, 10, 16, 20], [8, 10, 16, 21],
    [9, 11, 17, 21], [9, 11, 17, 22], [9, 11, 17, 23], [10, 12, 18, 23], [10, 12, 18, 24],
];
const ROW_40: [u8; 4] = [12, 18, 24, 32];

/// The hits out of `size` for a modified cluster roll. A size that has no row is split into sizes that have.
pub fn cluster_hits(size: u8, roll: i16) -> u8 {
    let roll = roll.clamp(2, 12);
    match size {
        ..=1 => size,
        2..=10 => SMALL_ROWS[usize::from(size - 2)][(roll - 2) as usize],
        11..=30 => large_row_hits(size, LARGE_ROWS[usize::from(size - 11)], roll),
        31..=39 => cluster_hits(30, roll) + cluster_hits(size - 30, roll),
        40.. => large_row_hits(40, ROW_40, roll) + cluster_hits(size - 40, roll),
    }
}

fn large_row_hits(size: u8, [least, few, usual, many]: [u8; 4], roll: i16) -> u8 {
    match roll {
        ..=3 => least,
        4 => few,
        5..=8 => usual,
        9..=10 => many,
        11.. => size,
    }
}

pub fn mean_cluster_hits(size: u8, modifier: i16) -> f32 {
    (2..=12)
        .map(|roll| chance_of_exactly(roll) * f32::from(cluster_hits(size, roll + modifier)))
        .sum()
}
