//! The results: as a ranking for people, and as CSV.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Played;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: u32,
    pub draws: u32,
    /// The forfeits are among them.
    pub losses: u32,
    pub forfeits: u32,
}

impl Score {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and a half for a draw.
    pub fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    /// To *reach* a level is to score at least half of the points against it.
    pub fn has_half(self) -> bool {
        self.games() > 0 && self.wins >= self.losses
    }

    fn plus(self, other: &Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            draws: self.draws + other.draws,
            losses: self.losses + other.losses,
            forfeits: self.forfeits + other.forfeits,
        }
    }
}

pub struct Standing {
    pub entry: usize,
    /// From 1. Equal points share a place.
    pub place: usize,
    pub score: Score,
}

pub struct Table {
    names: Vec<String>,
    /// How many of them are ranked. The one that they all play against is not.
    ranked: usize,
    /// By entry and opponent.
    scores: BTreeMap<(usize, usize), Score>,
    reasons: BTreeMap<usize, String>,
}

impl Table {
    pub(crate) fn new(names: Vec<String>, ranked: usize) -> Self {
        Self {
            names,
            ranked,
            scores: BTreeMap::new(),
            reasons: BTreeMap::new(),
        }
    }

    pub(crate) fn count(&mut self, played: &Played) {
        for (own, other) in [(0, 1), (1, 0)] {
            let pair = (played.entries[own], played.entries[other]);
            let score = self.scores.entry(pair).or_default();
            score.forfeits += u32::from(played.has_forfeited[own]);
            if played.has_won[own] {
                score.wins += 1;
            } else if played.has_won[other] || played.has_forfeited[own] {
                score.losses += 1;
            } else {
                score.draws += 1;
            }
        }
    }

    /// The first reason is kept, unless a later one has put the entry out.
    pub(crate) fn note_reason(&mut self, entry: usize, reason: String, is_out: bool) {
        if is_out || !self.reasons.contains_key(&entry) {
            self.reasons.insert(entry, reason);
        }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Why an entry has forfeited, if it has.
    pub fn reason(&self, entry: usize) -> Option<&str> {
        self.reasons.get(&entry).map(String::as_str)
    }

    /// The best first.
    pub fn standings(&self) -> Vec<Standing> {
        let total = |entry| {
            let own = self.scores.range((entry, 0)..(entry + 1, 0));
            own.map(|(_, it)| it).fold(Score::default(), Score::plus)
        };
        let totals: Vec<_> = (0..self.ranked).map(total).collect();
        let standing = |(entry, &score): (usize, &Score)| {
            let better = totals.iter().filter(|it| it.points() > score.points());
            Standing {
                entry,
                place: 1 + better.count(),
                score,
            }
        };
        let mut standings: Vec<_> = totals.iter().enumerate().map(standing).collect();
        standings.sort_by_key(|it| Reverse(2 * it.score.wins + it.score.draws));
        standings
    }

    /// A row for each entry and opponent.
    pub fn csv(&self) -> String {
        let header = b"entry,opponent,games,wins,draws,losses,forfeits\n";
        let mut writer = csv::Writer::from_writer(header.to_vec());
        for (&(entry, opponent), score) in self.scores.range(..(self.ranked, 0)) {
            let [entry, opponent] = [entry, opponent].map(|it| no_formula(&self.names[it]));
            let counts = [score.wins, score.draws, score.losses, score.forfeits];
            let written = writer.serialize((entry, opponent, score.games(), counts));
            written.expect("memory takes any row");
        }
        let bytes = writer.into_inner().expect("memory takes any row");
        String::from_utf8_lossy(&bytes).into()
    }
}

/// A spreadsheet takes a cell that starts with `'` for text. In many countries it starts a new cell at `;`.
fn no_formula(name: &str) -> String {
    let guard = |cell: &str| {
        let start = cell.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        match start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            true => format!("'{cell}"),
            false => cell.into(),
        }
    };
    name.split(';').map(guard).collect::<Vec<_>>().join(";")
}
