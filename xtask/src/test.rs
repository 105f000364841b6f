//! `cargo xtask test`: every check and test, after setting up what they need.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;

use crate::emulate::{self, emulator_cargo};
use crate::exercises;
use crate::firmware::{self, Image};
use crate::page;
use crate::proof;
use crate::shell::{Run, cargo, command, own_path, root};
use crate::sketches;
use crate::system::{self, Package};
use crate::toolchain::Toolchain;
use crate::workflows;

struct Step {
    name: &'static str,
    packages: &'static [&'static [Package]],
    run: fn(&Args) -> Result<()>,
}

/// Why a step cannot run on this computer. It is no failure.
#[derive(Debug)]
pub struct Skipped(pub &'static str);

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "skipped: {}", self.0)
    }
}

const STEPS: &[Step] = &[
    Step {
        name: "format",
        packages: &[],
        run: |_| format(),
    },
    Step {
        name: "workflows",
        packages: &[],
        run: |_| workflows::check(),
    },
    Step {
        name: "clippy",
        packages: &[],
        run: |_| clippy(),
    },
    Step {
        name: "host",
        packages: &[],
        run: host_tests,
    },
    Step {
        name: "prove",
        packages: &[],
        run: |_| proof::run_if_changed(),
    },
    Step {
        name: "firmware",
        packages: &[firmware::PACKAGES],
        run: |_| firmware_checks(),
    },
    Step {
        name: "emulator",
        packages: &[firmware::PACKAGES, emulate::PACKAGES, UPLOAD_PACKAGES],
        run: |_| emulator_tests(),
    },
    Step {
        name: "page",
        packages: &[
            page::PACKAGES,
            firmware::PACKAGES,
            emulate::PACKAGES,
            UPLOAD_PACKAGES,
        ],
        run: |_| page::test(),
    },
    Step {
        name: "exercises",
        packages: &[firmware::PACKAGES, emulate::PACKAGES],
        run: |_| exercises::test(),
    },
];

/// For the tests that flash an emulated board.
const UPLOAD_PACKAGES: &[Package] = &[
    Package {
        debian: "avrdude",
        homebrew: "avrdude",
        is_installed: || system::has_program("avrdude"),
    },
    sketches::ARDUINO_CORE,
];

const STRICTLY: [&str; 4] = ["--all-targets", "--", "-D", "warnings"];

#[derive(clap::Args)]
pub struct Args {
    /// Run only these [default: all of them]
    #[arg(value_parser = PossibleValuesParser::new(STEPS.iter().map(|step| step.name)))]
    steps: Vec<String>,
    /// Also check against the published positions and counts in this folder
    #[arg(long, value_name = "DIR")]
    reference_data: Option<PathBuf>,
}

pub fn run(mut args: Args) -> Result<()> {
    if let Some(folder) = &mut args.reference_data {
        *folder = (folder.canonicalize())
            .with_context(|| format!("cannot open the folder {}", folder.display()))?;
    }
    let is_wanted = |step: &Step| args.steps.is_empty() || args.steps.contains(&step.name.into());
    let start = Instant::now();
    let wanted = || STEPS.iter().filter(|step| is_wanted(step));
    system::require(wanted().flat_map(|step| step.packages).copied().flatten())?;
    let wants = |name: &str| wanted().any(|step| step.name == name);
    let slow_builds = if wants("page") { "site" } else { "firmware" };
    let mut head_start = (wants("firmware").then(|| start_beside(slow_builds))).transpose()?;
    let mut summary = vec![summary_line("set-up", start, "ok")];

    let mut failures = 0;
    for step in STEPS {
        let began = Instant::now();
        let verdict = if is_wanted(step) {
            println!("\n== {}", step.name);
            if let Some(mut builder) = head_start.take_if(|_| step.name == "firmware") {
                builder.wait()?;
            }
            (step.run)(&args).map(|()| "ok".into())
        } else {
            Ok("not asked for".into())
        };
        let verdict = verdict.unwrap_or_else(|error| {
            if error.is::<Skipped>() {
                return error.to_string();
            }
            failures += 1;
            eprintln!("error: {error:#}");
            format!("FAILED: {error:#}")
        });
        summary.push(summary_line(step.name, began, &verdict));
    }
    summary.push(summary_line("in all", start, ""));
    println!("\n{}", summary.join("\n"));
    if args.reference_data.is_none() {
        println!("The tests named reference_data did not run: they need --reference-data DIR.");
    }
    ensure!(failures == 0, "{failures} of the steps failed");
    Ok(())
}

/// Building an image or the site keeps only one core busy, so it goes on beside the first steps.
/// It is silent: whatever it would say, the steps `firmware` and `page` say again.
fn start_beside(task: &str) -> Result<Child> {
    Toolchain::get()?;
    let mut xtask = command(own_path());
    xtask.arg(task).stdin(Stdio::null());
    Ok(xtask.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?)
}

fn summary_line(name: &str, began: Instant, verdict: &str) -> String {
    format!("{name:<10} {:>5} s  {verdict}", began.elapsed().as_secs())
}

fn format() -> Result<()> {
    let mut folders =
        Vec::from(["", "emulator", "fuzz", "xtask/esp-image"].map(|it| root().join(it)));
    folders.extend(Image::all()?.into_iter().map(|image| image.folder));
    // `--all` takes in board support, which the images have as path dependencies.
    folders.iter().try_for_each(|folder| {
        let mut cargo = command("cargo");
        (cargo.args(["fmt", "--all", "--check"]).current_dir(folder)).run()
    })
}

fn clippy() -> Result<()> {
    cargo("clippy").arg("--workspace").args(STRICTLY).run()?;
    let mut fuzz = cargo("clippy");
    fuzz.args([
        "--manifest-path",
        "fuzz/Cargo.toml",
        "--no-default-features",
    ]);
    fuzz.args(["--target-dir", "target"]).args(STRICTLY).run()
}

fn firmware_checks() -> Result<()> {
    let built = firmware::build_all_strictly();
    // `cargo clippy` would go through espflash's many libraries a second time.
    let mut clippy = firmware::esp_image_cargo("rustc");
    clippy.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver");
    built.and(clippy.args(["--", "-D", "warnings"]).run())
}

fn host_tests(args: &Args) -> Result<()> {
    let test = || {
        let mut test = cargo("test");
        test.args(["--workspace", "--no-fail-fast"]);
        test
    };
    test().run()?;
    args.reference_data
        .as_deref()
        .map_or(Ok(()), |folder: &Path| {
            (test().args(["--tests", "--", "--ignored", "reference_data"]))
                .env("BOARDBOX_REFERENCE_DATA", folder)
                .run()
        })
}

fn emulator_tests() -> Result<()> {
    // They use the images and the program. After the earlier steps, both are there.
    firmware::build_all()?;
    sketches::build_all()?;
    (cargo("test").args(["--workspace", "--no-run", "--quiet"])).run()?;
    emulator_cargo("test").arg("--no-fail-fast").run()?;
    emulator_cargo("clippy").args(STRICTLY).run()
}
