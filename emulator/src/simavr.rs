//! simavr's CPU and self-programming, with all else cut off and handed to [`Peripherals`].
//! It is the second opinion on our own CPU, and it runs the bootloaders.
//!
//! simavr's own peripherals are laxer than the chip's: its UART buffers 64
//! bytes, its EEPROM takes no time, and entering an interrupt costs nothing.
//!
//! Throughout, `avr` and `shared` are valid from `new` to `drop`, and simavr calls
//! the hooks only from within methods that hold no reference to either.

use std::ffi::{CStr, c_int, c_void};
use std::{ptr, slice};

use boardbox_avr::{Core, Cycle, Model, Peripherals, State};
use simavr_ffi as ffi;

// The bindings leave out simavr's `sim_core.h`.
unsafe extern "C" {
    fn avr_run_one(avr: *mut ffi::avr_t) -> u32;
    fn _avr_push_addr(avr: *mut ffi::avr_t, address: u32) -> c_int;
}

const FIRST_REGISTER: u16 = 0x20;
const SPMCSR: u16 = 0x57;
const RAMPZ: u16 = 0x5B;
const EIND: u16 = 0x5C;
const SPL: u16 = 0x5D;
const SPH: u16 = 0x5E;
const SREG: u16 = 0x5F;
const INTERRUPT_FLAG: usize = 7;

const RUNNING: c_int = ffi::cpu_Running as c_int;
const SLEEPING: c_int = ffi::cpu_Sleeping as c_int;
const CRASHED: c_int = ffi::cpu_Crashed as c_int;

/// What the hooks work on.
#[repr(C)]
struct Shared {
    /// simavr tells its modules of a `wdr`. This comes first, so that it points to the whole.
    module: ffi::avr_io_t,
    peripherals: Peripherals,
    lowest_stack_pointer: u16,
}

pub struct Simavr {
    avr: *mut ffi::avr_t,
    shared: *mut Shared,
}

impl Simavr {
    fn avr(&self) -> &ffi::avr_t {
        // SAFETY: see the top of the file.
        unsafe { &*self.avr }
    }

    fn avr_mut(&mut self) -> &mut ffi::avr_t {
        // SAFETY: see the top of the file.
        unsafe { &mut *self.avr }
    }

    /// Adds a second, blank half to the flash. simavr needs its size to be a power of two.
    pub fn double_flash(&mut self) {
        unsafe extern "C" {
            fn realloc(memory: *mut c_void, size: usize) -> *mut c_void;
        }
        let size = self.flash().len();
        let avr = self.avr_mut();
        // SAFETY: simavr got the flash from `malloc`, with a few bytes behind it that mark its end.
        unsafe {
            avr.flash = realloc(avr.flash.cast(), 2 * size + 3).cast();
            assert!(!avr.flash.is_null());
            ptr::copy(avr.flash.add(size), avr.flash.add(2 * size), 3);
        }
        avr.flashend = 2 * size as u32 - 1;
        self.load(size, &vec![0xFF; size]);
    }

    fn execute(&mut self, cycles: Cycle) {
        let avr = self.avr_mut();
        (avr.run_cycle_count, avr.interrupt_state) = (cycles, 0);
        // SAFETY: see the top of the file.
        let next = unsafe { avr_run_one(self.avr) };
        if self.state() != State::Crashed {
            self.avr_mut().pc = next;
        }
    }
}

