//! The notices of other people's libraries, which go with the program, the site and the one file.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::firmware::Image;
use crate::page;
use crate::shell::{Run, cargo, root};
use crate::toolchain::{Toolchain, cargo_home};

pub const FILE: &str = "THIRD-PARTY.txt";

const IN_PROGRAM: &str = "\
Other people's work in the program
";

const IN_SITE: &str = "\
Other people's work in the page, its simulator and the firmware images

The ESP32-C3 image starts with Espressif's ESP-IDF bootloader, under Apache-2.0:
https://github.com/espressif/esp-idf
The AVR images have routines from libgcc, under the GCC Runtime Library Exception,
and from avr-libc, under a BSD licence: https://github.com/avrdudes/avr-libc
MicroPython's package has no licence file. It is Copyright (c) 2013-2026 Damien P. George,
under the MIT licence, whose words are the same as the others' below. Its own file, with the
notices of the libraries in it, is https://github.com/micropython/micropython/blob/master/LICENSE";

const IN_BOTH: &str = "\
The touch machine's letters are drawn from Noto Sans, under the SIL Open Font License.
Rust's standard library is MIT OR Apache-2.0: https://github.com/rust-lang/rust

These libraries are built in unchanged. The source of each is on crates.io or, where
it says so, on npmjs.com. Their licence files follow the list.
";

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Library {
    name: String,
    version: String,
    licence: String,
    folder: PathBuf,
}

pub fn of_program() -> Result<String> {
    notices(
        IN_PROGRAM,
        crates(cargo("tree").args(["--package", "boardbox"]))?,
    )
}

/// For a site that has these images.
pub fn of_site(images: &[Image]) -> Result<String> {
    let mut libraries = crates(cargo("tree").args(["--package", "boardbox-wasm"]))?;
    for image in images {
        let mut tree = Toolchain::get()?.cargo("tree");
        tree.current_dir(&image.folder).env("RUSTC_BOOTSTRAP", "1");
        libraries.extend(crates(&mut tree)?);
    }
    libraries.extend(npm_packages()?);
    notices(IN_SITE, libraries)
}

fn notices(preface: &str, libraries: BTreeSet<Library>) -> Result<String> {
    let mut text = format!("{preface}\n{IN_BOTH}\n");
    // Most licence files are the same, word for word.
    let mut users_of = BTreeMap::<String, BTreeSet<String>>::new();
    for library in libraries {
        text += &format!(
            "{} {}: {}\n",
            library.name, library.version, library.licence
        );
        for entry in fs::read_dir(library.folder)? {
            let path = entry?.path();
            if is_notice(&path) {
                let notice = String::from_utf8_lossy(&fs::read(path)?).replace('\r', "");
                let users = users_of.entry(notice.trim().into()).or_default();
                users.insert(library.name.clone());
            }
        }
    }
    text += &format!("\n======== Noto Sans ========\n\n{}", font_licence()?);
    for (notice, users) in users_of {
        let users = Vec::from_iter(users).join(", ");
        text += &format!("\n======== {users} ========\n\n{notice}\n");
    }
    Ok(text)
}

/// The font's crate is not linked in, but a build script copies letters out of it.
fn font_licence() -> Result<String> {
    let id = cargo("pkgid").arg("notosans").read()?;
    let version = id.trim().rsplit('@').next().unwrap_or_default();
    let file = source_folder("notosans", version)?.join("fonts/LICENSE_OFL.txt");
    Ok(fs::read_to_string(file)?.replace('\r', ""))
}

/// Those that a `cargo tree` finds linked in.
fn crates(tree: &mut Command) -> Result<BTreeSet<Library>> {
    tree.args(["--edges", "normal,no-proc-macro", "--prefix", "none"]);
    let list = tree.args(["--format", "{p}|{l}"]).read()?;
    // Our own crates have their folder after the version.
    let ours = root().to_string_lossy();
    let mut libraries = BTreeSet::new();
    for line in list.lines().filter(|line| !line.contains(ours.as_ref())) {
        if let Some((package, licence)) = line.trim_end_matches(" (*)").split_once('|')
            && let Some((name, version)) = package.split_once(" v")
        {
            libraries.insert(Library {
                name: name.into(),
                version: version.into(),
                licence: licence.into(),
                folder: source_folder(name, version)?,
            });
        }
    }
    Ok(libraries)
}

/// The `dependencies` of the page's `package.json`, and theirs.
fn npm_packages() -> Result<Vec<Library>> {
    let list = page::npm()?.args(["query", ":root .prod"]).read()?;
    let packages: Vec<serde_json::Value> = serde_json::from_str(&list)?;
    let library = |package: &serde_json::Value| {
        let field = |key: &str| {
            package[key]
                .as_str()
                .with_context(|| format!("{} has no {key}", package["name"]))
        };
        Ok(Library {
            name: format!("{} (npm)", field("name")?),
            version: field("version")?.into(),
            licence: field("license")?.into(),
            folder: field("path")?.into(),
        })
    };
    packages.iter().map(library).collect()
}

/// Where cargo has unpacked a crate.
fn source_folder(name: &str, version: &str) -> Result<PathBuf> {
    let registries = fs::read_dir(cargo_home().unwrap_or_default().join("registry/src"))?;
    (registries.flatten())
        .map(|registry| registry.path().join(format!("{name}-{version}")))
        .find(|folder| folder.is_dir())
        .with_context(|| format!("cannot find the source of {name} {version}"))
}

fn is_notice(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let starts = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE"];
    path.is_file() && (starts.iter()).any(|start| name.to_uppercase().starts_with(start))
}
