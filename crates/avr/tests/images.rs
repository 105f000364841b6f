//! Image files, and sketches on a circuit. The programs are written in opcodes, so that these
//! tests need only Rust. Those that need avr-gcc or simavr are in `emulator/tests/chip`.

use boardbox_avr::{Image, LARGEST_FILE};
use boardbox_boards::Mcu;
use boardbox_sim::{Simulation, circuits};
use ihex::Record;

/// The usual start-up code: `ldi r28; ldi r29; out SPH; out SPL`.
fn set_stack(ram_end_high: u16) -> [u16; 4] {
    let load_high = 0xE0D0 | ram_end_high >> 4 << 8 | ram_end_high & 0xF;
    [0xEFCF, load_high, 0xBFDE, 0xBFCD]
}

/// `sei`, and a jump on the spot.
const IDLE: [u16; 2] = [0x9478, 0xCFFF];
/// Switches the UART on at 1 Mbaud, and sends `A` whenever it can.
const FLOOD: [u16; 10] = [
    0xE008, 0x9300, 0x00C1, 0xE401, 0x9110, 0x00C0, 0xFD15, 0x9300, 0x00C6, 0xCFFA,
];

fn hex(pieces: &[(u16, &[u16])]) -> String {
    let mut records = Vec::new();
    for &(start, words) in pieces {
        for (offset, words) in (start..).step_by(16).zip(words.chunks(8)) {
            let value = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            records.push(Record::Data { offset, value });
        }
    }
    records.push(Record::EndOfFile);
    ihex::create_object_file_representation(&records).unwrap()
}

fn for_uno(code: &[u16]) -> String {
    hex(&[(0, &[&set_stack(0x08), code].concat())])
}

fn start(board: &str, text: &str) -> Result<Simulation, String> {
    let build = circuits::build("pixel-tictactoe", Some(board))?;
    boardbox_avr::start(build, &Image::from_hex(text)?).map_err(|error| error.to_string())
}

#[test]
fn a_hex_reads_the_same_however_it_was_saved() {
    let text = for_uno(&FLOOD);
    let clean = Image::from_hex(&text).unwrap();
    assert_eq!((clean.chip(), clean.len()), (Some(Mcu::Atmega328p), 28));
    for saved in [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \n\n"),
        text.trim_end().to_lowercase(),
        format!("\u{feff}{text}"),
    ] {
        assert_eq!(
            Image::parse(saved.as_bytes()).unwrap().bytes(),
            clean.bytes()
        );
    }
}

#[test]
fn a_bootloader_behind_the_sketch_is_left_out() {
    let sketch = [&set_stack(0x08)[..], &[0; 2], &IDLE].concat();
    let padded = [&sketch[..], &[0xFFFF; 0x3F00 - 8]].concat();
    for (sketch, start) in [(&sketch, 0x7800), (&sketch, 0x7E00), (&padded, 0x7E00)] {
        let image = Image::from_hex(&hex(&[(0, sketch), (start, &[0x2411; 256])]));
        assert_eq!(image.unwrap().len(), 16);
    }
}

#[test]
fn an_unfit_file_is_refused_with_its_cause() {
    let good = for_uno(&[0; 40]);
    let lines = Vec::from_iter(good.lines());
    for (board, text, cause) in [
        ("uno", String::new(), "empty"),
        ("uno", "void setup() {}".into(), "neither a .hex"),
        (
            "uno",
            good.replacen("CFEF", "CFEE", 1),
            "record 1 is damaged",
        ),
        ("uno", lines[..3].join("\n"), "end is missing"),
        ("uno", good.replace(lines[2], ""), "16 bytes are missing"),
        ("uno", hex(&[]), "no program"),
        (
            "uno",
            hex(&[(0x7E02, &IDLE)]),
            "no AVR program at address 0",
        ),
        (
            "uno",
            hex(&[(0, &[0x8000, 0x2000, 0x0101, 0])]),
            "another kind",
        ),
        ("uno", hex(&[(0, &set_stack(0x0A))]), "another AVR"),
        ("uno", hex(&[(0, &set_stack(0x21))]), "for an ATmega2560"),
        ("mega", good.clone(), "for an ATmega328P"),
        ("nano33iot", good.clone(), "has no AVR"),
        ("nano", for_uno(&[0; 15_500]), "room for 30720"),
        ("uno", " ".repeat(LARGEST_FILE + 1), "limit is 8 MiB"),
    ] {
        let refusal = start(board, &text).err().unwrap_or_default();
        assert!(refusal.contains(cause), "no `{cause}` in `{refusal}`");
    }
    let cut_short = Image::parse(b"\x7FELF\x01\x01\x01").err();
    assert!(cut_short.unwrap().contains("damaged ELF"));
}

#[test]
fn a_sketch_settles_after_a_still_second_or_some_seconds_of_talk() {
    for (code, millis) in [(&IDLE[..], 1000), (&FLOOD, 6000)] {
        let mut sketch = start("uno", &for_uno(code)).unwrap();
        sketch.settle().unwrap();
        assert_eq!(sketch.time_ms(), millis);
        assert_eq!(sketch.serial().is_empty(), code == IDLE);
        assert!(sketch.violations().is_empty() && sketch.warnings().is_empty());
    }
}

#[test]
fn a_crash_lasts_until_a_reset() {
    let mut sketch = start("uno", &for_uno(&[0; 100])).unwrap();
    for _ in 0..2 {
        let crash = sketch.settle().unwrap_err().to_string();
        assert!(crash.contains("no instruction at 0xd0"), "{crash}");
    }
    sketch.reset().unwrap();
    sketch.run_for(1000).unwrap();
}

#[test]
fn random_code_never_takes_the_emulator_down() {
    let mut random = fastrand::Rng::with_seed(1);
    for board in ["uno", "mega"] {
        let mut lasted = 0;
        for _ in 0..300 {
            // `ldi r16` and `sts`: any value into any register. And then any words at all.
            let mut code = vec![IDLE[0]];
            for _ in 0..random.usize(..40) {
                let load = 0xE000 | random.u16(..) & 0x0F0F;
                code.extend([load, 0x9300, random.u16(0x20..0x140)]);
            }
            match random.bool() {
                true => code.extend(IDLE),
                false => code.extend((0..200).map(|_| random.u16(..))),
            }
            let mut sketch = start(board, &hex(&[(0, &code)])).unwrap();
            lasted += u32::from(sketch.run_for(3_000_000).is_ok());
        }
        assert!((1..300).contains(&lasted), "{lasted} ran without an error");
    }
}
