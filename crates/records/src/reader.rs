//! Reads the games of a file, each as soon as its line has arrived.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::Context as _;
use boardbox_rules::Game;
use boardbox_sim::lines::{LONGEST_LINE, Line, Lines, lines_of};

use crate::line::{self, Context, Shape};
use crate::table::{self, Header};
use crate::{Damage, Entry, Transcript, ggf, pgn};

pub struct Reader {
    game: Game,
    name: String,
    lines: Box<dyn Iterator<Item = io::Result<Line>>>,
    /// In lower case. `csv` and `tsv` say that the file has columns.
    extension: String,
    header: Option<Header>,
    has_begun: bool,
    context: Context,
    joins_numbered_lines: bool,
    /// A line that was read to see whether a record goes on.
    next_line: Option<Line>,
    /// One line of GGF may hold several games.
    waiting: VecDeque<Entry>,
}

impl Reader {
    /// With no file, or `-`, it reads standard input.
    pub fn open(game: Game, file: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = file.filter(|&path| path != "-") else {
            return Self::new(game, "standard input", Box::new(io::stdin()));
        };
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Self::new(game, &name, Box::new(file))
    }

    pub(crate) fn new(game: Game, name: &str, input: Box<dyn Read>) -> anyhow::Result<Self> {
        let mut input = BufReader::new(input);
        let arrived = input
            .fill_buf()
            .with_context(|| format!("cannot read {name}"))?;
        let among_scores = is_file_of_scores(game, Lines::new(arrived).flatten());
        Ok(Self::of_lines(game, name, Lines::new(input), among_scores))
    }

    pub fn of_text(game: Game, text: &str) -> Self {
        let among_scores = is_file_of_scores(game, lines_of(text));
        let lines = lines_of(text).into_iter().map(Ok);
        Self::of_lines(game, "the text", lines, among_scores)
    }

    fn of_lines(
        game: Game,
        name: &str,
        lines: impl Iterator<Item = io::Result<Line>> + 'static,
        among_scores: bool,
    ) -> Self {
        let extension = Path::new(name).extension().unwrap_or_default();
        Self {
            game,
            name: name.to_owned(),
            lines: Box::new(lines),
            extension: extension.to_string_lossy().to_lowercase(),
            header: None,
            has_begun: false,
            context: Context {
                among_scores,
                ..Context::default()
            },
            joins_numbered_lines: false,
            next_line: None,
            waiting: VecDeque::new(),
        }
    }

    /// Takes `1. f5 d6`, with `2. c3 d3` below it, for one game even with no PGN tags above.
    /// A line that starts with `1.` is then not given until the next has arrived.
    #[must_use]
    pub fn joining_numbered_lines(mut self) -> Self {
        self.joins_numbered_lines = true;
        self
    }

    /// `None` at the end of the file.
    pub fn next_entry(&mut self) -> anyhow::Result<Option<Entry>> {
        if self.waiting.is_empty()
            && let Some(line) = self.next_line()?
        {
            self.waiting = self.read_from(line)?.into();
        }
        let entry = self.waiting.pop_front();
        self.has_begun |= entry.as_ref().is_some_and(|it| it.transcript.is_some());
        Ok(entry)
    }

    /// Reads this line, and any that belong to it.
    fn read_from(&mut self, Line { number, text }: Line) -> anyhow::Result<Vec<Entry>> {
        let mut notes = Vec::new();
        let transcript = match text {
            Err(cause) => Some(Err(cause.into())),
            Ok(text) if ggf::starts_record(&text) => {
                let record = self.gather(text, ggf::goes_on)?;
                return Ok(ggf::read(self.game, &record, number));
            }
            Ok(mut text) => {
                let has_tags = pgn::is_tag(&text);
                if has_tags || self.joins_numbered_lines && pgn::starts_moves(self.game, &text) {
                    text = self.gather(text, pgn::goes_on)?;
                    if has_tags || text.contains(['\n', '{']) {
                        return Ok(vec![pgn::read(self.game, &text, number)]);
                    }
                }
                self.read_row(text, &mut notes)?
            }
        };
        Ok(vec![Entry {
            line: number,
            transcript,
            notes,
        }])
    }

