//! From reset to the machine's loop, and from a panic to a safe stop.

use boardbox_machines::{Activity, Machine};
use boardbox_rom::text;

use crate::register::Register;
use crate::{clock, interrupts, serial};

/// GPIOR0 holds what the machine is doing, for an emulator or a debugger to watch.
const ACTIVITY: Register = Register::at(0x3E);

/// Stops the watchdog and starts the clock. Call it first.
pub fn start() {
    const MCUSR: Register = Register::at(0x54);
    MCUSR.write(0);
    // An old bootloader may leave the watchdog running. Stopping it takes two writes to
    // WDTCSR within four cycles: WDCE and WDE, then zero.
    // SAFETY: this touches only the watchdog.
    unsafe {
        core::arch::asm!(
            "sts 0x60, {unlock}",
            "sts 0x60, {stop}",
            unlock = in(reg) 0x18_u8,
            stop = in(reg) 0_u8,
        );
    }
    clock::start();
    interrupts::enable();
}

/// Makes an image's entry point and its panic handler.
///
/// `machine` is built once, straight into a static: that takes far less code to reach than a
/// large value on the stack. Give it its player as a `const` block, to have that built in place too.
/// `on_panic` switches off whatever could do harm.
#[macro_export]
macro_rules! main {
    (machine: $Machine:ty = $machine:expr, on_panic: $make_safe:expr $(,)?) => {
        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            static mut MACHINE: core::mem::MaybeUninit<$Machine> = core::mem::MaybeUninit::uninit();
            $crate::runtime::start();
            // Keeps the handler in the image, for the emulator to try, even if nothing can panic.
            core::hint::black_box(boardbox_panic as extern "C" fn() -> !);
            let place = &raw mut MACHINE;
            // SAFETY: `main` runs once, and nothing else can name the static.
            let machine = unsafe { &mut *place }.write($machine);
            $crate::runtime::run(machine)
        }

        #[unsafe(no_mangle)]
        #[inline(never)]
        extern "C" fn boardbox_panic() -> ! {
            $make_safe;
            $crate::runtime::halt()
        }

        // It must not read its argument, or every panic's message would be kept in RAM.
        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo) -> ! {
            boardbox_panic()
        }
    };
}

/// Runs a machine for ever, asleep whenever it has nothing to do.
#[inline(always)]
pub fn run(machine: &mut impl Machine) -> ! {
    let publish = |activity: Activity| ACTIVITY.write(activity as u8);
    loop {
        let deadline = machine.poll(clock::now());
        let activity = machine.activity();
        publish(activity);
        clock::sleep_until(deadline);
        // Reading a long line can take many milliseconds.
        if serial::has_input() {
            publish(activity.max(Activity::Working));
        }
    }
}

/// The end of a panic, once the machine is safe: says so, and sleeps until a reset.
pub fn halt() -> ! {
    interrupts::disable();
    text!("\r\nerror: panic; press reset\r\n")
        .bytes()
        .for_each(serial::write_waiting);
    loop {
        core::hint::spin_loop();
    }
}
