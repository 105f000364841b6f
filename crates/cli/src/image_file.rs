//! The file that `--image` names for `run` and `sim`, and the board that it is to run on.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use boardbox_avr::{Image, LARGEST_FILE};
use boardbox_sim::Simulation;
use boardbox_sim::circuit::{Build, Circuit};

use crate::arguments::UsageError;

/// Powers up a machine with the image in this file, and lets no time pass.
pub(crate) fn start(
    path: &Path,
    circuit: &Circuit,
    board: Option<&str>,
) -> Result<(Image, Simulation)> {
    let named = board.map(|_| circuit.build(board)).transpose();
    let named = named.map_err(UsageError)?;
    let file = read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let started = parse(&file).and_then(|image| {
        let build = named.unwrap_or_else(|| build_for(&image, circuit));
        let simulation = boardbox_avr::start(build, &image)?;
        Ok((image, simulation))
    });
    started.with_context(|| format!("cannot run {}", path.display()))
}

/// Reads one byte more than an image may have, which is enough to refuse it.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    (File::open(path)?.take(LARGEST_FILE as u64 + 1)).read_to_end(&mut file)?;
    Ok(file)
}

pub(crate) fn parse(file: &[u8]) -> Result<Image> {
    let image = if file.starts_with(b"\x7FELF") || file.len() > LARGEST_FILE {
        Image::parse(file)
    } else {
        Image::from_hex(&encoding_rs::UTF_8.decode(file).0)
    };
    image.map_err(|cause| anyhow!(cause))
}

/// The first board with the image's chip. Failing that, one that can say what is wrong.
fn build_for(image: &Image, circuit: &Circuit) -> &'static Build {
    let builds = || circuit.builds.iter();
    let with_its_chip = builds().find(|it| Some(it.board.chip) == image.chip());
    let with_any_avr = builds().find(|it| it.board.chip.avr().is_some());
    with_its_chip.or(with_any_avr).unwrap_or(&circuit.builds[0])
}