impl Core for Simavr {
    fn new(model: &'static Model, peripherals: Peripherals) -> Self {
        let name = match model.is_mega() {
            true => c"atmega2560",
            false => c"atmega328p",
        };
        // SAFETY: the name is one of simavr's, and a module may be all zeros.
        unsafe {
            let avr = ffi::avr_make_mcu_by_name(name.as_ptr());
            assert!(!avr.is_null() && ffi::avr_init(avr) == 0, "no {name:?}");
            (*avr).set_log(0);
            let mut flash = (*avr).io_port;
            while CStr::from_ptr((*flash).kind) != c"flash" {
                flash = (*flash).next;
            }
            (*flash).next = ptr::null_mut();
            let shared = Box::into_raw(Box::new(Shared {
                module: ffi::avr_io_t {
                    next: flash,
                    avr,
                    ioctl: Some(on_control),
                    ..std::mem::zeroed()
                },
                peripherals,
                lowest_stack_pointer: (*avr).ramend,
            }));
            (*avr).io_port = shared.cast();
            (*avr).bit_io = std::mem::zeroed();
            for (address, hooks) in (FIRST_REGISTER..).zip(&mut (*avr).io) {
                (hooks.r.c, hooks.w.c) = match address {
                    SPMCSR | RAMPZ | EIND | SREG => continue,
                    SPL | SPH => (None, Some(on_stack_write as _)),
                    _ if address > (*avr).ioend => break,
                    _ => (Some(on_read as _), Some(on_write as _)),
                };
                (hooks.r.param, hooks.w.param) = (shared.cast(), shared.cast());
            }
            let bad_opcode = (*avr).irq.add(ffi::AVR_CORE_BAD_OPCODE as usize);
            ffi::avr_irq_register_notify(bad_opcode, Some(on_bad_opcode), avr.cast());
            Self { avr, shared }
        }
    }

    fn peripherals(&mut self) -> &mut Peripherals {
        // SAFETY: see the top of the file.
        unsafe { &mut (*self.shared).peripherals }
    }

    fn load(&mut self, address: usize, bytes: &[u8]) {
        // SAFETY: simavr allocated this much.
        let flash = unsafe { slice::from_raw_parts_mut(self.avr().flash, self.flash().len()) };
        flash[address..][..bytes.len()].copy_from_slice(bytes);
    }

    fn flash(&self) -> &[u8] {
        // SAFETY: simavr allocated this much.
        unsafe { slice::from_raw_parts(self.avr().flash, self.avr().flashend as usize + 1) }
    }

    fn data(&mut self) -> &mut [u8] {
        // SAFETY: simavr allocated this much.
        unsafe { slice::from_raw_parts_mut(self.avr().data, usize::from(self.avr().ramend) + 1) }
    }

    fn lowest_stack_pointer(&self) -> u16 {
        // SAFETY: see the top of the file.
        unsafe { (*self.shared).lowest_stack_pointer }
    }

    fn stack_pointer(&self) -> u16 {
        // SAFETY: see the top of the file.
        unsafe { u16::from_le_bytes(*self.avr().data.add(SPL.into()).cast()) }
    }

    fn cycle(&self) -> Cycle {
        self.avr().cycle
    }

    fn program_counter(&self) -> u32 {
        self.avr().pc & self.avr().flashend
    }

    fn state(&self) -> State {
        match self.avr().state {
            SLEEPING => State::Asleep,
            CRASHED => State::Crashed,
            _ => State::Running,
        }
    }

    fn flags(&self) -> u8 {
        let from_the_top = self.avr().sreg.iter().rev();
        from_the_top.fold(0, |flags, &flag| flags << 1 | u8::from(flag != 0))
    }

    fn takes_interrupts(&self) -> bool {
        self.avr().sreg[INTERRUPT_FLAG] != 0
    }

    fn reset(&mut self, cycle: Cycle, address: u32) {
        // SAFETY: see the top of the file.
        unsafe { ffi::avr_reset(self.avr) };
        self.wait_until(cycle);
        self.jump(address);
    }

    fn jump(&mut self, address: u32) {
        let avr = self.avr_mut();
        (avr.pc, avr.state) = (address, RUNNING);
    }

    fn wait_until(&mut self, cycle: Cycle) {
        self.avr_mut().cycle = cycle.max(self.cycle());
    }

