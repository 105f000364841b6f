//! The robot's parts. They push one another about, so one model holds them together.

mod attendant;
mod beam;
mod coils;
mod end_stop;
mod faults;
mod looks;
mod magazine;
mod pca9685;
mod rack;
mod rail;
mod servo;
#[cfg(test)]
mod tests;

use boardbox_drivers::Pin;
use serde_json::{Value, json};

use crate::bench::{Drive, Wires};
use crate::part::{Input, Part};
use crate::parts::buttons::PushButtons;
use crate::time::{MILLI, Nanos};
use crate::wiring::Wiring;
use attendant::Attendant;
use beam::Beam;
use coils::Coils;
use end_stop::EndStop;
pub use looks::{drawing, picture};
use magazine::Magazine;
use pca9685::Pca9685;
use rack::Rack;
use rail::Rail;
use servo::ServoMotor;

/// A motor that has not moved for this long has stopped.
const COMES_TO_REST: Nanos = 100 * MILLI;

pub struct RobotParts {
    shield: Pca9685,
    coils: Coils,
    rail: Rail,
    servo: ServoMotor,
    magazine: Magazine,
    rack: Rack,
    leds: [Pin; 7],
    end_stop: Option<EndStop>,
    beam: Option<Beam>,
    buttons: Option<PushButtons>,
    attendant: Attendant,
    /// When the coils were last seen to hold.
    last_held: Nanos,
}

impl RobotParts {
    pub fn new(servo: Pin, leds: [Pin; 7]) -> Self {
        Self {
            shield: Pca9685::new(),
            coils: Coils::default(),
            rail: Rail::new(),
            servo: ServoMotor::new(servo),
            magazine: Magazine::loaded(),
            rack: Rack::default(),
            leds,
            end_stop: None,
            beam: None,
            buttons: None,
            attendant: Attendant::default(),
            last_held: 0,
        }
    }

    fn lit_leds(&self, wires: &Wires) -> [bool; 7] {
        self.leds.map(|pin| wires.is_high(pin))
    }

    /// Lets the shield's outputs act on the motor.
    fn drive_motor(&mut self, wires: &mut Wires) {
        self.coils.set(self.shield.coil_drives(), wires.now());
        let takes_hold = self.coils.pull().is_some() && self.rail.is_free(wires.now());
        if takes_hold && self.attendant.takes_carriage_home() {
            self.rail.slide_to(0);
        }
        let (before, step_before) = (self.rail.position(), self.rail.last_step());
        self.rail.drive(&self.coils, wires);
        if (1..self.shield.pwm_period()).contains(&(self.rail.last_step() - step_before)) {
            wires.violation("two steps come within one PWM period of the PCA9685");
        }
        if self.rail.position().abs_diff(before) == 1 && self.magazine.is_open(self.servo.angle()) {
            wires.violation("the carriage moves while the magazine is open");
        }
        if self.rail.last_step() != step_before && !self.coils.can_step(wires.now()) {
            wires.violation("the stepper is stepped before it has its full current");
        }
        self.press_end_stop(wires);
    }

    fn press_end_stop(&mut self, wires: &Wires) {
        if let Some(end_stop) = &mut self.end_stop {
            end_stop.follow(self.rail.steps_from_end(), wires.now());
        }
    }

    fn drop_disc(&mut self, disc: char, wires: &mut Wires) {
        if wires.now() < self.rail.last_step() + 50 * MILLI {
            wires.violation("a disc is dropped while the carriage moves");
        }
        // The original robot drops its first disc with the coils off, if it is for column 1.
        // A disc that was already on its way when a reset or `stop` came is nobody's mistake.
        if !self.rail.is_held() && wires.now() > self.last_held + magazine::LONGEST_RELEASE {
            wires.warning(
                "a disc is dropped while the coils are off, so the carriage could shift. \
                 The stepper was probably released, or has not taken a step yet",
            );
        }
        if self.rail.is_held() && !self.coils.are_at_full(wires.now()) {
            wires.warning(
                "a disc is dropped before the coils have their full current, so the carriage \
                 could shift. The shield's PWM is probably still turned down",
            );
        }
        if let Some(beam) = &mut self.beam {
            beam.let_disc_through(wires.now());
        }
        match self.rail.column() {
            Some(column) => self.rack.catch(disc, column, wires),
            None => wires.violation("a disc is dropped between columns"),
        }
    }
}

