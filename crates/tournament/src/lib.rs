//! The referee of `boardbox match` and of the page's tournaments.
//!
//! It runs nobody's code and has no clock. It says whose move it needs, and is told the answer.
//! So the page and the program play the same games from the same seed.
//!
//! All of it is internal to boardbox, and changes with it.

#![forbid(unsafe_code)]

mod entry;
mod question;
mod referee;
mod table;

#[doc(hidden)]
pub use entry::{Entry, LARGEST_FILE, Language, plain_text};
#[doc(hidden)]
pub use question::Question;
#[doc(hidden)]
pub use referee::{Failure, MOST_ENTRIES, MOST_GAMES, Plan, Played, Step, Tournament, Turn};
#[doc(hidden)]
pub use table::{Score, Standing, Table};