    fn run_until(&mut self, cycle: Cycle) {
        self.execute(cycle.saturating_sub(self.cycle()));
        // One more instruction always runs between switching interrupts on and taking one.
        if self.avr().interrupt_state != 0 && self.avr().state == RUNNING {
            self.execute(0);
        }
    }

    fn enter_interrupt(&mut self) {
        // SAFETY: see the top of the file.
        unsafe { _avr_push_addr(self.avr, self.program_counter()) };
        self.avr_mut().sreg[INTERRUPT_FLAG] = 0;
    }
}

impl Drop for Simavr {
    fn drop(&mut self) {
        // SAFETY: nothing uses either pointer afterwards.
        unsafe {
            (*self.avr).io_port = ptr::null_mut();
            ffi::avr_terminate(self.avr);
            drop(Box::from_raw(self.shared));
        }
    }
}

/// The instruction that is running, or about to.
unsafe fn opcode(avr: *const ffi::avr_t) -> u16 {
    // SAFETY: the address is kept within the flash.
    unsafe {
        let address = (*avr).pc & (*avr).flashend;
        u16::from_le_bytes(*(*avr).flash.add(address as usize).cast())
    }
}

fn is_out(opcode: u16) -> bool {
    opcode & 0xF800 == 0xB800
}

unsafe extern "C" fn on_read(avr: *mut ffi::avr_t, address: u16, shared: *mut c_void) -> u8 {
    // SAFETY: see the top of the file.
    let (avr, shared) = unsafe { (&mut *avr, &mut *shared.cast::<Shared>()) };
    shared.peripherals.read(address, avr.cycle)
}

unsafe extern "C" fn on_write(avr: *mut ffi::avr_t, address: u16, value: u8, shared: *mut c_void) {
    // SAFETY: see the top of the file.
    let (opcode, avr, shared) = unsafe { (opcode(avr), &mut *avr, &mut *shared.cast::<Shared>()) };
    // simavr has `cbi` and `sbi` write the whole register back, but the chip touches one bit.
    let is_cbi_or_sbi = opcode & 0xFD00 == 0x9800;
    let bits = if is_cbi_or_sbi {
        1 << (opcode & 7)
    } else {
        0xFF
    };
    // A write takes effect as its instruction ends.
    let cycle = avr.cycle + if is_out(opcode) { 1 } else { 2 };
    avr.cycle += shared.peripherals.write(address, value, bits, cycle);
    avr.run_cycle_count = 0;
}

unsafe extern "C" fn on_stack_write(
    avr: *mut ffi::avr_t,
    address: u16,
    value: u8,
    shared: *mut c_void,
) {
    // SAFETY: see the top of the file.
    unsafe {
        *(*avr).data.add(address.into()) = value;
        let pointer = u16::from_le_bytes(*(*avr).data.add(SPL.into()).cast());
        let lowest = &mut (*shared.cast::<Shared>()).lowest_stack_pointer;
        // Programs write the low byte last, and simavr the high one. In between it means nothing.
        if pointer < *lowest && (address == SPL) == is_out(opcode(avr)) && (*avr).resetting == 0 {
            *lowest = pointer;
        }
    }
}

unsafe extern "C" fn on_control(module: *mut ffi::avr_io_t, code: u32, _: *mut c_void) -> c_int {
    const WATCHDOG_RESET: u32 = u32::from_be_bytes(*b"wdtr");
    const NOT_FOR_THIS_MODULE: c_int = -1;
    if code == WATCHDOG_RESET {
        // SAFETY: the module is the first field of a `Shared`.
        let (cycle, shared) = unsafe { ((*(*module).avr).cycle, &mut *module.cast::<Shared>()) };
        shared.peripherals.feed_watchdog(cycle);
    }
    NOT_FOR_THIS_MODULE
}

unsafe extern "C" fn on_bad_opcode(_: *mut ffi::avr_irq_t, _: u32, avr: *mut c_void) {
    // SAFETY: see the top of the file.
    unsafe { (*avr.cast::<ffi::avr_t>()).state = CRASHED };
}
