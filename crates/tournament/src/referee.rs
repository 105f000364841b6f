//! Who plays whom, whose move it is, and what a failure costs.

use boardbox_players::{Board, Strength, decide_at};
use boardbox_rules::{AnyPosition, Game, Move, Outcome, Position, Side, move_name, parse_move};

use crate::entry::{Entry, distinct_names, plain_text};
use crate::table::Table;

pub const MOST_ENTRIES: usize = 300;
pub const MOST_GAMES: u32 = 10_000;
/// An endless loop would otherwise cost a whole move's time in every game.
const MOST_TIMEOUTS_IN_A_ROW: u8 = 3;
/// Starting an entry can take longer than its games. So this many stay running while the others pass by.
const GROUP: usize = 6;

pub struct Plan {
    pub game: Game,
    pub entries: Vec<Entry>,
    /// Without it, all play all. In a [`Step`] its number is the one after the last entry's.
    pub against: Option<Entry>,
    /// For each pair, who open in turn.
    pub games: u32,
    pub seed: u32,
}

pub enum Step {
    /// Start this entry, and [answer](Tournament::answer) whether that worked.
    Load(usize),
    /// Ask for this move, and [answer](Tournament::answer).
    Move(Turn),
    Played(Played),
    Done,
}

pub struct Turn {
    pub entry: usize,
    pub position: AnyPosition,
    /// The moves so far, without passes, or `-`.
    pub transcript: String,
    /// For the entry's random numbers in this move.
    pub seed: u32,
}

pub struct Played {
    /// The opener first.
    pub entries: [usize; 2],
    pub transcript: String,
    /// Each one's, in the same order.
    pub has_won: [bool; 2],
    pub has_forfeited: [bool; 2],
}

/// Why an entry gave no move.
pub enum Failure {
    Error(String),
    /// It took longer than this, such as `2 s`.
    Clock(String),
}

#[derive(Default)]
struct Health {
    is_loaded: bool,
    /// It forfeits all of its games from now on.
    is_out: bool,
    timeouts_in_a_row: u8,
}

pub struct Tournament {
    game: Game,
    games: u32,
    seed: u32,
    levels: Vec<Option<Strength>>,
    health: Vec<Health>,
    pairs: Vec<[usize; 2]>,
    table: Table,
    played: u32,
    // The game in progress.
    position: AnyPosition,
    transcript: String,
    forfeiter: Option<usize>,
}

