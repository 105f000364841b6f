//! Who takes part, and which files are opponents.

use boardbox_players::Strength;

/// In bytes. A pupil's opponent has a few thousand.
pub const LARGEST_FILE: usize = 200_000;
const LONGEST_TEXT: usize = 300;

pub struct Entry {
    pub name: String,
    /// The referee makes a level's moves itself, and asks for any other entry's.
    pub level: Option<Strength>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Python,
    JavaScript,
}

impl Language {
    /// The language of the file with this name, or why it is no opponent.
    pub fn of_file(name: &str) -> Result<Self, &'static str> {
        let name = name.to_lowercase();
        // Notepad and mail programs add `.txt`, and a second download may get a number at the very end.
        let name = without_copy_number(&name);
        let name = without_copy_number(name.strip_suffix(".txt").unwrap_or(name));
        match name.rsplit_once('.').unwrap_or_default().1 {
            "py" | "pyw" => Ok(Self::Python),
            "js" | "mjs" | "cjs" => Ok(Self::JavaScript),
            "zip" | "7z" | "rar" | "gz" | "tgz" => Err("it is an archive, so unpack it first"),
            _ => Err("its name does not end in .py or .js"),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "python",
            Self::JavaScript => "javascript",
        }
    }
}

fn without_copy_number(name: &str) -> &str {
    let parts = name.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    match parts {
        Some((before, number)) if number.parse::<u8>().is_ok() => before.trim_end(),
        _ => name,
    }
}

/// A stranger's words as one short line, with nothing that a terminal would obey
/// or that turns the rest of a row round.
pub fn plain_text(text: &str) -> String {
    let turns_text = |it| matches!(it, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let plain = |it: char| match it.is_control() || turns_text(it) {
        true => ' ',
        false => it,
    };
    text.chars().take(LONGEST_TEXT).map(plain).collect()
}

/// The names as plain text. Of equal ones, the later get a number.
pub(crate) fn distinct_names(entries: &[Entry]) -> Vec<String> {
    let mut names = Vec::new();
    for entry in entries {
        let first = plain_text(&entry.name);
        let (mut name, mut number) = (first.clone(), 1);
        while names.contains(&name) {
            number += 1;
            name = format!("{first} ({number})");
        }
        names.push(name);
    }
    names
}
