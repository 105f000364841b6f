//! The images and the page's libraries. The program does not carry them: they lie beside it
//! in the bundle, and in a checkout xtask builds them on request.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use boardbox_sim::circuit::Build;
use boardbox_sim::circuits;
use serde_json::{Value, json};

use crate::places;

const LIBRARIES: [&str; 4] = [
    "lib/esptool.js",
    "lib/editor.js",
    "lib/micropython.js",
    "lib/micropython.wasm",
];

pub(super) struct Asset {
    /// Its address in the page, and its place under `target` in a checkout.
    path: String,
    /// Its place in the bundle.
    bundled: String,
    /// The arguments with which xtask builds it.
    task: Vec<&'static str>,
}

fn all() -> impl Iterator<Item = Asset> {
    let image = |build: &Build| Asset {
        path: format!("firmware/{}", build.image_file()),
        bundled: format!("firmware/{}", build.image_file()),
        task: vec![
            "firmware",
            build.circuit.machine,
            "--board",
            build.board.runs_images_of,
        ],
    };
    let library = |path: &str| Asset {
        path: path.into(),
        bundled: format!("site/{path}"),
        task: vec!["libraries"],
    };
    circuits::builds().map(image).chain(LIBRARIES.map(library))
}

/// Only these few addresses lead to the disk or to a command, and no part of a request goes into either.
pub(super) fn find(address: &str) -> Option<Asset> {
    all().find(|asset| address.strip_prefix('/') == Some(&asset.path))
}

/// For each asset, whether it is there and whether it can be built.
pub(super) fn list() -> Value {
    let entry = |asset: Asset| {
        let is_there = asset.file().is_some_and(|file| file.is_file());
        let state = json!({ "present": is_there, "buildable": asset.checkout().is_some() });
        (asset.path, state)
    };
    all().map(entry).collect()
}

impl Asset {
    /// Where it is, or would be once built.
    pub fn file(&self) -> Option<PathBuf> {
        let built = || Some(self.checkout()?.join("target").join(&self.path));
        places::in_bundle(&self.bundled).or_else(built)
    }

    /// The checkout that builds it. The bundle's own file needs none.
    pub fn checkout(&self) -> Option<PathBuf> {
        let is_bundled = places::in_bundle(&self.bundled).is_some();
        places::checkout_with("crates/cli/web/package.json").filter(|_| !is_bundled)
    }

    /// Builds it, and reports each line of the build after `> `. The last line is `done` or `failed`.
    pub fn build(&self, checkout: PathBuf, mut report: impl Write) -> io::Result<()> {
        let (output, input) = io::pipe()?;
        let child = Command::new("cargo")
            .arg("xtask")
            .args(&self.task)
            .current_dir(checkout)
            .env("CARGO_TERM_COLOR", "never")
            .stdin(Stdio::null())
            .stdout(input.try_clone()?)
            .stderr(input)
            .spawn();
        let Ok(mut child) = child else {
            return report.write_all(b"> Building takes Rust, from https://rustup.rs\nfailed\n");
        };
        for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
            // The build is worth finishing even if the page has gone.
            let _ = report.write_all(&[b"> ", &line[..], b"\n"].concat());
        }
        let is_built = child.wait()?.success();
        writeln!(report, "{}", if is_built { "done" } else { "failed" })
    }
}
