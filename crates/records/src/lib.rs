//! Files of positions and games, as people and other programs write them.
//!
//! | Module | Decides |
//! |---|---|
//! | `reader` | Which lines hold a game. Commands start here |
//! | `table` | Which cell of a row holds it |
//! | `line` | Which words are its moves, and which a score or a comment |
//! | `words` | How a move, a move number and a score are spelled |
//! | `board` | How an Othello board is spelled |
//! | `ggf`, `pgn` | Where such a record ends, and which of its words are moves |
//! | `transcript` | Whether the moves can be played, and if not, why |
//!
//! The machines read only the plain notation of `boardbox_rules`, which fits in an Uno.

#![forbid(unsafe_code)]
// It serves the program and the page, and may change with them.
#![doc(hidden)]

mod board;
mod entry;
mod ggf;
mod line;
mod pgn;
mod reader;
mod table;
#[cfg(test)]
mod tests;
mod transcript;
mod words;

pub use entry::Entry;
pub use reader::Reader;
pub use transcript::{Damage, Transcript};
