//! The PC build: a machine's own code, compiled for this computer, on a board made of software.

mod i2c;
mod metered;
mod pins;
mod serial;
mod spi;
mod storage;
mod tri_state;
mod ws2812;

use std::cell::{Cell, RefCell, RefMut};
use std::rc::Rc;

use boardbox_boards::BoardSpec;
use boardbox_drivers::{Instant, Pin};
use boardbox_machines::pins::{Header, PinSetting, Pins};
use boardbox_machines::{Activity, Machine};
use boardbox_players::Board;

use crate::bench::{Bench, SharedBench};
use crate::chip::Chip;
use crate::time::{MICRO, Nanos};
use crate::wiring::header_of;
pub use i2c::HostI2c;
pub use metered::{GuestPlayer, Thought};
pub use pins::{HostPin, HostServo};
pub use serial::HostSerial;
pub use storage::{Eeprom, Flash, HostStorage};
pub use tri_state::BenchLines;

/// The time charged for one round of a machine's main loop.
const POLL_TIME: Nanos = 20 * MICRO;

/// The PC's counterpart of a firmware's `main`.
pub type Firmware = fn(&HostBoard) -> Box<dyn Machine>;

/// A timer's interrupt or output. It returns the time until it is next due.
type TimerJob = Box<dyn FnMut(&mut Bench) -> Nanos>;

/// Hands out pins and buses, as board support does on a chip.
#[derive(Clone)]
pub struct HostBoard {
    bench: SharedBench,
    timers: Rc<RefCell<Vec<(Nanos, TimerJob)>>>,
    /// Whether the serial port holds bytes that the machine has not read.
    has_unread: Rc<Cell<bool>>,
    thought: Rc<Cell<Option<Thought>>>,
    pins_in_force: Rc<RefCell<Vec<(PinSetting, Pin)>>>,
    /// The board whose time a search takes.
    pace: Board,
    guest: Rc<RefCell<Option<GuestPlayer>>>,
}

impl HostBoard {
    pub fn new(bench: SharedBench, pace: Board, guest: Option<GuestPlayer>) -> Self {
        Self {
            bench,
            timers: Rc::default(),
            has_unread: Rc::default(),
            thought: Rc::default(),
            pins_in_force: Rc::default(),
            pace,
            guest: Rc::new(RefCell::new(guest)),
        }
    }

    /// From the next search on, this guest plays, or the machine's own player again.
    pub fn seat(&self, guest: Option<GuestPlayer>) {
        self.guest.replace(guest);
    }

    pub fn spec(&self) -> &'static BoardSpec {
        self.bench().wires.board()
    }

    /// # Panics
    /// If no pins can be settings on this board, which is a mistake in the circuit's builds.
    pub fn header(&self) -> Header {
        header_of(self.spec()).expect("the board has a `Header`")
    }

    /// Notes which pin each setting gave at this start, for the page.
    pub fn note_pins<const COUNT: usize>(&self, settings: [PinSetting; COUNT], pins: Pins<COUNT>) {
        (self.pins_in_force).replace(settings.into_iter().zip(pins.all()).collect());
    }

    pub fn pins_in_force(&self) -> Vec<(PinSetting, Pin)> {
        self.pins_in_force.borrow().clone()
    }

    pub fn bench(&self) -> RefMut<'_, Bench> {
        self.bench.borrow_mut()
    }

    pub fn now(&self) -> Nanos {
        self.bench().now()
    }

    /// The last search that finished.
    pub fn last_thought(&self) -> Option<Thought> {
        self.thought.get()
    }

    /// Starts a timer that runs until the next reset, whatever the machine is doing.
    pub fn start_timer(&self, job: impl FnMut(&mut Bench) -> Nanos + 'static) {
        self.timers.borrow_mut().push((self.now(), Box::new(job)));
    }

    /// Lets chip time pass, with the timers running.
    pub fn spend(&self, nanos: Nanos) {
        let mut bench = self.bench();
        let end = bench.now() + nanos;
        let mut timers = self.timers.borrow_mut();
        while let Some((due, job)) = timers.iter_mut().min_by_key(|(due, _)| *due)
            && *due <= end
        {
            bench.set_time(*due);
            *due += job(&mut bench);
        }
        bench.set_time(end);
    }
}

pub(crate) struct HostChip {
    board: HostBoard,
    firmware: Firmware,
    machine: Option<Box<dyn Machine>>,
    activity: Option<Activity>,
    /// What to add to the bench's time to get the microsecond counter.
    clock_offset: u32,
    wake_at: Nanos,
}

impl HostChip {
    pub fn new(board: HostBoard, firmware: Firmware) -> Self {
        Self {
            board,
            firmware,
            machine: None,
            activity: None,
            clock_offset: 0,
            wake_at: 0,
        }
    }
}

impl Chip for HostChip {
    fn reset(&mut self, clock_micros: u32) -> Result<(), String> {
        self.board.timers.borrow_mut().clear();
        self.board.has_unread.set(false);
        self.board.thought.set(None);
        self.clock_offset = clock_micros.wrapping_sub((self.board.now() / MICRO) as u32);
        (self.activity, self.wake_at) = (None, 0);
        self.machine = Some((self.firmware)(&self.board));
        Ok(())
    }

    fn run_until(&mut self, time: Nanos) -> Result<(), String> {
        let machine = self
            .machine
            .as_mut()
            .ok_or("the chip has not been started")?;
        while self.board.now() < time {
            let now = self.board.now();
            let arrival = self
                .board
                .bench()
                .serial
                .next_arrival()
                .unwrap_or(Nanos::MAX);
            let wake_at = self.wake_at.min(arrival);
            if wake_at > now && !self.board.has_unread.get() {
                self.board.spend(wake_at.min(time) - now);
                continue;
            }
            let counter =
                Instant::from_micros(((now / MICRO) as u32).wrapping_add(self.clock_offset));
            let micros_to_wait = counter.micros_until(machine.poll(counter)).max(0);
            self.wake_at = now + micros_to_wait as Nanos * MICRO;
            self.activity = Some(machine.activity());
            self.board.spend(POLL_TIME);
        }
        Ok(())
    }

    fn activity(&self) -> Option<Activity> {
        self.activity
    }
}
