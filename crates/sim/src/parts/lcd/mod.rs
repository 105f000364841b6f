//! A 16x2 LCD with a PCF8574 backpack.

mod hd44780;
pub mod looks;
mod memory;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

use crate::bench::Wires;
use crate::part::Part;
use crate::time::{MILLI, Nanos};
use hd44780::Hd44780;

const USUAL_ADDRESS: u8 = 0x27;
const FASTEST_HERTZ: u32 = 100_000;
const TOLERATED_HERTZ: u32 = 400_000;
/// How long a loose supply wire stays off.
const GLITCH: Nanos = 20 * MILLI;

const RS: u8 = 0x01;
const RW: u8 = 0x02;
const E: u8 = 0x04;
const BACKLIGHT: u8 = 0x08;
const DATA: u8 = 0xF0;
/// Every line is only pulled up, as at power-up.
const RELEASED: u8 = 0xFF;

pub struct LcdBackpack {
    address: u8,
    /// When its supply came on, or will; `None` while it is unplugged.
    powered_at: Option<Nanos>,
    /// The expander's outputs, which are all high at power-up.
    port: u8,
    controller: Hd44780,
    /// It has answered the transfer in progress.
    listening: bool,
    /// The next write is to stop after its first nibble, as if the chip were reset then.
    cut_after_nibble: bool,
    /// A PNP transistor switches the backlight, as on an LCM1602.
    is_lit_by_low: bool,
}

impl LcdBackpack {
    pub fn new() -> Self {
        Self {
            address: USUAL_ADDRESS,
            powered_at: Some(0),
            port: RELEASED,
            controller: Hd44780::powered_at(0),
            listening: false,
            cut_after_nibble: false,
            is_lit_by_low: false,
        }
    }

    fn is_powered(&self, wires: &Wires) -> bool {
        self.powered_at.is_some_and(|time| time <= wires.now())
    }

    fn is_lit(&self, wires: &Wires) -> bool {
        self.is_powered(wires) && (self.port & BACKLIGHT == 0) == self.is_lit_by_low
    }

    fn lose_power_until(&mut self, time: Option<Nanos>) {
        (self.powered_at, self.port, self.listening) = (time, RELEASED, false);
        self.controller = Hd44780::powered_at(time.unwrap_or(0));
    }

    /// All eight outputs change at once, so the set-up and hold times need a byte of their own.
    fn set_port(&mut self, port: u8, wires: &mut Wires) {
        let before = std::mem::replace(&mut self.port, port);
        let changed = before ^ port;
        check_control_lines(before, port, wires);
        if port & (RW | E) == RW | E && port & DATA != DATA {
            wires.violation("the LCD drives its data lines against the expander");
        }
        if before & changed & E == 0 {
            return;
        }
        if before & RW != 0 {
            return self.controller.read_strobe(before & RS != 0, wires.now());
        }
        if changed & DATA != 0 {
            wires.violation("the LCD's data changes as E falls");
        }
        self.controller
            .write_strobe(before & DATA, before & RS != 0, wires);
        self.listening &= !std::mem::take(&mut self.cut_after_nibble);
    }
}

/// RS and RW must be steady from before E rises until after it falls (HD44780U, bus timing).
fn check_control_lines(before: u8, port: u8, wires: &mut Wires) {
    let changed = (before ^ port) & (RS | RW);
    // LiquidCrystal_I2C and hd44780 both leave the released state in one go. That only ends a read.
    if changed == 0 || (before | port) & E == 0 || before == RELEASED || port == RELEASED {
        return;
    }
    if changed == RS && before & E == 0 {
        // The hd44780 library: "This violates the spec but seems to work".
        wires.warning(
            "the LCD's RS line changes just as its E line rises, which is too late for the \
             datasheet, though displays put up with it. The hd44780 library does this to save time",
        );
    } else {
        wires.violation("the LCD's RS or RW changes while E is high, or together with it");
    }
}

impl Part for LcdBackpack {
    fn name(&self) -> &'static str {
        "lcd"
    }

    fn view(&self, wires: &Wires) -> Value {
        json!({
            "rows": self.controller.rows(),
            "backlight": self.is_lit(wires),
            "address": self.is_powered(wires).then(|| format!("{:#04x}", self.address)),
        })
    }

    fn power_cycle(&mut self, wires: &mut Wires) {
        self.lose_power_until(self.powered_at.and(Some(wires.now())));
    }

    fn i2c_start(&mut self, address: u8, hertz: u32, wires: &mut Wires) -> bool {
        self.listening = self.is_powered(wires) && address == self.address;
        if self.listening && hertz > FASTEST_HERTZ {
            // The hd44780 library's timing is written for backpacks at 400 kHz.
            if hertz <= TOLERATED_HERTZ {
                wires.warning(
                    "the LCD's backpack is made for I2C at 100 kHz, and not every one keeps up \
                     with more. The usual cause is Wire.setClock(400000)",
                );
            } else {
                wires.violation(format!(
                    "the PCF8574 is clocked at {hertz} Hz, above its 100 kHz"
                ));
            }
        }
        self.listening
    }

    fn i2c_write(&mut self, byte: u8, wires: &mut Wires) -> bool {
        if self.listening {
            self.set_port(byte, wires);
        }
        self.listening
    }

    fn i2c_read(&mut self, wires: &mut Wires) -> u8 {
        if !self.listening {
            return 0xFF;
        }
        let mut lines = self.port;
        if self.port & (RW | E) == RW | E {
            lines &= self.controller.read(self.port & RS != 0, wires.now()) | !DATA;
        }
        // The base of the usual, NPN transistor holds the backlight's pin low, whatever was written.
        if !self.is_lit_by_low {
            lines &= !BACKLIGHT;
        }
        lines
    }

    fn faults(&self) -> &'static [&'static str] {
        &[
            "no-lcd",
            "lcd-address HEX",
            "lcd-glitch",
            "lcd-half-byte",
            "backlight-low",
        ]
    }

    fn fault(&mut self, words: &[&str], wires: &mut Wires) -> Result<bool, String> {
        match *words {
            ["no-lcd"] => self.lose_power_until(None),
            ["lcd-glitch"] => {
                self.lose_power_until(self.powered_at.and(Some(wires.now() + GLITCH)))
            }
            ["lcd-half-byte"] => self.cut_after_nibble = true,
            ["backlight-low"] => self.is_lit_by_low = true,
            ["lcd-address", hex] => {
                let address = u8::from_str_radix(hex.trim_start_matches("0x"), 16);
                let Ok(address @ (0x20..=0x27 | 0x38..=0x3F)) = address else {
                    return Err("a backpack is at 0x20 to 0x27, or 0x38 to 0x3f".into());
                };
                self.address = address;
                self.lose_power_until(Some(wires.now() + GLITCH));
            }
            ["mend"] => {
                (self.cut_after_nibble, self.is_lit_by_low) = (false, false);
                if self.powered_at.is_none() || self.address != USUAL_ADDRESS {
                    self.address = USUAL_ADDRESS;
                    self.lose_power_until(Some(wires.now() + GLITCH));
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn lcd(&self, _: &Wires) -> Option<Vec<String>> {
        Some(self.controller.rows())
    }
}
