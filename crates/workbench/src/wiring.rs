//! Wires that have been moved, and the settings that make the firmware follow them.

use boardbox_boards::BoardSpec;
use boardbox_drivers::Pin;
use boardbox_machines::pins::PinSetting;
use boardbox_sim::wiring::header_of;
use boardbox_sim::{Options, Simulation};
use serde_json::{Value, json};

/// Each wire's pin in the build guide, and its pin now.
pub type Moves = Vec<(Pin, Pin)>;

/// Reads `D5-D8.D6-A0`, as links and the browser have it.
pub fn read_moves(simulation: &Simulation, text: &str) -> Result<Moves, String> {
    let bench = simulation.bench();
    let read = |pair: &str| {
        let (from, to) =
            (pair.split_once('-')).ok_or(format!("`{pair}` is not a move, such as D5-D8"))?;
        let guide = bench.find_socket(from)?;
        if !bench.movable_wires().iter().any(|wire| wire.pin == guide) {
            return Err(format!("the guide has no wire on {from}"));
        }
        Ok((guide, bench.find_socket(to)?))
    };
    text.split_terminator('.').map(read).collect()
}

fn write_moves(board: &BoardSpec, moves: impl Iterator<Item = (Pin, Pin)>) -> String {
    let name = |pin: Pin| board.pin_name(pin.number());
    let moved = moves.filter(|(guide, now)| guide != now);
    let pairs = moved.map(|(guide, now)| format!("{}-{}", name(guide), name(now)));
    pairs.collect::<Vec<_>>().join(".")
}

/// Where the wire that the guide has on this pin has gone.
pub fn end_of(guide: Pin, moves: &Moves) -> Pin {
    let found = moves.iter().find(|&&(from, _)| from == guide);
    found.map_or(guide, |&(_, to)| to)
}

/// Where the wires are.
pub fn wire_ends(simulation: &Simulation) -> Moves {
    let bench = simulation.bench();
    let guide_pins = bench.movable_wires().into_iter().map(|wire| wire.pin);
    guide_pins.map(|pin| (pin, bench.wires.end(pin))).collect()
}

/// Each pin setting, and the pin that it gives.
pub type PinsInForce = Vec<(PinSetting, Pin)>;

/// The pins that the machine would use after a reset.
pub fn saved_pins(simulation: &Simulation) -> Result<Vec<Pin>, String> {
    let pins = pins_after_reset(simulation)?;
    Ok(pins.iter().map(|&(_, pin)| pin).collect())
}

/// Found by starting the PC build on a copy of the storage, since an image does not tell.
pub fn pins_after_reset(simulation: &Simulation) -> Result<PinsInForce, String> {
    let copy = Simulation::start(simulation.build(), Options::default());
    let mut copy = copy.map_err(|error| error.to_string())?;
    (copy.bench().memory.bytes_mut()).copy_from_slice(simulation.bench().memory.bytes());
    copy.reset().map_err(|error| error.to_string())?;
    Ok(copy.pins_in_force())
}

/// A machine's pin settings on its board.
pub struct PinSettings {
    board: &'static BoardSpec,
    settings: Vec<PinSetting>,
    sockets: Vec<Pin>,
}

impl PinSettings {
    pub fn of(simulation: &Simulation, in_force: &PinsInForce) -> Self {
        Self {
            board: simulation.build().board,
            settings: in_force.iter().map(|&(setting, _)| setting).collect(),
            sockets: simulation.bench().sockets(),
        }
    }

    fn objection(&self, setting: &PinSetting, pin: Pin) -> Option<String> {
        Some(setting.objection(header_of(self.board)?, pin)?.collect())
    }

    /// Each setting's pin after these moves, or why the machine would refuse one.
    pub fn after(&self, moves: &Moves) -> Result<Vec<Pin>, String> {
        let mut pins = Vec::new();
        for setting in &self.settings {
            let pin = end_of(setting.default, moves);
            let name = self.board.pin_name(pin.number());
            if let Some(cause) = self.objection(setting, pin) {
                let setting: String = setting.name().collect();
                return Err(format!("{setting} cannot be {name}: {cause}"));
            }
            if pins.contains(&pin) {
                return Err(format!(
                    "two wires are on {name}, and each needs its own pin"
                ));
            }
            pins.push(pin);
        }
        Ok(pins)
    }