impl Part for RobotParts {
    fn name(&self) -> &'static str {
        "robot"
    }

    fn view(&self, wires: &Wires) -> Value {
        let falling = self.rack.falling(wires.now()).map(
            |fall| json!({ "column": fall.column, "row": fall.row, "progress": fall.progress }),
        );
        json!({
            "steps": self.rail.position(),
            "carriage": self.rail.columns_along(),
            "coils": if self.rail.is_held() { "on" } else { "off" },
            "current": (100.0 * self.coils.share()).round() as u8,
            "charge": (10.0 * self.coils.milliamp_hours()).round() / 10.0,
            "servo": self.servo.angle().round() as u8,
            "servo-driven": self.servo.is_driven(wires.now()),
            "leds": self.lit_leds(wires),
            "magazine": self.magazine.discs().collect::<String>(),
            "rack": self.rack.rows(),
            "falling": falling,
            "end-stop": self.end_stop.as_ref().map(EndStop::look),
            "beam": self.beam.as_ref().map(|beam| beam.look(wires.now())),
            "buttons": self.buttons.as_ref().map(|buttons| buttons.view(wires)),
        })
    }

    fn power_cycle(&mut self, wires: &mut Wires) {
        self.shield.power_cycle();
        self.drive_motor(wires);
    }

    fn advance(&mut self, wires: &mut Wires) {
        if self.rail.is_held() {
            self.last_held = wires.now();
        }
        self.coils.count_charge(wires.now());
        self.servo.advance(wires.now());
        if let Some(disc) = self.magazine.follow(self.servo.angle(), wires.now()) {
            self.drop_disc(disc, wires);
        }
    }

    fn is_moving(&self, wires: &Wires) -> bool {
        let moved_at = self.rail.last_step().max(self.servo.last_turned());
        moved_at > 0 && wires.now() < moved_at + COMES_TO_REST
            || self.rack.falling(wires.now()).is_some()
    }

    fn refit(&mut self, id: &str, wired: Wiring, wires: &mut Wires) {
        let (is_fitted, pin) = (wired.is_fitted(id), |terminal| wired.pin(id, terminal));
        match id {
            "end-stop" => {
                self.end_stop = is_fitted.then(|| EndStop::new(pin("NC")));
                self.attendant.trusts_end_stop = is_fitted;
                self.press_end_stop(wires);
            }
            "sensor" => self.beam = is_fitted.then(|| Beam::new(pin("collector"), pin("anode"))),
            "buttons" => {
                let both = || ["next", "drop"].map(|name| (name, pin(name)));
                self.buttons =
                    is_fitted.then(|| PushButtons::new(&both(), Drive::Low, Drive::Float));
            }
            _ => {}
        }
    }

    fn pins(&self) -> Vec<Pin> {
        let mut pins = vec![self.servo.pin];
        pins.extend(self.end_stop.iter().map(|end_stop| end_stop.pin));
        pins.extend(self.beam.iter().flat_map(|beam| [beam.sensor, beam.light]));
        pins.extend(self.buttons.iter().flat_map(Part::pins));
        pins
    }

    fn pins_changed(&mut self, wires: &mut Wires) {
        self.servo.signal_changed(wires);
        if let Some(beam) = &mut self.beam {
            beam.follow_light(wires);
        }
    }

    fn drives(&self, pin: Pin, wires: &Wires) -> Drive {
        match (&self.end_stop, &self.beam, &self.buttons) {
            (Some(end_stop), ..) if pin == end_stop.pin => end_stop.drive(wires.now()),
            (_, Some(beam), _) if pin == beam.sensor => beam.drive(wires.now()),
            (.., Some(buttons)) => buttons.drives(pin, wires),
            _ => Drive::Float,
        }
    }

    fn i2c_start(&mut self, address: u8, hertz: u32, wires: &mut Wires) -> bool {
        self.shield.start(address, hertz, wires)
    }

    fn i2c_write(&mut self, byte: u8, wires: &mut Wires) -> bool {
        self.shield.write(byte, wires)
    }

    fn i2c_read(&mut self, _: &mut Wires) -> u8 {
        self.shield.read()
    }

    fn i2c_stop(&mut self, wires: &mut Wires) {
        self.shield.stop(wires);
        self.drive_motor(wires);
    }

    fn typed(&mut self, bytes: &[u8]) {
        self.attendant.hear_typing(bytes);
    }

    fn printed(&mut self, line: &str, _: &mut Wires) {
        if self.attendant.empties_rack_on(line) {
            self.rack = Rack::default();
            self.magazine.reload();
        }
    }

    fn input(&mut self, input: &Input, wires: &mut Wires) -> Result<bool, String> {
        match input {
            Input::Slide(_) if self.rail.is_held() => {
                return Err("the coils hold the carriage; `send stop` releases them".into());
            }
            Input::Slide(column) => self.rail.slide_to(*column),
            Input::Arrange(columns) => {
                self.rack = Rack::holding(columns)?;
                self.magazine.hold_all_but(columns.len());
            }
            Input::Button { name, down } => match (&mut self.end_stop, &mut self.buttons) {
                (Some(end_stop), _) if name == "end-stop" => end_stop.by_finger = *down,
                (_, Some(buttons)) => {
                    if name == "drop" && *down {
                        self.attendant.press_drop();
                    }
                    return buttons.input(input, wires);
                }
                _ => return Ok(false),
            },
            _ => return Ok(false),
        }
        self.press_end_stop(wires);
        Ok(true)
    }

    fn faults(&self) -> &'static [&'static str] {
        faults::FORMS
    }

    fn fault(&mut self, words: &[&str], wires: &mut Wires) -> Result<bool, String> {
        self.start_fault(words, wires)
    }

    fn cells(&self, _: &Wires) -> Option<Vec<String>> {
        Some(self.rack.rows())
    }
}
