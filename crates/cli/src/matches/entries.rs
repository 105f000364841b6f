//! From the command line's words to entries: levels, files, folders and commands.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use boardbox_players::Strength;
use boardbox_sim::lines::Lines;
use boardbox_tournament::{Entry, LARGEST_FILE, Language, plain_text};

use crate::arguments::UsageError;

/// What systems and tools leave in a folder, besides names that start with a dot.
const CLUTTER: [&str; 5] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "Thumbs.db",
    "desktop.ini",
];
/// A learning platform puts each pupil's file in a folder, and unpacking adds another.
const DEEPEST_FOLDER: u8 = 3;

pub(super) enum Kind {
    Level(Strength),
    /// With its source, or why that cannot be read.
    Script(Language, Result<String, String>),
    Command(String),
}

pub(super) struct Entrant {
    name: String,
    /// Tells it from another file of the same name.
    longer_name: Option<String>,
    pub kind: Kind,
}

impl Entrant {
    pub fn entry(&self) -> Entry {
        let level = match self.kind {
            Kind::Level(level) => Some(level),
            _ => None,
        };
        let name = self.name.clone();
        Entry { name, level }
    }
}

pub(super) fn named_by(words: &[PathBuf]) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for word in words {
        entrants.extend(meant_by(word)?);
    }
    let names: Vec<_> = entrants.iter().map(|it| it.name.clone()).collect();
    for entrant in &mut entrants {
        let is_shared = names.iter().filter(|&name| *name == entrant.name).count() > 1;
        if let Some(longer) = entrant.longer_name.take().filter(|_| is_shared) {
            entrant.name = longer;
        }
    }
    Ok(entrants)
}

pub(super) fn one(word: &Path) -> Result<Entrant> {
    let entrants = <[Entrant; 1]>::try_from(meant_by(word)?).map_err(|several| {
        let (word, count) = (word.display(), several.len());
        UsageError(format!("--against takes one entry, and {word} has {count}"))
    });
    let [entrant] = entrants?;
    Ok(entrant)
}

fn meant_by(word: &Path) -> Result<Vec<Entrant>> {
    let text = word.to_string_lossy();
    let named = |kind| Entrant {
        name: text.to_string(),
        longer_name: None,
        kind,
    };
    if let Some(command) = text.strip_prefix("cmd:") {
        let cause = "a command must follow `cmd:`, as in \"cmd:boardbox best connect4\"";
        ensure!(!command.trim().is_empty(), UsageError(cause.into()));
        return Ok(vec![named(Kind::Command(command.into()))]);
    }
    if let Ok(level) = text.parse() {
        if word.is_dir() {
            eprintln!("note: {text} is taken for a level; for the folder, write ./{text}");
        }
        return Ok(vec![named(Kind::Level(level))]);
    }
    if word.is_dir() {
        let found = in_folder(word, "", 1).with_context(|| format!("cannot read {text}"))?;
        ensure!(!found.is_empty(), "{text} has no .py or .js file");
        return Ok(found);
    }
    let cause = format!(
        "there is no file or folder `{text}`. An entry can also be cmd:COMMAND, \
         or a level: 1 to 10, easy, medium, hard or best"
    );
    ensure!(word.exists(), UsageError(cause));
    match script(word, name_of(word)) {
        Ok(entrant) => Ok(vec![entrant]),
        Err(cause) => bail!(UsageError(format!("{text} is no entry: {cause}"))),
    }
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into()
}

/// The folder's own entries or, if it has none, those of the folders in it.
fn in_folder(folder: &Path, prefix: &str, depth: u8) -> io::Result<Vec<Entrant>> {
    let paths = fs::read_dir(folder)?.map(|found| Ok(found?.path()));
    let mut paths: Vec<PathBuf> = paths.collect::<io::Result<_>>()?;
    paths.retain(|it| !name_of(it).starts_with('.') && !CLUTTER.contains(&name_of(it).as_str()));
    paths.sort();
    let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
    let pass_over = |path: &Path, cause: &str| {
        let path = plain_text(&path.to_string_lossy());
        eprintln!("note: passed over {path}: {cause}");
    };

    let mut entrants = Vec::new();
    for file in files {
        match script(file, format!("{prefix}{}", name_of(file))) {
            Ok(entrant) => entrants.push(entrant),
            Err(cause) => pass_over(file, cause),
        }
    }
    let goes_deeper = entrants.is_empty() && depth < DEEPEST_FOLDER;
    for inner in folders {
        let prefix = format!("{prefix}{}/", name_of(inner));
        match goes_deeper.then(|| in_folder(inner, &prefix, depth + 1)) {
            Some(Ok(found)) => entrants.extend(found),
            Some(Err(cause)) => pass_over(inner, &cause.to_string()),
            None => pass_over(inner, "it is a folder; name it too, to enter its files"),
        }
    }
    Ok(entrants)
}

fn script(file: &Path, name: String) -> Result<Entrant, &'static str> {
    let language = Language::of_file(&name_of(file))?;
    let folder = file.parent().map(name_of).filter(|it| !it.is_empty());
    Ok(Entrant {
        name,
        longer_name: folder.map(|folder| format!("{folder}/{}", name_of(file))),
        kind: Kind::Script(language, source_in(file).map_err(|it| it.to_string())),
    })
}

fn source_in(file: &Path) -> Result<String> {
    let facts = file.metadata()?;
    ensure!(facts.is_file(), "it is not a plain file");
    ensure!(
        facts.len() <= LARGEST_FILE as u64,
        "the file is larger than {} KB",
        LARGEST_FILE / 1000
    );
    let mut source = String::new();
    for line in Lines::new(BufReader::new(File::open(file)?)) {
        let line = line?;
        match line.text {
            Ok(text) => source += &(text + "\n"),
            Err(cause) => bail!("line {}: {cause}", line.number),
        }
    }
    ensure!(!source.contains('\0'), "the file is not plain text");
    Ok(source)
}
