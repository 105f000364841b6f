//! Addressable LEDs: any number of them, on any number of chains, in any layout.

mod chain;
mod layout;
mod light;
pub mod looks;
#[cfg(test)]
mod tests;
mod variant;

use boardbox_drivers::Pin;
use serde_json::{Value, json};

use crate::bench::Wires;
use crate::part::Part;
use chain::Chain;
use layout::Layout;
use light::Light;
use variant::Variant;

/// The most that a 5 V supply is good for: a whole matrix at white.
const LARGEST_SUPPLY: u32 = 4000;

/// Which of an LED's three bytes is red, which green and which blue.
type Order = [usize; 3];
const RGB: Order = [0, 1, 2];
const GRB: Order = [1, 0, 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// The pixel machine's through-hole LEDs.
    Rows,
    /// The Othello machine's panel.
    Matrix,
    /// WS2812B LEDs in a layout of the circuit's own.
    Own,
}

pub struct Pixels {
    kind: Kind,
    chains: Vec<Chain>,
    layout: Layout,
    variant: Variant,
    order: Order,
    /// How many LEDs on each side are no part of the game's board.
    rim: usize,
    powered: bool,
    supply_milliamps: u32,
    /// How many frames have had their current checked.
    checked_frames: u64,
    /// The last of them drew too much. A fade would otherwise be reported at every frame.
    is_overloaded: bool,
    /// The line that is being typed on the console, without its spaces.
    typing: String,
}

impl Pixels {
    /// Any number of WS2812B LEDs. Each chain has its pin and its length, and the LEDs are
    /// numbered from 0 through one chain after another. [`Layout::parse`] reads the `picture`.
    ///
    /// # Panics
    /// If the picture does not fit the chains, which is a mistake in the circuit.
    pub fn new(chains: &[(Pin, usize)], picture: &str, supply_milliamps: u32) -> Self {
        let layout = Layout::parse(picture, chains.iter().map(|chain| chain.1).sum());
        let layout = layout.unwrap_or_else(|cause| panic!("the LED layout `{picture}`: {cause}"));
        Self::of(Kind::Own, chains, layout, supply_milliamps)
    }

    /// Says that the game's board lies this many LEDs in from each side.
    #[allow(dead_code, reason = "for the circuits that people add")]
    pub fn with_rim(self, rim: usize) -> Self {
        Self { rim, ..self }
    }

    /// Three rows of through-hole LEDs on the board's own supply.
    pub fn rows(pins: [Pin; 3]) -> Self {
        let rows = Self::new(&pins.map(|pin| (pin, 3)), "2 1 0 / 5 4 3 / 8 7 6", 200);
        Self {
            kind: Kind::Rows,
            order: RGB,
            ..rows
        }
    }

    /// Adafruit's 8x8 matrix on a 9 V battery and a 7805.
    pub fn matrix(pin: Pin) -> Self {
        Self::of(Kind::Matrix, &[(pin, 64)], Layout::square(8), 150)
    }

    fn of(kind: Kind, chains: &[(Pin, usize)], layout: Layout, supply_milliamps: u32) -> Self {
        let chain = |&(pin, length)| Chain::new(pin, length);
        Self {
            kind,
            chains: chains.iter().map(chain).collect(),
            layout,
            variant: Variant::default(),
            order: GRB,
            rim: 0,
            powered: true,
            supply_milliamps,
            checked_frames: 0,
            is_overloaded: false,
            typing: String::new(),
        }
    }

    fn is_matrix(&self) -> bool {
        self.kind == Kind::Matrix
    }

    /// The light from each place, in rows from the top left.
    fn lights(&self) -> Vec<Vec<Light>> {
        let leds = Vec::from_iter(self.chains.iter().flat_map(|chain| &chain.leds));
        // An RGBW LED's white adds to all three colours.
        let mixed = |bytes: &[u8; 4]| self.order.map(|byte| bytes[byte].saturating_add(bytes[3]));
        let light = |place: &Option<usize>| Light(place.map_or([0; 3], |led| mixed(leds[led])));
        let layout = self.variant.layout(&self.layout);
        let row = |row: &Vec<Option<usize>>| row.iter().map(light).collect();
        layout.0.iter().map(row).collect()
    }

    /// 20 mA for each colour at full brightness, and 1 mA for each LED's own circuit.
    fn milliamps(&self) -> u32 {
        let leds = || self.chains.iter().flat_map(|chain| &chain.leds);
        let steps: u32 = leds().flatten().map(|&byte| u32::from(byte)).sum();
        u32::from(self.powered) * leds().count() as u32 + (20 * steps).div_ceil(255)
    }

    fn frames(&self) -> u64 {
        self.chains
            .iter()
            .map(|chain| chain.frames)
            .min()
            .unwrap_or(0)
    }

    /// Puts the LEDs of the chosen variant on the chains.
    fn fit_variant(&mut self) {
        for (index, chain) in self.chains.iter_mut().enumerate() {
            let length = match (self.kind, self.variant.is_strip, index) {
                (Kind::Rows, true, 0) => 9,
                (Kind::Rows, true, _) => 0,
                (Kind::Rows, false, _) => 3,
                _ => chain.leds.len(),
            };
            chain.replace_leds(length, self.variant.is_rgbw);
        }
    }

    fn switch_off(&mut self) {
        self.chains.iter_mut().for_each(Chain::lose_power);
    }
}

