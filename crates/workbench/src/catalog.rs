//! Every circuit, for the page to draw.

use boardbox_boards::LOOKALIKES;
use boardbox_sim::circuit::{Build, Circuit};
use boardbox_sim::circuits;
use boardbox_sim::wiring::{Component, Net};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::ascii::FONT_6X10;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use serde_json::{Value, json};

use crate::hardware;

pub fn describe() -> Value {
    let machines: Value = circuits::ALL.iter().copied().map(machine).collect();
    json!({
        "type": "catalog",
        "machines": machines,
        "lookalikes": LOOKALIKES,
        "font": dot_font(),
        "largest_file": boardbox_avr::LARGEST_FILE,
    })
}

/// Letters five dots wide, for the page's LCD. Each row is a number whose highest bit is the left dot.
fn dot_font() -> Value {
    let (font, width) = (&FONT_6X10, FONT_6X10.character_size.width as i32);
    let letters_a_row = font.image.size().width as i32 / width;
    let rows = |letter| {
        let index = font.glyph_mapping.index(letter) as i32;
        let corner = Point::new(index % letters_a_row * width, index / letters_a_row * 10);
        let is_on = |x, y| font.image.pixel(corner + Point::new(x, y)) == Some(BinaryColor::On);
        let row = |y| (0..5).fold(0, |bits, x| 2 * bits + u8::from(is_on(x, y)));
        (1..10).map(row).collect::<Value>()
    };
    (' '..='~').map(|letter| (letter, rows(letter))).collect()
}

fn machine(circuit: &'static Circuit) -> Value {
    let components = circuit.components.iter().map(id_and_name);
    json!({
        "name": circuit.machine,
        "summary": circuit.summary,
        "credit": circuit.credit,
        "baud": circuit.baud,
        "games": circuit.games.iter().map(|game| game.name()).collect::<Value>(),
        "components": components.collect::<Value>(),
        "boards": circuit.builds.iter().map(board).collect::<Value>(),
    })
}

fn id_and_name(component: &Component) -> Value {
    json!([component.id, component.name])
}

fn board(build: &Build) -> Value {
    let components = build.circuit.components.iter().chain(build.optional);
    let wires = components.flat_map(|it| wires(it, build));
    let bench = build.bench();
    let sockets = (bench.sockets().into_iter()).map(|pin| build.board.pin_name(pin.number()));
    json!({
        "id": build.board.id,
        "title": build.board.title,
        "hardware": hardware::describe(build),
        "wires": wires.collect::<Value>(),
        "sockets": sockets.collect::<Value>(),
        "optional": build.optional.iter().map(id_and_name).collect::<Value>(),
        "faults": bench.faults(),
    })
}

/// Each end of a wire is a component and its terminal. The board counts as a component.
fn wires(component: &Component, build: &Build) -> impl Iterator<Item = Value> {
    component.wires.iter().filter_map(|&(terminal, net)| {
        let on_board = json!(["board", net.label(build.board)]);
        let (kind, to) = match net {
            Net::Pin(_) | Net::Sda | Net::Scl => ("pin", on_board),
            Net::Ground => ("ground", on_board),
            Net::Supply(_) | Net::LogicSupply => ("supply", on_board),
            Net::Terminal(other, terminal) => ("link", json!([other, terminal])),
            Net::Open => return None,
        };
        Some(json!({ "kind": kind, "from": [component.id, terminal], "to": to }))
    })
}
