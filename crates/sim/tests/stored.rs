//! What a release stored must open, whole, in every later release. This is the quick check,
//! on the PC build; the emulator's tests have samples that the real images wrote.
//!
//! Each `MACHINE-BOARD.hex` in `tests/stored/` is a memory as a release left it: an offset
//! and bytes on each line, and 0xFF elsewhere. Never change one. The script beside it says
//! what the memory holds.

use std::fs;
use std::path::Path;

use boardbox_sim::{Script, Simulation};

const RELEASED: [(&str, &str); 7] = [
    ("connect4-robot", "uno"),
    ("connect4-robot", "mega"),
    ("keypad-tictactoe", "tiva"),
    ("othello-matrix", "mega"),
    ("pixel-tictactoe", "uno"),
    ("pixel-tictactoe", "nano33iot"),
    ("touch-tictactoe", "esp32c3"),
];

#[test]
fn format_1_opens_on_every_released_board() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1");
    for (machine, board) in RELEASED {
        let sample = folder.join(format!("{machine}-{board}.hex"));
        let mut simulation = Simulation::new(machine, Some(board)).unwrap();
        simulation.fault("storage blank").unwrap();
        for line in fs::read_to_string(&sample).unwrap().lines() {
            let (offset, bytes) = line.split_once(": ").unwrap();
            let offset = usize::from_str_radix(offset, 16).unwrap();
            for (address, byte) in (offset..).zip(bytes.split(' ')) {
                simulation.bench().memory.bytes_mut()[address] =
                    u8::from_str_radix(byte, 16).unwrap();
            }
        }
        let script = Script::open(Some(&folder.join(format!("{machine}.txt")))).unwrap();
        assert_eq!(
            script.run_strictly(&mut simulation),
            Ok(()),
            "{}",
            sample.display()
        );
    }
}
