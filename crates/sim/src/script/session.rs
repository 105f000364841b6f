//! A script run from the command line: the same for the PC build and for an image.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use super::Script;
use crate::{Error, Simulation};

#[derive(Default)]
pub struct Options {
    /// Sent as `set seed N` before the first step.
    pub seed: Option<u32>,
    /// Print one JSON object at the end, instead of the console as it comes.
    pub json: bool,
    /// Where to save a picture of the display at the end.
    pub png: Option<PathBuf>,
}

impl Script {
    /// Reads a file, or standard input if there is none or it is `-`.
    #[doc(hidden)]
    pub fn open(path: Option<&Path>) -> Result<Self, Error> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Self::read(io::stdin().lock());
        };
        let file = File::open(path).map_err(|error| Error(error.to_string()));
        file.and_then(|file| Self::read(BufReader::new(file)))
            .map_err(|error| Error(format!("{}: {error}", path.display())))
    }
}

/// Runs a script on a machine that has settled. The output and the picture are
/// made even if the script fails. A closed pipe is no error. Warnings go to standard
/// error, unless they are in the JSON.
pub fn run_and_print(
    simulation: &mut Simulation,
    script: &Script,
    options: &Options,
    output: &mut dyn Write,
) -> Result<(), Error> {
    if let Some(seed) = options.seed {
        Script::parse(&format!("send set seed {seed}"))?.run(simulation)?;
    }
    let (mut printed, mut written) = (0, Ok(()));
    let mut print_news = |simulation: &Simulation| {
        let bench = simulation.bench();
        let news = &bench.serial.transcript()[printed..];
        printed += news.len();
        if !options.json && written.is_ok() {
            written = output.write_all(news.as_bytes());
        }
    };
    print_news(simulation);
    let result = script.run_watched(simulation, print_news);
    if options.json {
        written = writeln!(output, "{}", simulation.to_json());
    } else {
        for warning in simulation.warnings() {
            // If standard error is closed, there is nobody to tell.
            let _ = writeln!(io::stderr(), "warning {warning}");
        }
    }
    let saved = options
        .png
        .as_ref()
        .map_or(Ok(()), |path| simulation.save_png(path));
    match written.and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error(format!("cannot write the output: {error}")))
        }
        _ => result.and(saved),
    }
}
