//! What a part model is: something that watches and drives wires.

use std::any::Any;

use boardbox_drivers::Pin;
use serde_json::Value;

use crate::wires::{Drive, Wires};
use crate::wiring::Wiring;

/// Something that a person does to a machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// Pushes or lets go of a button or key, named in lower case: `next`, `5`, `a`, `*`.
    Button {
        name: String,
        down: bool,
    },
    Switch {
        name: String,
        on: bool,
    },
    /// Puts a finger on this pixel of the screen, or lifts it.
    Finger(Option<(u16, u16)>),
    /// Slides the robot's carriage to this column, from 0.
    Slide(u8),
    /// Puts the robot's rack right by hand: a disc in each of these columns, from 0, and the rest in the magazine.
    Arrange(Vec<u8>),
}

/// A model of a real part. It implements the methods for the wires that it has.
pub trait Part: Any {
    /// Its key in the machine's view.
    fn name(&self) -> &'static str;

    /// What a person would see of it, for the page and for `expect part`.
    fn view(&self, wires: &Wires) -> Value;

    /// Power was cut and came back. What is mechanical stays as it was, and so do faults.
    fn power_cycle(&mut self, wires: &mut Wires);

    /// Time has passed. Called about once a millisecond, and before anyone looks.
    fn advance(&mut self, _wires: &mut Wires) {}

    /// Whether a motor is turning or something is falling, so that a person would wait for it.
    fn is_moving(&self, _wires: &Wires) -> bool {
        false
    }

    /// The optional component with this id has been added to the circuit, or taken off.
    fn refit(&mut self, _id: &str, _wired: Wiring, _wires: &mut Wires) {}

    /// The pins that it watches or drives.
    fn pins(&self) -> Vec<Pin> {
        Vec::new()
    }

    /// The chip changed at least one of those pins.
    fn pins_changed(&mut self, _wires: &mut Wires) {}

    /// What the part does to one of those pins.
    fn drives(&self, _pin: Pin, _wires: &Wires) -> Drive {
        Drive::Float
    }

    /// An I2C START with an address. True if the part answers.
    fn i2c_start(&mut self, _address: u8, _hertz: u32, _wires: &mut Wires) -> bool {
        false
    }

    /// A byte for a part that answered. True if it acknowledges.
    fn i2c_write(&mut self, _byte: u8, _wires: &mut Wires) -> bool {
        false
    }

    /// A byte from a part that answered.
    fn i2c_read(&mut self, _wires: &mut Wires) -> u8 {
        0xFF
    }

    fn i2c_stop(&mut self, _wires: &mut Wires) {}

    /// Bytes from the chip's SPI controller, which have just gone out.
    fn spi_write(&mut self, _transfer: &SpiTransfer, _wires: &mut Wires) {}

    /// A person is typing this on the console.
    fn typed(&mut self, _bytes: &[u8]) {}

    /// The machine printed this line.
    fn printed(&mut self, _line: &str, _wires: &mut Wires) {}

    /// True if the input is for this part.
    fn input(&mut self, _input: &Input, _wires: &mut Wires) -> Result<bool, String> {
        Ok(false)
    }

    /// How to write this part's faults, such as `push STEPS`.
    fn faults(&self) -> &'static [&'static str] {
        &[]
    }

    /// Starts a fault, given in lower case. True if it is this part's.
    /// `["mend"]` goes to every part, and ends all its faults.
    fn fault(&mut self, _words: &[&str], _wires: &mut Wires) -> Result<bool, String> {
        Ok(false)
    }

    /// The playing area's rows from the top, in `x`, `o` and `.`, if this part shows it.
    fn cells(&self, _wires: &Wires) -> Option<Vec<String>> {
        None
    }

    /// The rows of text, if this part is an LCD.
    fn lcd(&self, _wires: &Wires) -> Option<Vec<String>> {
        None
    }

    /// What has changed since the last call, if this part is a screen. At first that is all of it.
    fn take_changed_pixels(&mut self) -> Option<Patch> {
        None
    }
}

/// A rectangle of a screen as an eye sees it.
pub struct Patch {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    /// RGB565, row by row.
    pub pixels: Vec<u16>,
}

pub struct SpiTransfer<'bytes> {
    pub clock: Pin,
    pub data: Pin,
    pub hertz: u32,
    /// Clock polarity and phase, 0 to 3.
    pub mode: u8,
    pub bytes: &'bytes [u8],
}