    /// Adds lines to `record` for as long as `goes_on` says so of the record and the next line.
    fn gather(
        &mut self,
        mut record: String,
        goes_on: fn(&str, Option<&str>) -> bool,
    ) -> anyhow::Result<String> {
        // A record that is plainly whole is answered without waiting for another line.
        while record.len() < LONGEST_LINE && goes_on(&record, None) {
            match self.next_line()? {
                Some(Line { text: Ok(more), .. }) if goes_on(&record, Some(&more)) => {
                    record.extend(["\n", &more]);
                }
                other => {
                    self.next_line = other;
                    break;
                }
            }
        }
        Ok(record)
    }

    /// Whether any line so far was meant to hold a game.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    fn next_line(&mut self) -> anyhow::Result<Option<Line>> {
        let line = self.next_line.take().map(Ok).or_else(|| self.lines.next());
        (line.transpose()).with_context(|| format!("cannot read {}", self.name))
    }

    fn read_row(
        &mut self,
        mut row: String,
        notes: &mut Vec<String>,
    ) -> anyhow::Result<Option<Result<Transcript, Damage>>> {
        // A column of row numbers may be headed `#`.
        let is_comment = row.trim_start().starts_with('#');
        if (!is_comment
            || ["#,", "#;", "#\t"]
                .iter()
                .any(|start| row.starts_with(start)))
            && let Some(header) = Header::parse(self.game, &row)
        {
            notes.extend(header.note());
            self.header = Some(header);
            return Ok(None);
        }
        if is_comment || row.trim().is_empty() {
            return Ok(None);
        }
        let delimiter = match &self.header {
            Some(header) if !header.has_one_column() => header.delimiter,
            None if self.extension == "tsv" => b'\t',
            None if self.extension == "csv" => table::delimiter_of(&row),
            _ => return Ok(Some(self.read_game(&row, false, notes))),
        };
        let cells = loop {
            if let Some(cells) = table::cells(&row, delimiter) {
                break cells;
            }
            match self.next_line()? {
                Some(Line { text: Ok(more), .. }) if row.len() < LONGEST_LINE => {
                    row = format!("{row}\n{more}");
                }
                _ => return Ok(Some(Err("a quote opens here, and is never closed".into()))),
            }
        };
        Ok(self.read_cells(&cells, notes))
    }

    fn read_cells(
        &mut self,
        cells: &[String],
        notes: &mut Vec<String>,
    ) -> Option<Result<Transcript, Damage>> {
        if cells.iter().all(String::is_empty) || cells[0].starts_with('#') && self.header.is_none()
        {
            return None;
        }
        let text = match &self.header {
            Some(header) => header.pick(self.game, cells),
            None if !self.has_begun && table::is_wordy(self.game, cells) => {
                notes.push(
                    "passed over, as a title or a header that names no column position".into(),
                );
                return None;
            }
            None => {
                let (text, note) = table::pick_first(self.game, cells);
                notes.extend(note);
                Ok(text)
            }
        };
        let text = text.map_err(Damage::from);
        Some(text.and_then(|text| self.read_game(&text, cells.len() > 1, notes)))
    }

    fn read_game(
        &mut self,
        text: &str,
        is_cell: bool,
        notes: &mut Vec<String>,
    ) -> Result<Transcript, Damage> {
        let reading = line::read(
            self.game,
            text.trim(),
            Context {
                is_cell,
                ..self.context
            },
        )?;
        self.context.after_score = matches!(reading.shape, Shape::LikelyScore | Shape::SureScore);
        match reading.shape {
            Shape::SureScore => self.context.among_scores = true,
            Shape::Grouped => self.context.among_scores = false,
            Shape::Plain | Shape::LikelyScore => {}
        }
        notes.extend(reading.note);
        Ok(reading.transcript)
    }
}

/// Looks at the lines that have arrived already, so that a file of scores gets no note even on
/// its first line. This changes only notes, and never how a line is read.
fn is_file_of_scores(game: Game, arrived: impl IntoIterator<Item = Line>) -> bool {
    let shapes: Vec<Shape> = (arrived.into_iter())
        .filter_map(|line| line::read(game, line.text.ok()?.trim(), Context::default()).ok())
        .map(|reading| reading.shape)
        .collect();
    shapes.contains(&Shape::SureScore) && !shapes.contains(&Shape::Grouped)
}