impl Tournament {
    pub fn new(plan: Plan) -> Result<Self, String> {
        let count = plan.entries.len();
        if count > MOST_ENTRIES {
            return Err(format!(
                "there are {count} entries, and the limit is {MOST_ENTRIES}"
            ));
        }
        if !(1..=MOST_GAMES).contains(&plan.games) {
            return Err(format!("a pair plays from 1 to {MOST_GAMES} games"));
        }
        let later_than = |one| (one + 1..count).map(move |other| [one, other]);
        let mut pairs: Vec<_> = match plan.against {
            Some(_) => (0..count).map(|one| [one, count]).collect(),
            None => (0..count).flat_map(later_than).collect(),
        };
        pairs.sort_by_key(|&[one, other]| (one / GROUP, other));
        if pairs.is_empty() {
            return Err("it takes two entries, or one and an opponent to play against".into());
        }
        let mut names = distinct_names(&plan.entries);
        names.extend(plan.against.iter().map(|it| plain_text(&it.name)));
        let everyone = || plan.entries.iter().chain(&plan.against);
        Ok(Self {
            game: plan.game,
            games: plan.games,
            seed: plan.seed,
            levels: everyone().map(|entry| entry.level).collect(),
            health: everyone().map(|_| Health::default()).collect(),
            pairs,
            table: Table::new(names, count),
            played: 0,
            position: AnyPosition::start(plan.game),
            transcript: String::new(),
            forfeiter: None,
        })
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// How many games are over, and how many there are in all.
    pub fn progress(&self) -> (u32, u32) {
        (self.played, self.games * self.pairs.len() as u32)
    }

    /// The entries that play now or soon. The others can be stopped.
    pub fn needed(&self) -> Vec<usize> {
        let coming = self.pairs.iter().skip((self.played / self.games) as usize);
        coming.take(GROUP).flatten().copied().collect()
    }

    /// The two of the game in progress, with its opener first.
    fn playing(&self) -> Option<[usize; 2]> {
        let [one, other] = *self.pairs.get((self.played / self.games) as usize)?;
        Some(match self.played % self.games % 2 {
            0 => [one, other],
            _ => [other, one],
        })
    }

    /// Plays on until it needs an answer, or a game has ended.
    pub fn step(&mut self) -> Step {
        let Some(entries) = self.playing() else {
            return Step::Done;
        };
        if let Some(entry) = self.yet_to_load(entries) {
            return Step::Load(entry);
        }
        while self.position.outcome().is_none() && !entries.iter().any(|&it| self.forfeits(it)) {
            let (entry, seed) = (self.mover(entries), self.seed_of_move());
            let Some(level) = self.levels[entry] else {
                return Step::Move(Turn {
                    entry,
                    position: self.position,
                    transcript: self.transcript(),
                    seed,
                });
            };
            let board = Board::smallest_for(self.game);
            let decision = decide_at(board, &self.position, level, seed as u16);
            let played = self.play(decision.expect("the game goes on").mv);
            played.expect("a level's move is legal");
        }
        Step::Played(self.finish_game(entries))
    }

    /// Takes the answer to the last step: a move, or for [`Step::Load`] any text.
    /// Returns the reason if it costs the game.
    pub fn answer(&mut self, answer: Result<&str, Failure>) -> Option<String> {
        let entries = self.playing()?;
        let loaded = self.yet_to_load(entries);
        let entry = loaded.unwrap_or(self.mover(entries));
        self.health[entry].is_loaded = true;
        let failure = match answer {
            Ok(_) if loaded.is_some() => return None,
            Ok(text) => self.play_named(text).err()?,
            Err(failure) => failure,
        };
        let health = &mut self.health[entry];
        let cause = match failure {
            Failure::Error(cause) => plain_text(&cause),
            Failure::Clock(limit) => {
                health.timeouts_in_a_row += 1;
                format!("it took longer than {}", plain_text(&limit))
            }
        };
        health.is_out = loaded.is_some() || health.timeouts_in_a_row >= MOST_TIMEOUTS_IN_A_ROW;
        let is_out = health.is_out;
        self.forfeiter = Some(entry);
        let occasion = match (loaded, self.transcript.as_str()) {
            (Some(_), _) => "it does not start".into(),
            _ if is_out => format!("stopped after {MOST_TIMEOUTS_IN_A_ROW} slow games in a row"),
            (_, "") => "at the first move".into(),
            (_, moves) => format!("after {moves}"),
        };
        (self.table).note_reason(entry, format!("{occasion}: {cause}"), is_out);
        Some(cause)
    }

    fn yet_to_load(&self, entries: [usize; 2]) -> Option<usize> {
        (entries.into_iter()).find(|&it| self.levels[it].is_none() && !self.health[it].is_loaded)
    }

    fn forfeits(&self, entry: usize) -> bool {
        self.health[entry].is_out || self.forfeiter == Some(entry)
    }

    fn mover(&self, entries: [usize; 2]) -> usize {
        entries[self.position.side_to_move() as usize]
    }

    fn transcript(&self) -> String {
        match self.transcript.as_str() {
            "" => "-".into(),
            moves => moves.into(),
        }
    }

    /// It does not depend on who else has entered, so pupils can play the very games that will be marked.
    fn seed_of_move(&self) -> u32 {
        let game = u64::from(self.played % self.games);
        let mut bits = u64::from(self.seed) << 32 | game << 8 | self.transcript.len() as u64;
        // The last steps of SplitMix64, after which neighbouring numbers have nothing in common.
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        // Thirty bits are a small number to every language.
        (bits >> 34) as u32
    }

    fn play_named(&mut self, text: &str) -> Result<(), Failure> {
        let played = parse_move(self.game, text.trim().as_bytes()).and_then(|it| self.play(it));
        played.map_err(|illegal| {
            let text: String = text.chars().take(40).collect();
            Failure::Error(format!("illegal move `{text}`: {illegal}"))
        })
    }

    fn play(&mut self, played: Move) -> Result<(), boardbox_rules::Illegal> {
        self.position.play(played)?;
        self.transcript += &move_name(self.game, played).to_string();
        if self.position.must_pass() {
            self.position.play(Move::PASS)?;
        }
        Ok(())
    }

    fn finish_game(&mut self, entries: [usize; 2]) -> Played {
        let has_forfeited = entries.map(|entry| self.forfeits(entry));
        let outcome = self.position.outcome();
        let has_won = match has_forfeited {
            [false, false] => [Side::X, Side::O].map(|side| outcome == Some(Outcome::Win(side))),
            _ => has_forfeited.map(|it| !it),
        };
        for entry in entries.into_iter().filter(|_| outcome.is_some()) {
            self.health[entry].timeouts_in_a_row = 0;
        }
        let played = Played {
            entries,
            transcript: self.transcript(),
            has_won,
            has_forfeited,
        };
        self.table.count(&played);
        self.played += 1;
        self.transcript.clear();
        (self.position, self.forfeiter) = (AnyPosition::start(self.game), None);
        played
    }
}
