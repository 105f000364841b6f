//! Whatever runs the firmware: the PC build, or an emulator with a real image.

use boardbox_machines::Activity;

use crate::time::Nanos;

/// A chip holds a [`SharedBench`](crate::bench::SharedBench), keeps the bench's
/// time up to date, and meets the world through it alone.
pub trait Chip {
    /// Starts the firmware afresh, with its microsecond counter at about `clock_micros`.
    /// The bench has already let go of the pins.
    fn reset(&mut self, clock_micros: u32) -> Result<(), String>;

    /// Runs until the bench's time is at least `time`. An error says how the chip crashed.
    fn run_until(&mut self, time: Nanos) -> Result<(), String>;

    /// Whether it runs somebody else's program, which never says what it is doing.
    fn runs_a_sketch(&self) -> bool {
        false
    }

    /// What the machine last said it was doing; `None` before its first poll.
    fn activity(&self) -> Option<Activity>;

    /// Starts a fault of the chip itself. True if it knows the fault.
    fn fault(&mut self, _words: &[&str]) -> Result<bool, String> {
        Ok(false)
    }

    /// The firmware's microsecond counter, to a few milliseconds, where the chip can tell.
    fn clock_micros(&self) -> Option<u32> {
        None
    }

    /// The chip's own address for the first byte of the bench's memory. An EEPROM counts from 0.
    fn storage_address(&self) -> usize {
        0
    }

    /// The deepest stack so far, in bytes, where the chip can tell.
    fn deepest_stack(&self) -> Option<usize> {
        None
    }
}

/// Reads the byte in which an image keeps its activity.
pub fn activity_from(byte: u8) -> Option<Activity> {
    [Activity::Waiting, Activity::Working, Activity::Thinking]
        .into_iter()
        .find(|&activity| activity as u8 == byte)
}
