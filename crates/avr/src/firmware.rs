//! What an image of our own firmware lets the emulator see and do.
//!
//! It keeps its activity in GPIOR0, and as it starts it puts its clock's address into GPIOR1 and
//! GPIOR2. Neither needs a symbol, so a `.hex` is as good as an ELF file.

use boardbox_machines::Activity;

use crate::chip::has_halted;
use crate::image::Announcement;
use crate::{Core, Image};

pub struct Firmware {
    announcement: Announcement,
    panic_handler: Option<u32>,
    /// The clock's first value, until start-up code has cleared the RAM that holds it.
    starting_clock: Option<u32>,
    told_to_panic: bool,
    /// Whether it has slept since it was last looked at.
    pub has_slept: bool,
    pub clock_micros: Option<u32>,
    pub activity: Option<Activity>,
}

impl Firmware {
    pub fn in_image(image: &Image) -> Option<Self> {
        Some(Self {
            announcement: image.announcement()?,
            panic_handler: image.panic_handler,
            starting_clock: None,
            told_to_panic: false,
            has_slept: false,
            clock_micros: None,
            activity: None,
        })
    }

    pub fn reset(&mut self, clock_micros: u32) {
        (self.starting_clock, self.told_to_panic) = (Some(clock_micros), false);
        self.activity = None;
    }

    pub fn is_starting(&self) -> bool {
        self.starting_clock.is_some()
    }

    /// Runs one instruction of the start-up code, and sets the clock when that is through.
    pub fn start_step(&mut self, core: &mut impl Core) {
        core.run_until(0);
        let is_through = core.program_counter() == self.announcement.code;
        if let Some(micros) = self.starting_clock.take_if(|_| is_through)
            && let Some(clock) = self.clock(core)
        {
            *clock = micros.to_le_bytes();
        }
    }

    fn clock<'core>(&self, core: &'core mut impl Core) -> Option<&'core mut [u8; 4]> {
        let from_there = core.data().get_mut(self.announcement.clock.into()..)?;
        from_there.first_chunk_mut()
    }

    pub fn panic(&mut self, core: &mut impl Core) -> Result<(), String> {
        core.jump((self.panic_handler).ok_or("`fault panic` needs the image's .elf file")?);
        self.told_to_panic = true;
        Ok(())
    }

    pub fn watch(&mut self, core: &mut impl Core) -> Result<(), String> {
        self.clock_micros = self.clock(core).map(|bytes| u32::from_le_bytes(*bytes));
        let said = core.peripherals().general_register();
        self.activity = match (self.told_to_panic, has_halted(core)) {
            (false, true) => return Err("the firmware panicked".into()),
            (true, true) => Some(Activity::Waiting),
            (true, false) => Some(Activity::Working),
            (false, false) if self.is_starting() => None,
            (false, false) => boardbox_sim::chip::activity_from(said),
        };
        // The firmware reports only between polls, and a poll that paints a matrix takes milliseconds.
        if !std::mem::take(&mut self.has_slept) {
            self.activity = self.activity.map(|it| it.max(Activity::Working));
        }
        Ok(())
    }
}
