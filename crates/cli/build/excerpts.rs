//! Quotes the real source in a guide.
//!
//! A paragraph that is only a link to a Rust file, with a title, becomes the code that the title
//! names: `[hooks.rs](../crates/machines/src/hooks.rs "fn poll(")`. The title is a part of the
//! first line, and the excerpt runs until its brackets close. `"FIRST ... LAST"` names both ends.
//! Such a link to a file of a starter sketch needs no title, and becomes the whole file.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// The folder of the program's crate, or of xtask.
const CRATE: &str = env!("CARGO_MANIFEST_DIR");
/// A packaged crate has no checkout around it. The links in here bring the quoted files along.
const PACKAGED: &str = "build/quoted";

pub struct Excerpt {
    /// From the top of the checkout.
    path: String,
    title: String,
}

impl Excerpt {
    /// The excerpt that these events begin with, and how many of them it takes.
    fn starting(events: &[Event]) -> Option<(Self, usize)> {
        let [Event::Start(Tag::Paragraph), Event::Start(link), ..] = events else {
            return None;
        };
        let Tag::Link {
            dest_url, title, ..
        } = link
        else {
            return None;
        };
        let link_end = (events.iter()).position(|it| *it == Event::End(TagEnd::Link))?;
        let is_alone = events.get(link_end + 1) == Some(&Event::End(TagEnd::Paragraph));
        let excerpt = Self {
            path: dest_url.trim_start_matches("../").into(),
            title: title.to_string(),
        };
        let is_code = excerpt.is_sketch() || dest_url.ends_with(".rs") && !title.is_empty();
        (is_alone && is_code).then_some((excerpt, link_end + 2))
    }

    fn is_sketch(&self) -> bool {
        self.path.starts_with("sketches/")
    }

    pub fn file(&self) -> Option<PathBuf> {
        let checkouts = Path::new(CRATE).ancestors().take(3);
        let packaged = Path::new(CRATE).join(PACKAGED).join(self.packaged_name());
        let mut places = checkouts.map(|top| top.join(&self.path)).chain([packaged]);
        places.find(|file| file.is_file())
    }

    fn packaged_name(&self) -> String {
        self.path.replace('/', "-")
    }

    /// The number of its first line, and its code.
    pub fn read(&self) -> Result<(usize, String), String> {
        let Self { path, title } = self;
        let source = self.file().and_then(|file| fs::read_to_string(file).ok());
        let source = source.ok_or_else(|| format!("A guide quotes {path}, which is not there."))?;
        if self.is_sketch() {
            return Ok((1, source));
        }
        let cause = || format!("A guide quotes `{title}`, which {path} does not have just once.");
        cut(&source, title).ok_or_else(cause)
    }

    fn to_events(&self) -> Vec<Event<'static>> {
        let (caption, code) = match self.read() {
            Ok((_, code)) if self.is_sketch() => (self.path.clone(), code),
            Ok((line, code)) => (format!("{}, from line {line}", self.path), code),
            Err(cause) => (self.path.clone(), cause),
        };
        let language = if self.is_sketch() { "cpp" } else { "rust" };
        vec![
            Event::Html(r#"<figure class="excerpt"><figcaption>"#.into()),
            Event::Text(caption.into()),
            Event::Html("</figcaption>".into()),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language.into()))),
            Event::Text(code.into()),
            Event::End(TagEnd::CodeBlock),
            Event::Html("</figure>".into()),
        ]
    }
}

#[allow(dead_code)] // xtask has no use for it.
pub fn all_in(markdown: &str) -> Vec<Excerpt> {
    let events: Vec<_> = Parser::new(markdown).collect();
    let found = (0..events.len()).filter_map(|index| Excerpt::starting(&events[index..]));
    found.map(|(excerpt, _)| excerpt).collect()
}

