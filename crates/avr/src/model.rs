//! How the two chips differ, from their datasheets and the boards' pinouts.
//!
//! Pins go by their Arduino numbers. A list ends early where the board brings out no more.

use boardbox_boards::Mcu;

use crate::peripherals::Source::{self, *};
use crate::peripherals::timer::{CAPTURE, COMPARE_A, COMPARE_B, COMPARE_C, OVERFLOW};
use crate::peripherals::uart::{EMPTY, RECEIVED, SENT};

pub struct Model {
    pub chip: Mcu,
    pub flash_size: usize,
    pub ram_start: u16,
    pub ram_end: u16,
    /// The port and bit of each pin, from D0 on.
    pub(crate) pins: &'static str,
    pub(crate) timers: &'static [TimerPins],
    pub(crate) uarts: usize,
    /// INT0, INT1 and so on.
    pub(crate) interrupt_pins: &'static [u8],
    /// The three groups of pin-change interrupts, each from its bit 0.
    pub(crate) pin_change_pins: [&'static [u8]; 3],
    pub(crate) analog_pins: &'static [u8],
    /// AIN0 and AIN1.
    pub(crate) comparator_pins: [Option<u8>; 2],
    pub(crate) spi: SpiPins,
    /// What each vector stands for, from vector 1 on. The first is the most urgent.
    pub(crate) vectors: &'static [Source],
}

pub(crate) struct TimerPins {
    /// Outputs A, B and C.
    pub outputs: &'static [u8],
    pub capture: Option<u8>,
    pub clock: Option<u8>,
}

pub(crate) struct SpiPins {
    pub select: u8,
    pub clock: u8,
    pub data_out: u8,
    pub data_in: u8,
}

impl Model {
    pub fn of(chip: Mcu) -> Option<&'static Self> {
        [&ATMEGA328P, &ATMEGA2560]
            .into_iter()
            .find(|model| model.chip == chip)
    }

    /// The ATmega2560 has more of everything, and return addresses of three bytes.
    pub fn is_mega(&self) -> bool {
        self.chip == Mcu::Atmega2560
    }
}

const fn timer(outputs: &'static [u8], capture: Option<u8>, clock: Option<u8>) -> TimerPins {
    TimerPins {
        outputs,
        capture,
        clock,
    }
}

#[rustfmt::skip]
static ATMEGA328P: Model = Model {
    chip: Mcu::Atmega328p,
    flash_size: 32 << 10,
    ram_start: 0x100,
    ram_end: Mcu::Atmega328p.avr().unwrap().ram_end,
    pins: "D0 D1 D2 D3 D4 D5 D6 D7 B0 B1 B2 B3 B4 B5 C0 C1 C2 C3 C4 C5",
    timers: &[
        timer(&[6, 5], None, Some(4)),
        timer(&[9, 10], Some(8), Some(5)),
        timer(&[11, 3], None, None),
    ],
    uarts: 1,
    interrupt_pins: &[2, 3],
    pin_change_pins: [&[8, 9, 10, 11, 12, 13], &[14, 15, 16, 17, 18, 19], &[0, 1, 2, 3, 4, 5, 6, 7]],
    analog_pins: &[14, 15, 16, 17, 18, 19],
    comparator_pins: [Some(6), Some(7)],
    spi: SpiPins { select: 10, clock: 13, data_out: 11, data_in: 12 },
    vectors: &[
        External(0), External(1), PinChange(0), PinChange(1), PinChange(2), Watchdog,
        Timer(2, COMPARE_A), Timer(2, COMPARE_B), Timer(2, OVERFLOW),
        Timer(1, CAPTURE), Timer(1, COMPARE_A), Timer(1, COMPARE_B), Timer(1, OVERFLOW),
        Timer(0, COMPARE_A), Timer(0, COMPARE_B), Timer(0, OVERFLOW),
        Spi, Uart(0, RECEIVED), Uart(0, EMPTY), Uart(0, SENT), Adc, Eeprom, Unmodelled, Twi,
    ],
};

#[rustfmt::skip]
static ATMEGA2560: Model = Model {
    chip: Mcu::Atmega2560,
    flash_size: 256 << 10,
    ram_start: 0x200,
    ram_end: Mcu::Atmega2560.avr().unwrap().ram_end,
    pins: "E0 E1 E4 E5 G5 E3 H3 H4 H5 H6 B4 B5 B6 B7 J1 J0 H1 H0 D3 D2 D1 D0 \
           A0 A1 A2 A3 A4 A5 A6 A7 C7 C6 C5 C4 C3 C2 C1 C0 D7 G2 G1 G0 \
           L7 L6 L5 L4 L3 L2 L1 L0 B3 B2 B1 B0 \
           F0 F1 F2 F3 F4 F5 F6 F7 K0 K1 K2 K3 K4 K5 K6 K7",
    timers: &[
        timer(&[13, 4], None, Some(38)),
        timer(&[11, 12, 13], None, None),
        timer(&[10, 9], None, None),
        timer(&[5, 2, 3], None, None),
        timer(&[6, 7, 8], Some(49), None),
        timer(&[46, 45, 44], Some(48), Some(47)),
    ],
    uarts: 4,
    interrupt_pins: &[21, 20, 19, 18, 2, 3],
    pin_change_pins: [&[53, 52, 51, 50, 10, 11, 12, 13], &[0, 15, 14], &[62, 63, 64, 65, 66, 67, 68, 69]],
    analog_pins: &[54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69],
    comparator_pins: [None, Some(5)],
    spi: SpiPins { select: 53, clock: 52, data_out: 51, data_in: 50 },
    vectors: &[
        External(0), External(1), External(2), External(3),
        External(4), External(5), External(6), External(7),
        PinChange(0), PinChange(1), PinChange(2), Watchdog,
        Timer(2, COMPARE_A), Timer(2, COMPARE_B), Timer(2, OVERFLOW),
        Timer(1, CAPTURE), Timer(1, COMPARE_A), Timer(1, COMPARE_B), Timer(1, COMPARE_C), Timer(1, OVERFLOW),
        Timer(0, COMPARE_A), Timer(0, COMPARE_B), Timer(0, OVERFLOW),
        Spi, Uart(0, RECEIVED), Uart(0, EMPTY), Uart(0, SENT), Unmodelled, Adc, Eeprom,
        Timer(3, CAPTURE), Timer(3, COMPARE_A), Timer(3, COMPARE_B), Timer(3, COMPARE_C), Timer(3, OVERFLOW),
        Uart(1, RECEIVED), Uart(1, EMPTY), Uart(1, SENT), Twi, Unmodelled,
        Timer(4, CAPTURE), Timer(4, COMPARE_A), Timer(4, COMPARE_B), Timer(4, COMPARE_C), Timer(4, OVERFLOW),
        Timer(5, CAPTURE), Timer(5, COMPARE_A), Timer(5, COMPARE_B), Timer(5, COMPARE_C), Timer(5, OVERFLOW),
        Uart(2, RECEIVED), Uart(2, EMPTY), Uart(2, SENT),
        Uart(3, RECEIVED), Uart(3, EMPTY), Uart(3, SENT),
    ],
};
