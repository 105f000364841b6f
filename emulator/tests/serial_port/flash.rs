use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use boardbox_avr::Core;
use boardbox_boards::ImageFormat;
use boardbox_emulator::{Image, with_bootloader};
use boardbox_sim::bench::Bench;
use boardbox_sim::circuit::Build;
use boardbox_sim::circuits;

use crate::board::WiredBoard;
use crate::boardbox;

const OPTIBOOT: Loader = ("uno", "optiboot/optiboot_atmega328.hex", 115_200);
const OLD: Loader = ("nano", "atmega/ATmegaBOOT_168_atmega328.hex", 57_600);
const MEGA: Loader = ("mega", "stk500v2/stk500boot_v2_mega2560.hex", 115_200);
const PIXEL: &str = "pixel-tictactoe";

/// A board, one of Arduino's bootloaders for it, and that one's speed.
type Loader = (&'static str, &'static str, u32);

#[test]
fn avrdude_flashes_an_uno_through_optiboot() {
    Desk::new("connect4-robot", OPTIBOOT).assert_flashes(&[]);
}

#[test]
fn avrdude_flashes_a_mega_through_its_bootloader() {
    Desk::new("othello-matrix", MEGA).assert_flashes(&[]);
}

#[test]
fn the_old_bootloader_is_found_at_the_second_speed() {
    let said = Desk::new(PIXEL, OLD).assert_flashes(&["--board", "nano"]);
    assert!(said.contains("Trying 57600"), "{said}");
}

#[test]
fn a_328pb_takes_the_image_even_from_a_file_with_a_byte_order_mark() {
    let mut desk = Desk::new(PIXEL, OPTIBOOT);
    // Optiboot answers with the signature that it was built for: `ldi r24, 0x0F` is its last byte.
    let flash = desk.wired.chip.core().flash();
    let places = (0..flash.len())
        .step_by(2)
        .filter(|&it| flash[it..].starts_with(&[0x8F, 0xE0]));
    let [place] = places.collect::<Vec<_>>()[..] else {
        panic!("this Optiboot is built differently");
    };
    desk.wired.chip.load(place, &[0x86, 0xE1]).unwrap();
    let text = fs::read_to_string(&desk.image).unwrap();
    desk.image = scratch("marked.hex", format!("\u{FEFF}{text}"));
    let said = desk.assert_flashes(&[]);
    assert!(said.contains("The chip is an atmega328pb"), "{said}");
}

#[test]
fn a_mega_that_was_taken_for_an_uno_is_named_after_one_try_at_each_speed() {
    let mut desk = Desk::new(PIXEL, MEGA);
    desk.image = flashable(circuits::build(PIXEL, Some("uno")).unwrap());
    let (success, said) = desk.flash(&[], usize::MAX);
    assert!(!success && said.contains("add --board mega"), "{said}");
    assert!(
        !said.contains("attempt 10 of 10: not in sync: resp=0x00"),
        "{said}"
    );
}

#[test]
fn a_board_that_is_unplugged_during_the_upload_is_missed() {
    let (success, said) = Desk::new(PIXEL, OPTIBOOT).flash(&[], 40);
    assert!(
        !success && said.contains("went away during the upload"),
        "{said}"
    );
}

#[test]
fn each_real_image_is_refused_with_a_piece_missing() {
    for build in circuits::builds() {
        let file = fs::read(flashable(build)).unwrap();
        let lines: Vec<_> = file.split_inclusive(|&byte| byte == b'\n').collect();
        let without =
            |lost: Range<usize>| [&lines[..lost.start], &lines[lost.end..]].concat().concat();
        let count = lines.len();
        let damaged = match build.board.chip.image_format() {
            // The last line only marks the end.
            ImageFormat::IntelHex => [
                0..1,
                2..count / 2,
                count / 2..count / 2 + 1,
                count - 2..count - 1,
            ]
            .map(without)
            .to_vec(),
            ImageFormat::Binary => vec![file[..file.len() / 2].to_vec()],
            ImageFormat::EspMerged => [0x9000, file.len() / 2, file.len() - 1]
                .map(|end| file[..end].to_vec())
                .to_vec(),
        };
        for (index, bytes) in damaged.into_iter().enumerate() {
            let mut flash = boardbox();
            flash.args(["flash", build.circuit.machine, "--dry-run", "--image"]);
            let output = flash.arg(scratch("damaged", bytes)).output().unwrap();
            let said = String::from_utf8_lossy(&output.stderr);
            let is_refused = !output.status.success() && said.contains("it is damaged");
            assert!(is_refused, "{build:?}, case {index}: {said}");
        }
    }
}

