//! What the page is told of the parts. Most of it is only what is new.

use boardbox_sim::Simulation;
use boardbox_sim::part::Patch;
use boardbox_sim::time::{MILLI, Nanos};
use data_encoding::BASE64;
use serde_json::{Map, Value, json};

const TRACE_LINES: usize = 40;
/// Longer than any mark blinks or any board flashes.
const LONGEST_BLINK: Nanos = 2500 * MILLI;

#[derive(Default)]
pub struct Framer {
    sent_parts: Value,
    sent_violations: usize,
    sent_warnings: usize,
    /// When the parts last showed the game, or did not have to.
    agreed_at: Nanos,
}

impl Framer {
    /// `expected` is the cells that the parts should show by now, if they should show any.
    pub fn frame(&mut self, simulation: &Simulation, expected: Option<Vec<String>>) -> Value {
        let mut bench = simulation.bench();
        let (now, cells) = (bench.now(), bench.cells());
        if expected.is_none_or(|expected| expected == cells) {
            self.agreed_at = now;
        }
        let parts = self.changed_parts(bench.view());
        let pixels = bench.take_changed_pixels().map(describe_patch);
        let trace = bench.take_trace();
        let violations = bench.wires.violations();
        let seen = std::mem::replace(&mut self.sent_violations, violations.len());
        let warnings = bench.wires.warnings();
        let heard = std::mem::replace(&mut self.sent_warnings, warnings.len());
        json!({
            "type": "frame",
            "time_ms": now / MILLI,
            "parts": parts,
            "pixels": pixels,
            "cells": cells,
            "parts_differ": now > self.agreed_at + LONGEST_BLINK,
            "fitted": bench.wiring().fitted_components().map(|it| it.id).collect::<Value>(),
            "lcd": bench.lcd(),
            "baud": bench.serial.baud(),
            "trace": trace[trace.len().saturating_sub(TRACE_LINES)..],
            "violations": violations[seen..],
            "warnings": warnings[heard..],
        })
    }

    fn changed_parts(&mut self, view: Value) -> Map<String, Value> {
        let parts = view.as_object().into_iter().flatten();
        let changed = parts
            .filter(|&(name, part)| self.sent_parts.get(name) != Some(part))
            .map(|(name, part)| (name.clone(), part.clone()))
            .collect();
        self.sent_parts = view;
        changed
    }
}

fn describe_patch(patch: Patch) -> Value {
    let bytes: Vec<u8> = patch
        .pixels
        .into_iter()
        .flat_map(u16::to_be_bytes)
        .collect();
    json!({ "x": patch.x, "y": patch.y, "width": patch.width, "rgb565": BASE64.encode(&bytes) })
}
