//! Lists the files of the page and renders the guides, so that the program carries them.

mod guides;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use guides::File;

fn main() -> io::Result<()> {
    // `docs` is a link, which brings the guides into a package. Git for Windows checks out no links.
    let docs = if Path::new("docs").is_dir() {
        "docs"
    } else {
        "../../docs"
    };
    println!("cargo::rerun-if-changed=web/page\ncargo::rerun-if-changed={docs}");
    let docs = read_folder(Path::new(docs), "")?;
    for (_, page) in docs.iter().filter(|(file, _)| file.ends_with(".md")) {
        watch_excerpts(&String::from_utf8_lossy(page));
    }
    let guides = guides::render(docs, &[]);
    let guides =
        (guides.into_iter()).map(|(address, contents)| (format!("guides/{address}"), contents));

    let output = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    let mut entries = String::new();
    let page = read_folder(Path::new("web/page"), "")?;
    for (number, (address, contents)) in page.into_iter().chain(guides).enumerate() {
        fs::write(output.join(number.to_string()), contents)?;
        entries += &format!(r#"("/{address}", include_bytes!("{number}")),"#);
    }
    fs::write(output.join("page.rs"), format!("&[{entries}]"))
}

/// Has a page built again when the code that it quotes changes.
fn watch_excerpts(markdown: &str) {
    for excerpt in guides::excerpts::all_in(markdown) {
        if let Some(file) = excerpt.file() {
            println!("cargo::rerun-if-changed={}", file.display());
        }
        // Whoever renames a function must still be able to build.
        if let Err(cause) = excerpt.read() {
            println!("cargo::warning={cause}");
        }
    }
}

/// Every file under a folder, in order. Their addresses start with `prefix`.
fn read_folder(folder: &Path, prefix: &str) -> io::Result<Vec<File>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let address = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            files.extend(read_folder(&entry.path(), &format!("{address}/"))?);
        } else {
            files.push((address, fs::read(entry.path())?));
        }
    }
    files.sort();
    Ok(files)
}
