//! The microsecond counter, on timer 0.
//!
//! The timer overflows only every 4.096 ms, so no time is lost while an LED
//! frame keeps interrupts off for 2 ms.

use boardbox_drivers::Instant;

use crate::register::Register;
use crate::{interrupts, serial};

const TIFR0: Register = Register::at(0x35);
const TOV0: u8 = 1 << 0;
const TCCR0B: Register = Register::at(0x45);
const DIVIDE_BY_256: u8 = 0b100;
const TCNT0: Register = Register::at(0x46);
const OCR0A: Register = Register::at(0x47);
const TIMSK0: Register = Register::at(0x6E);
const TOIE0: u8 = 1 << 0;
const OCIE0A: u8 = 1 << 1;
const SMCR: Register = Register::at(0x53);
const ALLOW_IDLE_SLEEP: u8 = 1;

const TICK_MICROS: u16 = 16;
const OVERFLOW_MICROS: u16 = 256 * TICK_MICROS;
/// A shorter sleep could miss its wake-up tick.
const SHORTEST_SLEEP_MICROS: i32 = 3 * TICK_MICROS as i32;

/// The counter at the last overflow.
static mut MICROS: u32 = 0;

pub(crate) fn start() {
    // The counter's address goes into GPIOR1 and GPIOR2. By these four instructions the emulator
    // knows our firmware, even in a `.hex`, and can set its clock for a test.
    // SAFETY: nothing else uses those two registers.
    unsafe {
        core::arch::asm!(
            "ldi r30, lo8({micros})",
            "ldi r31, hi8({micros})",
            "out 0x2A, r30",
            "out 0x2B, r31",
            micros = sym MICROS,
            out("Z") _,
        );
    }
    TCCR0B.write(DIVIDE_BY_256);
    TIMSK0.write(TOIE0 | OCIE0A);
    SMCR.write(ALLOW_IDLE_SLEEP);
}

#[inline(never)]
pub(crate) fn now() -> Instant {
    interrupts::without(|| {
        let ticks = TCNT0.read();
        let mut micros = u16::from(ticks) * TICK_MICROS;
        // It may have overflowed since interrupts went off.
        if TIFR0.has(TOV0) && ticks != u8::MAX {
            micros += OVERFLOW_MICROS;
        }
        // SAFETY: its interrupt cannot run now.
        let base = unsafe { (&raw const MICROS).read_volatile() };
        Instant::from_micros(base).after_micros(micros.into())
    })
}

/// Sleeps until `deadline`, a serial byte or the next overflow, whichever comes first.
pub(crate) fn sleep_until(deadline: Instant) {
    interrupts::disable();
    let micros = now().micros_until(deadline);
    if micros < SHORTEST_SLEEP_MICROS || serial::has_input() {
        return interrupts::enable();
    }
    let ticks = micros.min(i32::from(OVERFLOW_MICROS) - 1) as u16 / TICK_MICROS;
    OCR0A.write(TCNT0.read().wrapping_add(ticks as u8 - 1));
    // SAFETY: the instruction after `sei` runs before any interrupt, so none can slip in between.
    unsafe { core::arch::asm!("sei", "sleep") };
}

#[cfg_attr(target_feature = "eijmpcall", unsafe(export_name = "__vector_23"))]
#[cfg_attr(not(target_feature = "eijmpcall"), unsafe(export_name = "__vector_16"))]
extern "avr-interrupt" fn timer0_overflow() {
    let base = &raw mut MICROS;
    // SAFETY: `now` reads it only with interrupts off.
    unsafe { base.write_volatile(base.read_volatile().wrapping_add(OVERFLOW_MICROS.into())) };
}

/// Only wakes the chip.
#[cfg_attr(target_feature = "eijmpcall", unsafe(export_name = "__vector_21"))]
#[cfg_attr(not(target_feature = "eijmpcall"), unsafe(export_name = "__vector_14"))]
extern "avr-interrupt" fn timer0_compare() {}
