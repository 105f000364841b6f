//! The tables "Waveform Generation Mode Bit Description".

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Normal and CTC: up to the top, and from 0 again.
    Plain,
    /// The same, with new compare values taken as it starts again.
    FastPwm,
    /// Up and down, with new compare values taken at the top.
    PhaseCorrect,
    /// The same, with those taken at the bottom.
    FrequencyCorrect,
}

/// Where the count turns or starts again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Top {
    Fixed(u16),
    CompareA,
    Capture,
}

#[derive(Clone, Copy)]
pub struct Mode {
    pub shape: Shape,
    pub top: Top,
}

impl Mode {
    /// `None` for a number that the datasheet reserves.
    pub fn numbered(number: u8, is_wide: bool) -> Option<Self> {
        use {Shape::*, Top::*};
        let (shape, top) = match (is_wide, number) {
            (false, 0) => (Plain, Fixed(0xFF)),
            (true, 0) => (Plain, Fixed(0xFFFF)),
            (false, 2) | (true, 4) => (Plain, CompareA),
            (true, 12) => (Plain, Capture),
            (false, 3) | (true, 5) => (FastPwm, Fixed(0xFF)),
            (true, 6) => (FastPwm, Fixed(0x1FF)),
            (true, 7) => (FastPwm, Fixed(0x3FF)),
            (false, 7) | (true, 15) => (FastPwm, CompareA),
            (true, 14) => (FastPwm, Capture),
            (_, 1) => (PhaseCorrect, Fixed(0xFF)),
            (true, 2) => (PhaseCorrect, Fixed(0x1FF)),
            (true, 3) => (PhaseCorrect, Fixed(0x3FF)),
            (false, 5) | (true, 11) => (PhaseCorrect, CompareA),
            (true, 10) => (PhaseCorrect, Capture),
            (true, 8) => (FrequencyCorrect, Capture),
            (true, 9) => (FrequencyCorrect, CompareA),
            _ => return None,
        };
        Some(Self { shape, top })
    }

    pub fn counts_down_too(self) -> bool {
        matches!(self.shape, Shape::PhaseCorrect | Shape::FrequencyCorrect)
    }

    /// In PWM only output A can toggle, and only with a top that the program sets.
    pub fn lets_toggle(self, channel: usize) -> bool {
        let has_own_top =
            self.top == Top::CompareA || self.top == Top::Capture && self.shape == Shape::FastPwm;
        self.shape == Shape::Plain || channel == 0 && has_own_top
    }
}