/// The same events, with the code in place of each excerpt's link.
pub fn put_in<'a>(mut events: &[Event<'a>]) -> Vec<Event<'a>> {
    let mut changed = Vec::new();
    while let Some(event) = events.first() {
        let (new, taken) = match Excerpt::starting(events) {
            Some((excerpt, taken)) => (excerpt.to_events(), taken),
            None => (vec![event.clone()], 1),
        };
        changed.extend(new);
        events = &events[taken..];
    }
    changed
}

/// The lines that a title names, with the comment above them and without their common indent.
fn cut(source: &str, title: &str) -> Option<(usize, String)> {
    let lines: Vec<_> = source.lines().collect();
    let (first, last) = title.split_once(" ... ").unwrap_or((title, title));
    let starts: Vec<_> = (0..lines.len())
        .filter(|&at| lines[at].contains(first))
        .collect();
    let [start] = starts[..] else {
        return None;
    };
    let last = (start..lines.len()).find(|&at| lines[at].contains(last))?;
    let mut open_brackets = 0;
    let end = (start..lines.len()).find(|&at| {
        let count = |brackets: [char; 3]| lines[at].matches(brackets).count() as isize;
        open_brackets += count(['(', '[', '{']) - count([')', ']', '}']);
        at >= last && open_brackets <= 0
    })?;
    let is_comment = |line: &&&str| line.trim_start().starts_with("//");
    let start = start - lines[..start].iter().rev().take_while(is_comment).count();
    let indent = &lines[start][..lines[start].len() - lines[start].trim_start().len()];
    let unindented = |line: &&str| format!("{}\n", line.strip_prefix(indent).unwrap_or(line));
    Some((
        start + 1,
        lines[start..=end].iter().map(unindented).collect(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str =
        "impl A {\n    /// Why.\n    fn a() {\n        b();\n        c(\n        );\n    }\n}";

    #[test]
    fn a_title_names_a_block_or_a_run_of_lines() {
        let function = "/// Why.\nfn a() {\n    b();\n    c(\n    );\n}\n";
        assert_eq!(cut(SOURCE, "fn a("), Some((2, function.into())));
        assert_eq!(cut(SOURCE, "b()"), Some((4, "b();\n".into())));
        assert_eq!(
            cut(SOURCE, "b() ... c("),
            Some((4, "b();\nc(\n);\n".into()))
        );
        for missing_or_twice in ["fn z(", "()", "b() ... z("] {
            assert_eq!(cut(SOURCE, missing_or_twice), None);
        }
    }

    /// xtask runs this test.
    #[test]
    fn the_walk_finds_its_code_in_a_checkout_and_in_a_package() {
        let top = Path::new(CRATE).parent().unwrap();
        let walk = fs::read_to_string(top.join("docs/lesson-source.md")).unwrap();
        let excerpts = all_in(&walk);
        assert_eq!(excerpts.len(), walk.matches(".rs \"").count());
        excerpts.iter().for_each(assert_found);
    }

    #[test]
    fn every_file_of_the_starters_is_in_their_guide() {
        let top = Path::new(CRATE).parent().unwrap();
        let excerpts = all_in(&fs::read_to_string(top.join("docs/starters.md")).unwrap());
        let files_in = |folder| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
        let is_source =
            |file: &PathBuf| file.extension().is_some_and(|it| it == "ino" || it == "h");
        let folders = files_in(top.join("sketches")).filter(|it| it.is_dir());
        for file in folders.flat_map(files_in).filter(is_source) {
            let excerpt = excerpts.iter().find(|it| top.join(&it.path) == file);
            assert_found(excerpt.unwrap_or_else(|| panic!("{} is left out", file.display())));
        }
    }

    fn assert_found(excerpt: &Excerpt) {
        let top = Path::new(CRATE).parent().unwrap();
        excerpt.read().unwrap();
        let link = Path::new("crates/cli")
            .join(PACKAGED)
            .join(excerpt.packaged_name());
        let remedy = format!("ln -s ../../../../{} {}", excerpt.path, link.display());
        assert!(top.join(link).is_file(), "run `{remedy}`");
    }
}
