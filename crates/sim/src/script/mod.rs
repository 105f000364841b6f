//! Scripts: what a person does to a machine and expects of it, one step a line.

mod expect;
mod perform;
mod session;
mod step;

use std::io::BufRead;

use crate::lines::Lines;
use crate::{Error, Simulation};
pub use session::{Options, run_and_print};
pub use step::{Action, Step};

const MOST_LINES: usize = 100_000;
const MOST_BYTES: usize = 16 << 20;

/// A script whose every line is known to be a step.
pub struct Script {
    /// Each with its line number.
    steps: Vec<(usize, Step)>,
}

impl Script {
    /// Reads a whole script. An error names the first line that is no step.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }

    /// As [`parse`](Self::parse), from a file in UTF-8 or UTF-16.
    pub fn read(reader: impl BufRead) -> Result<Self, Error> {
        let (mut steps, mut bytes) = (Vec::new(), 0);
        for line in Lines::new(reader) {
            let line = line.map_err(|error| format!("cannot read the script: {error}"))?;
            let at_line = |cause: String| Error(cause).at_line(line.number);
            let text = line.text.map_err(at_line)?;
            bytes += text.len();
            if line.number > MOST_LINES || bytes > MOST_BYTES {
                return Err(at_line(format!(
                    "a script's limit is {MOST_LINES} lines and 16 MiB"
                )));
            }
            steps.extend(
                Step::parse(&text)
                    .map_err(at_line)?
                    .map(|step| (line.number, step)),
            );
        }
        Ok(Self { steps })
    }

    /// Runs the steps in order, up to the first that fails. A violation does not
    /// stop the script, but is an error at its end. A warning is neither.
    pub fn run(&self, simulation: &mut Simulation) -> Result<(), Error> {
        self.run_watched(simulation, |_| {})
    }

    /// As [`run`](Self::run), but a warning is an error too. Our own firmware may raise none.
    #[doc(hidden)]
    pub fn run_strictly(&self, simulation: &mut Simulation) -> Result<(), Error> {
        self.run(simulation)?;
        match simulation.warnings().first() {
            Some(warning) => Err(Error(format!("warning {warning}"))),
            None => Ok(()),
        }
    }

    fn run_watched(
        &self,
        simulation: &mut Simulation,
        mut after_step: impl FnMut(&Simulation),
    ) -> Result<(), Error> {
        let result = self.steps.iter().try_for_each(|(number, step)| {
            let result = step.perform(simulation);
            after_step(simulation);
            result.map_err(|error| error.at_line(*number))
        });
        let violations = simulation
            .violations()
            .into_iter()
            .map(|what| format!("violation {what}"));
        let problems: Vec<_> = result
            .err()
            .map(|error| error.0)
            .into_iter()
            .chain(violations)
            .collect();
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Error(problems.join("\n")))
        }
    }
}
