//! Small C programs try the models. They take addresses and vectors from avr-libc, not from us.

use std::cell::RefCell;
use std::io::Write;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use boardbox_avr::{Avr, Core};
use boardbox_boards::{BoardSpec, UNO};
use boardbox_drivers::Pin;
use boardbox_emulator::Image;
use boardbox_sim::bench::{Drive, SharedBench};
use boardbox_sim::chip::Chip;
use boardbox_sim::circuits;
use boardbox_sim::time::{MICRO, MILLI, Nanos};

const PRELUDE: &str = r#"
    #define F_CPU 16000000
    #include <avr/eeprom.h>
    #include <avr/interrupt.h>
    #include <avr/power.h>
    #include <avr/sleep.h>
    #include <avr/wdt.h>
    #include <util/delay.h>
    volatile uint8_t seen[64], count;
    volatile uint32_t micros;
    void SEE(uint8_t value) { seen[count++] = value; }
    #define TWI(bits) TWCR = _BV(TWINT) | _BV(TWEN) | (bits); _delay_us(120); SEE(TWSR)
    void boardbox_panic(void) { cli(); for (;;); }
    void test(void);
    int main(void) {
        #ifndef SKETCH
        MCUSR = 0; wdt_disable();
        asm("ldi r30, lo8(micros) \n ldi r31, hi8(micros) \n out 0x2A, r30 \n out 0x2B, r31" ::: "r30", "r31");
        #endif
        UCSR0A = _BV(U2X0); UBRR0 = 34; UCSR0B = _BV(RXEN0) | _BV(TXEN0);
        test();
        sei(); for (;;);
    }
"#;

/// A chip in the robot's circuit, whose console runs at 57600 baud.
pub struct Rig {
    pub avr: Avr,
    image: Image,
    pub bench: SharedBench,
}

impl Rig {
    /// The program passes for our firmware, which is held to more than a sketch.
    pub fn new(board: &BoardSpec, handlers: &str, body: &str) -> Self {
        Self::of(
            board,
            &format!("{PRELUDE}\n{handlers}\nvoid test(void) {{{body}}}"),
        )
    }

    pub fn sketch(board: &BoardSpec, handlers: &str, body: &str) -> Self {
        let code = format!("#define SKETCH\n{PRELUDE}\n{handlers}\nvoid test(void) {{{body}}}");
        Self::of(board, &code)
    }

    fn of(board: &BoardSpec, code: &str) -> Self {
        static PROGRAMS: AtomicUsize = AtomicUsize::new(0);
        let name = format!("target/avr-test-{}.elf", PROGRAMS.fetch_add(1, Relaxed));
        let path = boardbox_emulator::checkout().join(name);
        let chip = board.chip.avr().unwrap().parts[0].name;
        let mut compiler = Command::new("avr-gcc")
            .args([
                &format!("-mmcu={chip}"),
                "-Os",
                "-std=gnu11",
                "-xc",
                "-",
                "-o",
            ])
            .arg(&path)
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        let mut source = compiler.stdin.take().unwrap();
        writeln!(source, "{code}").unwrap();
        drop(source);
        assert!(compiler.wait().unwrap().success());
        let image = Image::read(&path).unwrap();
        std::fs::remove_file(path).unwrap();

        let build = circuits::build("connect4-robot", Some(board.id)).unwrap();
        let bench = Rc::new(RefCell::new(build.bench()));
        let mut avr = Avr::new(&image.for_avr().unwrap(), bench.clone()).unwrap();
        avr.reset(0).unwrap();
        Self { avr, image, bench }
    }

    pub fn uno(body: &str) -> Self {
        Self::new(&UNO, "", body)
    }

    /// What the program has passed to `SEE` by then.
    pub fn seen_after(&mut self, millis: Nanos) -> Vec<u8> {
        self.avr.run_until(millis * MILLI).unwrap();
        let address = |name| usize::from(self.image.symbol(name).unwrap() as u16);
        let ram = self.avr.core().data();
        ram[address("seen")..][..ram[address("count")].into()].to_vec()
    }

    pub fn complaint(mut self) -> String {
        let crash = self.avr.run_until(100 * MILLI).err();
        crash.unwrap_or_else(|| self.bench.borrow().wires.violations().concat())
    }

    pub fn warnings(mut self) -> String {
        let crash = self.avr.run_until(100 * MILLI).err();
        self.bench.borrow().wires.warnings().concat() + &crash.unwrap_or_default()
    }

    /// The microseconds for which a pin is high in each of its first pulses, and between their starts.
    pub fn pulses(&mut self, pin: u8, count: usize) -> Vec<(u64, u64)> {
        let (mut edges, mut was_high) = (Vec::new(), false);
        for micros in 0..100_000 {
            self.avr.run_until(micros * MICRO).unwrap();
            let is_high = self.drive(pin) == Drive::High;
            if std::mem::replace(&mut was_high, is_high) != is_high {
                edges.push(micros);
            }
            if edges.len() > 2 * count {
                break;
            }
        }
        let pulses = edges.windows(3).step_by(2);
        pulses.map(|at| (at[1] - at[0], at[2] - at[0])).collect()
    }

    pub fn drive(&self, pin: u8) -> Drive {
        self.bench.borrow().wires.drive(Pin::new(pin))
    }
}
