//! `boardbox sim`: serves the workbench page, and runs a machine for each of its tabs.

mod assets;
mod http;
mod server;
mod watched;

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::{env, thread};

use anyhow::Context;
use boardbox_sim::circuits;

use crate::arguments::UsageError;
use crate::image_file;
use watched::Watched;

const DEFAULT_PORT: u16 = 7474;

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Go straight to this machine
    machine: Option<String>,
    /// The board [default: the machine's first; with an image, its first with that chip]
    #[arg(long, requires = "machine")]
    board: Option<String>,
    /// Run this .hex or .elf for an Uno, Nano or Mega, and load it again whenever it changes
    #[arg(long, value_name = "FILE", requires = "machine")]
    image: Option<PathBuf>,
    /// The port to serve on; 0 takes any free one [default: 7474, or a free one if that is busy]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (fragment, watched) = match &args.machine {
        Some(machine) => destination(machine, &args)?,
        None => (String::new(), None),
    };
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match args.port {
        Some(port) => listen(port).with_context(|| {
            format!("cannot serve on port {port}; leave out --port to take a free one")
        })?,
        None => (listen(DEFAULT_PORT).or_else(|_| listen(0))).context("cannot open a port")?,
    };
    let port = listener.local_addr()?.port();
    let url = format!("http://127.0.0.1:{port}/{fragment}");
    writeln!(io::stdout(), "{url}")?;
    if io::stderr().is_terminal() {
        eprintln!("The workbench is running at that address. Ctrl-C stops it.");
    }
    if !args.no_open {
        open_in_browser(&url);
    }
    server::serve(&listener, port, watched)
}

/// The end of the address that leads to this machine, and the file that it is to run.
fn destination(machine: &str, args: &Args) -> anyhow::Result<(String, Option<Watched>)> {
    let board = args.board.as_deref();
    let mut build = circuits::build(machine, board).map_err(UsageError)?;
    let mut watched = None;
    if let Some(path) = &args.image {
        let (_, simulation) = image_file::start(path, build.circuit, board)?;
        build = simulation.build();
        watched = Some(Watched::new(path.clone(), build)?);
    }
    let mut fragment = format!("#machine={}", build.circuit.machine);
    if board.is_some() || watched.is_some() {
        fragment += &format!("&board={}", build.board.id);
    }
    if watched.is_some() {
        fragment += "&view=inside";
    }
    Ok((fragment, watched))
}

/// Where there is no browser, the printed address is all that anyone needs.
fn open_in_browser(url: &str) {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let (program, arguments): (_, &[_]) = if cfg!(windows) {
        ("rundll32", &["url.dll,FileProtocolHandler"])
    } else if cfg!(target_os = "macos") {
        ("open", &[])
    } else if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") {
        ("xdg-open", &[])
    } else {
        // `xdg-open` would start a text browser in this terminal.
        return;
    };
    let mut opener = Command::new(program);
    opener.args(arguments).arg(url).stdin(Stdio::null());
    opener.stdout(Stdio::null()).stderr(Stdio::null());
    thread::spawn(move || opener.status());
}
