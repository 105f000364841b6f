//! The code that the page shows, taken from the file that is compiled.

use super::recorder::Step;

const SOURCE: &str = include_str!("algorithms.rs");

/// A function's lines without its `report!`s, each with its number in the file.
pub struct Listing(Vec<(u32, &'static str)>);

impl Listing {
    pub fn of(function: &str) -> Self {
        let start = format!("pub fn {function}(");
        let from_start = ((1..).zip(SOURCE.lines())).skip_while(|(_, it)| !it.starts_with(&start));
        let mut lines = Vec::new();
        for (number, line) in from_start {
            if !line.trim_start().starts_with("report!") {
                lines.push((number, line.strip_prefix("pub ").unwrap_or(line)));
            }
            if line == "}" {
                break;
            }
        }
        Self(lines)
    }

    pub fn lines(&self) -> Vec<&'static str> {
        self.0.iter().map(|&(_, line)| line).collect()
    }

    /// The index of the line that a step is about.
    pub fn index_of(&self, step: &Step) -> usize {
        let next = (self.0).partition_point(|&(number, _)| number < step.source_line);
        next - usize::from(step.event.follows_its_line())
    }
}
