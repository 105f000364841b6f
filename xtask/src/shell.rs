//! Runs other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};

/// The top folder of the checkout.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().expect("xtask is in a folder")
}

/// This program's file. Linux spoils the answer once cargo has replaced the file, so it is kept.
pub fn own_path() -> &'static Path {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| env::current_exe().unwrap_or_default());
    &PATH
}

/// A program that starts in the top folder.
pub fn command(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(root());
    // `cargo run` sets these for xtask. Build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    command
}

/// The host's cargo, with a subcommand that builds something.
pub fn cargo(subcommand: &str) -> Command {
    let mut cargo = command("cargo");
    cargo.arg(subcommand).args(locked());
    cargo
}

/// Where `cargo build` leaves a program of the workspace.
pub fn built_program(name: &str) -> PathBuf {
    let target = root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    target.join(format!("debug/{name}{}", env::consts::EXE_SUFFIX))
}

/// In CI a stale lock file is an error. Elsewhere cargo mends it.
pub fn locked() -> Option<&'static str> {
    env::var_os("CI").map(|_| "--locked")
}

/// Where a program is on the `PATH`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let file = format!("{name}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(&file))
        .find(|path| path.is_file())
}

pub trait Run {
    /// Runs to the end. Failure is an error that names the command.
    fn run(&mut self) -> Result<()>;

    /// As [`run`](Self::run), but silent, and returns what the program printed.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        ensure!(status.success(), "`{}` failed ({status})", spell(self));
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.output().with_context(|| cannot_start(self))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        let (spelled, complaint) = (spell(self), complaint.trim());
        ensure!(output.status.success(), "`{spelled}` failed: {complaint}");
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

fn spell(command: &Command) -> String {
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}

/// Runs an optimised build of an example, with the arguments that are added.
pub fn example(package: &str, name: &str) -> Command {
    let mut run = cargo("run");
    run.args(["--release", "--package", package, "--example", name, "--"]);
    run
}
