//! The chip's clock, and the bench's.

use boardbox_sim::time::Nanos;

/// Clock cycles since the simulation began.
pub type Cycle = u64;

pub const CPU_HERTZ: u32 = 16_000_000;
pub const NEVER: Cycle = Cycle::MAX;

/// The first cycle that is not before `time`. One cycle is 62.5 ns.
pub const fn cycle_at(time: Nanos) -> Cycle {
    (time * 2).div_ceil(125)
}

pub const fn time_at(cycle: Cycle) -> Nanos {
    cycle * 125 / 2
}
