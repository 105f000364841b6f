//! The stepper and the carriage that it moves. The limits are those of a small
//! motor on four AA cells, chosen on the safe side; none was measured.

use super::coils::Coils;
use crate::bench::Wires;
use crate::time::{MILLI, Nanos, SECOND};

/// Full steps from one column to the next.
pub const PITCH: i32 = 230;
/// How far from a column's centre a disc still goes in.
const SLOT_PLAY: i32 = 25;
/// Steps a second that the motor can start at, or stop from.
const PULL_IN_SPEED: f64 = 250.0;
/// How far the steps may run ahead of the rotor's own speed.
const SPEED_LEAD: f64 = 120.0;
const TOP_SPEED: f64 = 700.0;
/// The rotor's angle is counted in sixteenths of a full step, the finest that Adafruit's library takes.
const STEP: i32 = 16;
/// A step counts once the rotor is this far into it. At half, it would count back and forth.
const MOST_OF_A_STEP: i32 = 12;
/// Between two steps on one coil, that library leaves both off for three I2C messages.
const LONGEST_GAP: Nanos = 3 * MILLI;

pub struct Rail {
    pub pitch: i32,
    /// One coil is wired the other way round.
    pub reversed: bool,
    /// The motor turns, and the carriage stays.
    pub belt_is_off: bool,
    /// Steps from column 1.
    position: i32,
    /// The angle that the coils last pulled the rotor to. It comes round every four steps.
    angle: i32,
    /// How far the rotor has turned beyond the last step that was counted.
    ahead: i32,
    held: bool,
    /// When the rotor is left to itself, if the coils stay off.
    free_from: Nanos,
    last_step: Nanos,
    /// The time between the last two steps.
    last_interval: Nanos,
    /// In steps a second. It lags behind the steps, as a mass does.
    speed: f64,
}

impl Rail {
    pub fn new() -> Self {
        Self {
            pitch: PITCH,
            reversed: false,
            belt_is_off: false,
            position: 0,
            angle: 0,
            ahead: 0,
            held: false,
            free_from: 0,
            last_step: 0,
            last_interval: SECOND,
            speed: 0.0,
        }
    }

    pub fn position(&self) -> i32 {
        self.position
    }

    /// 0 over column 1, and 6 over column 7.
    pub fn columns_along(&self) -> f64 {
        f64::from(self.position) / f64::from(self.pitch)
    }

    /// Steps from the end of the rail that lies beyond column 1.
    pub fn steps_from_end(&self) -> i32 {
        self.position + self.pitch / 2
    }

    /// The column that a disc would fall into.
    pub fn column(&self) -> Option<usize> {
        (0..7).find(|&column| (self.position - column as i32 * self.pitch).abs() <= SLOT_PLAY)
    }

    pub fn is_held(&self) -> bool {
        self.held
    }

    /// Whether the coils have been off for longer than a change of pattern takes.
    pub fn is_free(&self, now: Nanos) -> bool {
        !self.held && now >= self.free_from
    }

    pub fn last_step(&self) -> Nanos {
        self.last_step
    }

    pub fn slide_to(&mut self, column: u8) {
        self.position = i32::from(column) * self.pitch;
    }

    pub fn slip(&mut self, steps: i32) {
        self.position = self.within_ends(self.position + steps);
    }

    /// The rail reaches half a column past each end of the rack.
    fn within_ends(&self, position: i32) -> i32 {
        position.clamp(-self.pitch / 2, 6 * self.pitch + self.pitch / 2)
    }

    /// Turns the rotor to follow the currents in coils A and B.
    pub fn drive(&mut self, coils: &Coils, wires: &mut Wires) {
        let (pull, was_free) = (coils.pull(), self.is_free(wires.now()));
        if std::mem::replace(&mut self.held, pull.is_some()) {
            self.free_from = wires.now() + LONGEST_GAP;
        }
        let Some(pull) = pull else {
            return;
        };
        let angle = (pull * f64::from(STEP)).round() as i32;
        let turn = shortest_way(angle - std::mem::replace(&mut self.angle, angle));
        self.ahead += turn;
        while self.ahead.abs() >= MOST_OF_A_STEP {
            let way = self.ahead.signum();
            self.ahead -= way * STEP;
            let direction = if self.reversed { -way } else { way };
            if self.belt_is_off {
                continue;
            } else if was_free {
                // A free rotor jumps to the nearest place that fits the coils.
                self.slip(direction);
            } else if turn.abs() >= STEP + STEP / 2 {
                wires.violation("the stepper's coils skip a phase");
            } else {
                self.step(direction, coils.are_uneven(), wires);
            }
        }
    }

    fn step(&mut self, direction: i32, is_uneven: bool, wires: &mut Wires) {
        let interval = wires.now() - std::mem::replace(&mut self.last_step, wires.now());
        let before = std::mem::replace(&mut self.last_interval, interval);
        // Coils that are switched in turn make steps early and late in turn. The rotor's mass evens that out.
        let evened = match is_uneven {
            true => interval.max(interval.midpoint(before)),
            false => interval,
        };
        let speed_of = |interval: Nanos| SECOND as f64 / interval.max(1) as f64;
        let (asked, own) = (speed_of(evened), self.speed * f64::from(direction));
        if speed_of(interval) > TOP_SPEED || asked > PULL_IN_SPEED.max(own + SPEED_LEAD) {
            self.speed = 0.0;
            return wires.violation("the stepper stalls and loses steps: they come too fast");
        }
        // After a long gap the rotor has come to rest; otherwise it catches up bit by bit.
        let follows = if asked < PULL_IN_SPEED / 2.0 {
            1.0
        } else {
            0.25
        };
        self.speed += (asked * f64::from(direction) - self.speed) * follows;
        let wanted = self.position + direction;
        self.position = self.within_ends(wanted);
        if self.position != wanted {
            wires.violation("the carriage is driven off the end of its rail");
        }
    }
}

/// A turn of the coils' pull as the rotor follows it: at most two steps, either way.
fn shortest_way(turn: i32) -> i32 {
    let forward = turn.rem_euclid(4 * STEP);
    match forward > 2 * STEP {
        true => forward - 4 * STEP,
        false => forward,
    }
}
