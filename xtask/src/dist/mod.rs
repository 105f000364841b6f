//! `cargo xtask dist`: the release bundle, for the system that it is made on.

mod check;
mod packages;

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use sha2::{Digest, Sha256};

use crate::files::{copy_folder, files_in, make_empty, write};
use crate::firmware::{self, Image};
use crate::shell::{Run, cargo, command, root};
use crate::{compat, licences, local_paths, site};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const CHECKSUMS: &str = "SHA256SUMS";
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// The kind of archive that the system opens with a double click.
const ARCHIVE: &str = if cfg!(windows) { "zip" } else { "tar.gz" };
/// Without this, a program for Windows needs Visual C++'s runtime to be installed.
const PROGRAM_FLAGS: &[&str] = match cfg!(windows) {
    true => &["-Ctarget-feature=+crt-static"],
    false => &[],
};

/// Each shell, and the name under which it looks for completions.
const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "boardbox.bash"),
    ("fish", "boardbox.fish"),
    ("powershell", "boardbox.ps1"),
    ("zsh", "_boardbox"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Then run `compat`, and try the bundle, `cargo install --git` and the packaged crates outside the checkout
    #[arg(long)]
    check: bool,
    /// Take the site and its images from this folder, which `cargo xtask site` made on any system.
    /// Only the program is then built, and only the bundle checked
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let name = format!("boardbox-{VERSION}-{OS}-{ARCH}");
    let dist = root().join("target/dist");
    // The packages take their licences and guides through links, which Git for Windows leaves out.
    let packages = args.site.is_none().then(packages::make).transpose()?;
    let site = args.site.map_or_else(build_site, Ok)?;
    require_whole(&site)?;
    make_empty(&dist)?;
    fill(&dist.join(&name), &site)?;
    local_paths::refuse_in(&dist.join(&name))?;

    let file = format!("{name}.{ARCHIVE}");
    let mut tar = command("tar");
    // macOS would add a `._` file beside each one.
    tar.current_dir(&dist).env("COPYFILE_DISABLE", "1");
    tar.args(["-a", "-cf", &file, &name]).run()?;
    fs::remove_dir_all(dist.join(&name))?;
    write(&dist.join(CHECKSUMS), checksums(&dist)?)?;
    let archive = dist.join(file);
    println!("{}: {} bytes", archive.display(), archive.metadata()?.len());
    if args.check {
        if packages.is_some() {
            compat::run()?;
        }
        check::run(&archive, &name, packages.as_deref())?;
    }
    Ok(())
}

fn build_site() -> Result<PathBuf> {
    firmware::build_all()?;
    site::build()
}

fn require_whole(site: &Path) -> Result<()> {
    let mut files = vec![site.join(site::ONE_FILE), site.join(licences::FILE)];
    for image in Image::all()? {
        let name = image.board.image_file(&image.machine);
        files.push(site.join("firmware").join(name));
    }
    for file in files {
        let remedy = "Make the site with `cargo xtask site`, from the same commit";
        ensure!(file.is_file(), "{} is missing. {remedy}", file.display());
    }
    Ok(())
}

fn fill(bundle: &Path, site: &Path) -> Result<()> {
    copy_folder(site, &bundle.join("site"))?;
    copy_folder(&site.join("firmware"), &bundle.join("firmware"))?;
    fs::copy(site.join(site::ONE_FILE), bundle.join(site::ONE_FILE))?;

    let program = bundle.join(program_name());
    let mut build = cargo("build");
    // With its own flags and folder, this build leaves that of `cargo run --release` alone.
    let target = root().join("target/bundled");
    build.env("CARGO_TARGET_DIR", &target);
    local_paths::hide(&mut build, PROGRAM_FLAGS)?;
    build.args(["--release", "--package", "boardbox"]).run()?;
    fs::copy(target.join("release").join(program_name()), &program)?;
    for (shell, file) in COMPLETIONS {
        let script = command(&program).args(["completions", shell]).read()?;
        write(&bundle.join("completions").join(file), script)?;
    }

    for folder in ["docs", "sketches"] {
        copy_folder(&root().join(folder), &bundle.join(folder))?;
    }
    for file in LICENCES.into_iter().chain(["README.md"]) {
        write(&bundle.join(file), fs::read(root().join(file))?)?;
    }
    let of_site = fs::read_to_string(site.join(licences::FILE))?;
    let notices = format!("{}\n\n{of_site}", licences::of_program()?);
    write(&bundle.join(licences::FILE), notices)?;
    write(&bundle.join(CHECKSUMS), checksums(bundle)?)
}

fn program_name() -> String {
    format!("boardbox{EXE_SUFFIX}")
}

/// Of every other file in a folder, as `sha256sum --check` reads them.
fn checksums(folder: &Path) -> Result<String> {
    let mut list = String::new();
    for file in files_in(folder)?.iter().filter(|file| *file != CHECKSUMS) {
        let sum = Sha256::digest(fs::read(folder.join(file))?);
        list += &format!("{sum:x}  {file}\n");
    }
    Ok(list)
}