    /// The console lines from one set of pins to another, in an order in which none is taken.
    /// Both sets must be ones that the machine accepts.
    pub fn lines(&self, mut pins: Vec<Pin>, wanted: &[Pin]) -> Vec<String> {
        let mut lines = Vec::new();
        while pins != wanted {
            for (index, pin) in self.next_changes(&pins, wanted) {
                pins[index] = pin;
                lines.push(line_for(&self.settings[index], pin, self.board));
            }
        }
        lines
    }

    fn next_changes(&self, pins: &[Pin], wanted: &[Pin]) -> Vec<(usize, Pin)> {
        let pending = || (0..pins.len()).filter(|&index| pins[index] != wanted[index]);
        if let Some(index) = pending().find(|&index| !pins.contains(&wanted[index])) {
            return vec![(index, wanted[index])];
        }
        // Each waits for another's pin, so one steps aside.
        let step_aside = |index: usize| {
            let is_fit = |pin| self.objection(&self.settings[index], pin).is_none();
            let mut free = (self.sockets.iter().copied()).filter(|pin| !pins.contains(pin));
            Some((index, free.find(|&pin| is_fit(pin))?))
        };
        if let Some(change) = pending().find_map(step_aside) {
            return vec![change];
        }
        // The last free pin of an ESP32-C3 may be GPIO2, which only DC can have. It lends its own.
        let lender = (0..pins.len()).find_map(step_aside);
        let (lender, borrower) = lender
            .zip(pending().next())
            .expect("a board has a pin to spare");
        vec![lender, (borrower, pins[lender.0])]
    }
}

/// The pin is written as it is printed on the board: 8, or A0.
fn line_for(setting: &PinSetting, pin: Pin, board: &BoardSpec) -> String {
    let (setting, pin) = (
        String::from_iter(setting.name()),
        board.pin_name(pin.number()),
    );
    let pin = pin.trim_start_matches("GPIO").trim_start_matches('D');
    format!("set {setting} {pin}")
}

/// The moved wires, in the form of [`read_moves`].
pub fn moved_wires(simulation: &Simulation) -> String {
    write_moves(simulation.build().board, wire_ends(simulation).into_iter())
}

/// What a real board needs to get this wiring: the wires to move, and the lines to send.
/// `value_of` gives the board's settings by name.
pub fn offer(
    simulation: &Simulation,
    wires: &str,
    value_of: impl Fn(&str) -> Option<u8>,
) -> Result<Value, String> {
    let own = PinSettings::of(simulation, &simulation.pins_in_force());
    let (board, wanted) = (own.board, own.after(&read_moves(simulation, wires)?)?);
    let (mut pins, mut moves) = (Vec::new(), Vec::new());
    for (setting, to) in own.settings.iter().zip(&wanted) {
        let name = String::from_iter(setting.name());
        let number = value_of(&name).ok_or(format!("the board has no setting {name}"))?;
        let found = own.sockets.iter().find(|pin| pin.number() == number);
        let Some(&pin) = found.filter(|pin| !pins.contains(*pin)) else {
            return Err(format!("this board's {name} does not suit the {board}"));
        };
        pins.push(pin);
        if pin != *to {
            let (from, to) = (board.pin_name(number), board.pin_name(to.number()));
            moves.push(json!({ "setting": name, "from": from, "to": to }));
        }
    }
    Ok(json!({ "type": "offer", "moves": moves, "lines": own.lines(pins, &wanted) }))
}

/// What the page is told.
pub fn describe(simulation: &Simulation, in_force: &PinsInForce) -> Value {
    let board = simulation.build().board;
    let name = |pin: Pin| board.pin_name(pin.number());
    let (ends, wires) = (wire_ends(simulation), simulation.bench().movable_wires());
    let moved = wires.iter().filter_map(|wire| {
        let setting = in_force.iter().find(|(it, _)| it.default == wire.pin);
        let (pin, expected) = (end_of(wire.pin, &ends), setting.map_or(wire.pin, |it| it.1));
        (pin != wire.pin || expected != pin).then(|| {
            json!({
                "part": wire.component,
                "terminal": wire.terminal,
                "guide": name(wire.pin),
                "pin": name(pin),
                "expected": name(expected),
                "setting": setting.map(|it| line_for(&it.0, pin, board)),
            })
        })
    });
    json!({
        "moved": moved.collect::<Value>(),
        "refusal": PinSettings::of(simulation, in_force).after(&ends).err(),
        "wires": moved_wires(simulation),
        "pins": write_moves(board, in_force.iter().map(|&(it, pin)| (it.default, pin))),
    })
}
