//! `cargo xtask site`: the workbench as a folder that any web host can serve, and as one file.

// The program's build script renders the guides too.
#[path = "../../../crates/cli/build/guides.rs"]
mod guides;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::files::{copy_folder, files_in, make_empty, write};
use crate::firmware::{self, Image};
use crate::shell::{Run, root};
use crate::toolchain::Toolchain;
use crate::{libraries, licences, local_paths, page};

/// For the page and the simulator together, compressed.
const BUDGET: usize = 1_500_000;
pub const ONE_FILE: &str = "boardbox.html";
/// Small enough for an e-mail or a school's learning platform.
const ONE_FILE_BUDGET: u64 = 8_000_000;
const WASM: &str = "wasm32-unknown-unknown";

#[derive(clap::Args)]
pub struct Args {
    /// Build no images, and offer only those already in target/firmware
    #[arg(long)]
    no_firmware: bool,
}

pub fn run(args: Args) -> Result<()> {
    if !args.no_firmware {
        firmware::build_all()?;
    }
    build().map(drop)
}

/// Makes the site afresh, with the images that are in `target/firmware`, and returns its folder.
pub fn build() -> Result<PathBuf> {
    let simulator = build_simulator()?;
    let site = root().join("target/site");
    make_empty(&site)?;
    copy_folder(&root().join("crates/cli/web/page"), &site)?;
    let mut minify = page::npm_script("minify")?;
    minify.args(["--silent", "--"]).arg(&site).run()?;
    fs::copy(simulator, site.join("simulator.wasm"))?;
    let size = compressed_size(&site)?;
    ensure!(
        size <= BUDGET,
        "the page and its simulator take {size} bytes compressed; the budget is {BUDGET}"
    );

    copy_folder(&libraries::build()?, &site.join("lib"))?;
    let mut built = Image::all()?;
    built.retain(|image| image.flashable().exists());
    let images = copy_images(&built, &site.join("firmware"))?;
    let notices = licences::of_site(&built)?;
    let docs = root().join("docs");
    let read = |file: String| Ok((file.clone(), fs::read(docs.join(file))?));
    let mut docs: Vec<_> = files_in(&docs)?
        .into_iter()
        .map(read)
        .collect::<Result<_>>()?;
    docs.push(("licences.md".into(), licences_page(&notices)?.into()));
    for (address, contents) in guides::render(docs, &images) {
        write(&site.join("guides").join(address), contents)?;
    }
    let contents = format!("export const site = {{ images: {images:?} }};\n");
    fs::write(site.join("js/site.js"), contents)?;
    println!(
        "{}: simulator {size} of {BUDGET} bytes compressed, {} images",
        site.display(),
        images.len()
    );
    pack_into_one_file(&site)?;
    write(&site.join(licences::FILE), notices)?;
    Ok(site)
}

/// As a guide, the licences go wherever the one file goes.
fn licences_page(notices: &str) -> Result<String> {
    let ours = fs::read_to_string(root().join("LICENSE-MIT"))?;
    let fence = "~".repeat(200);
    Ok(format!(
        "# Licences\n\nboardbox is under the MIT licence or Apache-2.0, as you choose.\n\n\
         {fence}\n{ours}\n{fence}\n\n## Other people's work\n\n{fence}\n{notices}\n{fence}\n"
    ))
}

fn pack_into_one_file(site: &Path) -> Result<()> {
    let file = site.join(ONE_FILE);
    let mut pack = page::npm_script("one-file")?;
    pack.args(["--silent", "--"]).args([site, &file]).run()?;
    let size = file.metadata()?.len();
    if size > ONE_FILE_BUDGET {
        fs::remove_file(&file)?;
        bail!("{ONE_FILE} takes {size} bytes; the budget is {ONE_FILE_BUDGET}");
    }
    println!("{}: {size} of {ONE_FILE_BUDGET} bytes", file.display());
    Ok(())
}

pub fn build_simulator() -> Result<PathBuf> {
    let mut cargo = Toolchain::get()?.cargo("build");
    // The solver is faster with vector instructions, which every browser since 2023 has.
    local_paths::hide(&mut cargo, &["-Ctarget-feature=+simd128"])?;
    cargo.args(["--package", "boardbox-wasm", "--profile", "wasm"]);
    cargo.args(["--target", WASM]).run()?;
    let folder = Toolchain::target_folder().join(WASM);
    Ok(folder.join("wasm/boardbox_wasm.wasm"))
}

/// Each file on its own, as a web host's gzip would have it.
fn compressed_size(folder: &Path) -> Result<usize> {
    let size = |file: String| {
        let bytes = fs::read(folder.join(file))?;
        Ok(miniz_oxide::deflate::compress_to_vec(&bytes, 6).len())
    };
    files_in(folder)?.into_iter().map(size).sum()
}

fn copy_images(images: &[Image], folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for image in images {
        let name = image.board.image_file(&image.machine);
        write(&folder.join(&name), fs::read(image.flashable())?)?;
        names.push(name);
    }
    Ok(names)
}