/// Whether green LEDs frame a smaller board. The corners may show something else.
fn has_rim(lights: &[Vec<Light>]) -> bool {
    let sides = |along: usize| {
        [
            lights[0][along],
            lights[7][along],
            lights[along][0],
            lights[along][7],
        ]
    };
    (1..7).flat_map(sides).all(|light| light.hue() == 'g')
}

impl Part for Pixels {
    fn name(&self) -> &'static str {
        if self.is_matrix() { "matrix" } else { "leds" }
    }

    fn view(&self, _: &Wires) -> Value {
        let lights = self.lights();
        let colours = |row: &Vec<Light>| row.iter().map(|light| light.css()).collect::<Vec<_>>();
        let hues = |row: &Vec<Light>| row.iter().map(|light| light.hue()).collect::<String>();
        let levels = |row: &Vec<Light>| row.iter().map(|light| light.level()).collect::<Vec<_>>();
        json!({
            "colours": lights.iter().map(colours).collect::<Vec<_>>(),
            "hues": lights.iter().map(hues).collect::<Vec<_>>().join("/"),
            "levels": lights.iter().map(levels).collect::<Vec<_>>(),
            "milliamps": self.milliamps(),
            "powered": self.powered,
            "frames": self.frames(),
            "longest-pulse": self.chains.iter().map(|chain| chain.longest_pulse).max(),
            "strip": self.variant.is_strip.then(|| self.variant.layout(&self.layout).0),
        })
    }

    fn power_cycle(&mut self, _: &mut Wires) {
        self.switch_off();
    }

    fn advance(&mut self, wires: &mut Wires) {
        self.pins_changed(wires);
    }

    fn pins(&self) -> Vec<Pin> {
        self.chains.iter().map(|chain| chain.pin).collect()
    }

    fn pins_changed(&mut self, wires: &mut Wires) {
        for chain in &mut self.chains {
            chain.listen(self.powered, wires);
        }
        // A frame counts once it is on every chain; the supply's capacitor covers the time between.
        let frames = self.chains[self.chains.len() - 1].frames;
        if std::mem::replace(&mut self.checked_frames, frames) != frames {
            let (drawn, supply) = (self.milliamps(), self.supply_milliamps);
            let all_heard = self
                .chains
                .iter()
                .all(|chain| wires.broken(chain.pin).is_none());
            let is_overloaded = drawn > supply && all_heard;
            if !std::mem::replace(&mut self.is_overloaded, is_overloaded) && is_overloaded {
                wires.violation(format!(
                    "the LEDs draw {drawn} mA from a supply of {supply} mA"
                ));
            }
        }
    }

    /// Whoever raises the matrix's cap has first fitted a supply to match.
    fn typed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match byte {
                b'\r' | b'\n' => self.typing.clear(),
                0x08 | 0x7F => drop(self.typing.pop()),
                b'!'..=b'~' if self.typing.len() < 256 => {
                    self.typing.push(byte.to_ascii_lowercase().into());
                }
                _ => {}
            }
            let cap = self.typing.rsplit_once("setcurrent");
            if let Some(Ok(milliamps @ ..=LARGEST_SUPPLY)) = cap.map(|(_, cap)| cap.parse())
                && self.is_matrix()
            {
                self.supply_milliamps = self.supply_milliamps.max(milliamps);
            }
        }
    }

    fn faults(&self) -> &'static [&'static str] {
        match self.kind {
            Kind::Rows => &[
                "leds-off",
                "leds-on",
                "led-order ORDER",
                "strip",
                "zigzag",
                "corner CORNER",
                "columns",
                "rgbw",
            ],
            Kind::Matrix => &[
                "matrix-off",
                "matrix-on",
                "led-order ORDER",
                "zigzag",
                "corner CORNER",
                "columns",
                "rgbw",
            ],
            Kind::Own => &["leds-off", "leds-on", "led-order ORDER"],
        }
    }

    fn fault(&mut self, words: &[&str], _: &mut Wires) -> Result<bool, String> {
        match (words, self.is_matrix()) {
            (["matrix-off"], true) | (["leds-off"], false) => {
                self.powered = false;
                self.switch_off();
            }
            (["matrix-on"], true) | (["leds-on"], false) => self.powered = true,
            (["led-order", order], _) => {
                let places = ['r', 'g', 'b'].map(|colour| order.find(colour));
                let ([Some(red), Some(green), Some(blue)], 3) = (places, order.len()) else {
                    return Err(format!(
                        "`{order}` is not a colour order such as rgb or grb"
                    ));
                };
                self.order = [red, green, blue];
            }
            (["mend"], _) => {
                (self.powered, self.variant) = (true, Variant::default());
                self.order = if self.kind == Kind::Rows { RGB } else { GRB };
            }
            (["strip"], true) => return Ok(false),
            _ if self.kind != Kind::Own && self.variant.choose(words)? => {}
            _ => return Ok(false),
        }
        self.fit_variant();
        Ok(true)
    }

    fn cells(&self, _: &Wires) -> Option<Vec<String>> {
        let lights = self.lights();
        let opener = if self.is_matrix() { 'b' } else { 'r' };
        let mark = |light: &Light| match light.hue() {
            hue if hue == opener => 'x',
            'r' | 'b' => 'o',
            _ => '.',
        };
        let rim = self.rim + usize::from(self.is_matrix() && has_rim(&lights));
        let marks = |row: &Vec<Light>| row[rim..row.len() - rim].iter().map(mark).collect();
        Some(lights[rim..lights.len() - rim].iter().map(marks).collect())
    }
}
