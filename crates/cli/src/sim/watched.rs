//! The file of `sim --image`. The page keeps asking about it, and loads it again when it has changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use boardbox_sim::circuit::Build;
use serde_json::{Value, json};

use crate::image_file;

/// A file that stays the same for this long is no longer being written.
const WRITING_TIME: Duration = Duration::from_millis(100);

pub(super) struct Watched {
    path: PathBuf,
    build: &'static Build,
    /// The last contents that the board could run.
    sound: Mutex<Vec<u8>>,
}

impl Watched {
    pub fn new(path: PathBuf, build: &'static Build) -> Result<Self> {
        let sound = Mutex::new(image_file::read(&path)?);
        Ok(Self { path, build, sound })
    }

    pub fn contents(&self) -> MutexGuard<'_, Vec<u8>> {
        self.sound.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Looks at the file. `version` stands for [`contents`](Self::contents), and `trouble` says why
    /// those are not what the file now holds.
    pub fn describe(&self) -> Value {
        // A build deletes its file, or writes it bit by bit, so trouble gets a second look.
        let taken = self.take_changes().or_else(|_| {
            thread::sleep(3 * WRITING_TIME);
            self.take_changes()
        });
        let mut version = DefaultHasher::new();
        self.contents().hash(&mut version);
        json!({
            "machine": self.build.circuit.machine,
            "chip": self.build.board.chip.title(),
            "name": self.path.file_name().unwrap_or_default().to_string_lossy(),
            "version": version.finish().to_string(),
            "trouble": taken.err().map(|error| format!("{error:#}")),
        })
    }

    fn take_changes(&self) -> Result<()> {
        let read = || image_file::read(&self.path).context("it cannot be read");
        let file = read()?;
        if file == *self.contents() {
            return Ok(());
        }
        thread::sleep(WRITING_TIME);
        if read()? == file {
            boardbox_avr::start(self.build, &image_file::parse(&file)?)?;
            *self.contents() = file;
        }
        Ok(())
    }
}
