//! Counts lines of four, many at once.

use super::rack::{Cells, FULL_ROW, ROWS};

/// How many columns a set has.
#[inline(always)]
pub(super) fn count(mut columns: u8) -> u8 {
    let mut count = 0;
    // On a larger processor `count_ones` is quicker. On an AVR the loop is.
    if usize::BITS >= 32 {
        return columns.count_ones() as u8;
    }
    while columns != 0 {
        (columns, count) = (columns & (columns - 1), count + 1);
    }
    count
}

/// How many level and diagonal lines have two or more of `own` and none of `other`.
#[inline(never)]
pub(super) fn half_built(own: &Cells, other: &Cells) -> u8 {
    let mut lines = 0;
    for row in 0..ROWS {
        lines += across([own[row]; 4], [other[row]; 4]);
    }
    for row in 0..ROWS - 3 {
        let falling = |[a, b, c, d]: [u8; 4]| [d, c, b, a];
        let (own, other) = (rising(own, row), rising(other, row));
        lines += across(own, other) + across(falling(own), falling(other));
    }
    lines
}

/// The four rows from `row` up.
#[inline(always)]
pub(super) fn rising(cells: &Cells, row: usize) -> [u8; 4] {
    [cells[row], cells[row + 1], cells[row + 2], cells[row + 3]]
}

/// The columns in which these cells have four on top of each other.
#[inline(always)]
pub(super) fn upright(&[a, b, c, d, e, f, ..]: &Cells) -> u8 {
    c & d & (a & b | b & e | e & f)
}

/// As [`half_built`], for the lines that take their cells, from left to right, from these four rows.
#[inline(always)]
fn across([a, b, c, d]: [u8; 4], [e, f, g, h]: [u8; 4]) -> u8 {
    // Shifted against each other, the four cells of a line share one bit.
    let (b, c, d) = (b >> 1, c >> 2, d >> 3);
    let blocked = e | (f | (g | h >> 1) >> 1) >> 1;
    count(((a | b) & (c | d) | a & b | c & d) & !blocked & FULL_ROW >> 3)
}
