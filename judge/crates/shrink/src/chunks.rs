//! Cuts lists into ever smaller chunks, as delta debugging does.

use std::ops::Range;

use crate::oracle::Position;

/// Consecutive items of one list.
pub struct Chunk {
    /// This is `[level, list, first item]`. The chunks of each level are half as long as the last.
    pub position: Position,
    /// The index of the list.
    pub list: usize,
    pub items: Range<usize>,
}

/// Yields the chunks of lists with these `lengths`, starting at `from`. The longest chunks of all
/// the lists come first, and single items come last.
pub fn chunks(lengths: Vec<usize>, from: Position) -> impl Iterator<Item = Chunk> + Send {
    let [first_level, first_list, first_item] = from;
    let list_count = lengths.len();
    let levels = first_level..usize::BITS as usize;
    let lists = levels.flat_map(move |level| (0..list_count).map(move |list| (level, list)));
    let remaining = lists.skip_while(move |&pair| pair < (first_level, first_list));
    remaining.flat_map(move |(level, list)| {
        let size = 1 << (usize::BITS as usize - 1 - level);
        // A list that fits in one chunk of the next level is left to that level.
        let length = if lengths[list] > size / 2 { lengths[list] } else { 0 };
        let first = if (level, list) == (first_level, first_list) { first_item } else { 0 };
        (first..length).step_by(size).map(move |start| Chunk {
            position: [level, list, start],
            list,
            items: start..length.min(start + size),
        })
    })
}