#[test]
fn each_real_image_is_taken_for_its_own_board_and_no_other() {
    for made_for in circuits::builds() {
        for build in circuits::builds() {
            let (machine, board) = (build.circuit.machine, build.board);
            let mut flash = boardbox();
            flash.args([
                "flash",
                machine,
                "--board",
                board.id,
                "--dry-run",
                "--image",
            ]);
            let output = flash.arg(flashable(made_for)).output().unwrap();
            let complaint = String::from_utf8_lossy(&output.stderr);
            let as_it_should = match made_for.image_name() == build.image_name() {
                true => output.status.success(),
                false => !output.status.success() && complaint.contains("was made for"),
            };
            assert!(
                as_it_should,
                "{made_for:?} on {machine}, {board}: {complaint}"
            );
        }
    }
}

fn flashable(build: &Build) -> PathBuf {
    Image::path(build).with_file_name(build.image_file())
}

fn scratch(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, contents).unwrap();
    path
}

/// A bare board with only its bootloader, and the image to put on it.
struct Desk {
    build: &'static Build,
    wired: WiredBoard,
    image: PathBuf,
}

impl Desk {
    fn new(machine: &str, (board, file, baud): Loader) -> Self {
        let build = circuits::build(machine, Some(board)).unwrap();
        let bare = Bench::new(build.wiring(), baud, Vec::new());
        Self {
            build,
            wired: WiredBoard::new(bare, |bench| with_bootloader(file, bench).unwrap()),
            image: flashable(build),
        }
    }

    /// Whether `boardbox flash` succeeds, and what it says. The cable is pulled after so many requests.
    fn flash(&mut self, options: &[&str], mut requests: usize) -> (bool, String) {
        let (wired, machine) = (&mut self.wired, self.build.circuit.machine);
        let mut flash = boardbox();
        flash.args(["flash", machine, "--port", &wired.port_name, "--image"]);
        flash.arg(&self.image).args(options).stdout(Stdio::piped());
        let mut flash = flash.stderr(Stdio::piped()).spawn().unwrap();
        let mut baud = 0;
        while requests > 0 && flash.try_wait().unwrap().is_none() {
            let request = wired.take_input().unwrap_or_default();
            if request.is_empty() {
                // The chip's time stands still, so that it does not give up on a busy computer.
                thread::sleep(Duration::from_millis(1));
                continue;
            }
            // A pseudo-terminal has no DTR. This is the reset that avrdude would cause, and wait
            // after, when it starts at a new speed or has told the bootloader to leave.
            if mem::replace(&mut baud, wired.far_baud()) != baud {
                wired.reset();
                (0..500).for_each(|_| _ = wired.tick());
            }
            wired.type_bytes(&request);
            while wired.tick() | wired.tick() {}
            if request == b"Q " {
                baud = 0;
            }
            requests -= 1;
        }
        if requests == 0 {
            wired.unplug();
        }
        let start = Instant::now();
        while flash.try_wait().unwrap().is_none() {
            assert!(start.elapsed().as_secs() < 60, "it hangs");
            thread::sleep(Duration::from_millis(10));
        }
        let output = flash.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        (output.status.success(), said.into())
    }

    /// The flash must then equal the image, and the machine must start.
    fn assert_flashes(&mut self, options: &[&str]) -> String {
        let (success, said) = self.flash(options, usize::MAX);
        assert!(
            success && said.contains("bytes of flash verified"),
            "{said}"
        );
        let wired = &mut self.wired;
        for segment in Image::read(&Image::path(self.build)).unwrap().segments {
            let written = &wired.chip.core().flash()[segment.load_address as usize..];
            assert!(written.starts_with(&segment.bytes));
        }
        wired.said.clear();
        (0..2500).for_each(|_| _ = wired.tick());
        let greeting = String::from_utf8_lossy(&wired.said);
        assert!(
            greeting.contains(self.build.circuit.machine),
            "it does not start"
        );
        said
    }
}
