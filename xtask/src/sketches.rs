//! `cargo xtask sketches`: builds the starter sketches as the Arduino IDE would.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use boardbox_boards::Mcu;

use crate::files::{files_in, make_empty};
use crate::firmware::{self, Image};
use crate::shell::{Run, command, root};
use crate::system::{self, Package};

/// Arduino's AVR core, with its libraries and bootloaders.
pub const ARDUINO_CORE: Package = Package {
    debian: "arduino-core-avr",
    homebrew: "arduino-cli",
    is_installed: || arduino_folder().join("cores").is_dir(),
};

/// The core, and those of its libraries that a starter may use.
const SOURCES: [&str; 4] = [
    "cores/arduino",
    "libraries/EEPROM/src",
    "libraries/SPI/src",
    "libraries/Wire/src",
];

/// From the core's `platform.txt`. Debian's avr-gcc leaves `DECIMAL_DIG` out of C++.
const FLAGS: &str = "-Os -flto -ffunction-sections -fdata-sections \
    -DF_CPU=16000000L -DARDUINO=10819 -DARDUINO_ARCH_AVR";
const CPP_FLAGS: &str = "-std=gnu++11 -fno-exceptions -fno-threadsafe-statics -DDECIMAL_DIG=9";

/// A chip, and what the core's `boards.txt` says of its usual board.
struct Target {
    chip: Mcu,
    flags: &'static str,
    variant: &'static str,
}

const TARGETS: [Target; 2] = [
    Target {
        chip: Mcu::Atmega328p,
        flags: "-mmcu=atmega328p -DARDUINO_AVR_UNO",
        variant: "standard",
    },
    Target {
        chip: Mcu::Atmega2560,
        flags: "-mmcu=atmega2560 -DARDUINO_AVR_MEGA2560",
        variant: "mega",
    },
];

/// Builds each machine's sketch for every AVR board that the machine has an image for.
pub fn build_all() -> Result<()> {
    system::require(firmware::PACKAGES.iter().chain([&ARDUINO_CORE]))?;
    let images = Image::all()?;
    for target in &TARGETS {
        let core = target.build_core()?;
        for image in images.iter().filter(|it| it.board.chip == target.chip) {
            let sketch = root().join(format!("sketches/{0}/{0}.ino", image.machine));
            if sketch.exists() {
                let hex = target.build_sketch(&sketch, &core, &image.name())?;
                println!("{}", hex.strip_prefix(root())?.display());
            }
        }
    }
    Ok(())
}

/// Builds a sketch for the Uno, and returns its `.hex`.
pub fn build_for_uno(sketch: &Path, name: &str) -> Result<PathBuf> {
    let [uno, _] = &TARGETS;
    uno.build_sketch(sketch, &uno.build_core()?, name)
}

pub fn folder() -> PathBuf {
    root().join("target/sketches")
}

fn arduino_folder() -> PathBuf {
    match env::var_os("BOARDBOX_BOOTLOADERS") {
        Some(bootloaders) => root().join(bootloaders).join(".."),
        None => "/usr/share/arduino/hardware/arduino/avr".into(),
    }
}

impl Target {
    fn compiler(&self) -> Command {
        let mut gcc = command("avr-gcc");
        gcc.args(FLAGS.split(' ')).args(self.flags.split(' '));
        let variant = format!("variants/{}", self.variant);
        for headers in SOURCES.into_iter().chain([variant.as_str()]) {
            gcc.arg("-I").arg(arduino_folder().join(headers));
        }
        gcc
    }

    /// Returns an archive, from which the linker takes only what a sketch uses.
    fn build_core(&self) -> Result<PathBuf> {
        let objects = folder().join(format!("core-{}", self.variant));
        make_empty(&objects)?;
        for sources in SOURCES.map(|sources| arduino_folder().join(sources)) {
            for file in files_in(&sources)? {
                let flags = match file.rsplit('.').next() {
                    Some("cpp") => CPP_FLAGS,
                    Some("c" | "S") => "-std=gnu11",
                    _ => continue,
                };
                let object = objects.join(file.replace('/', "-") + ".o");
                let mut gcc = self.compiler();
                gcc.args(flags.split(' ')).args(["-w", "-c"]);
                gcc.arg(sources.join(file)).arg("-o").arg(object).run()?;
            }
        }
        let mut archiver = command("avr-gcc-ar");
        archiver.current_dir(&objects).args(["rcs", "core.a"]);
        archiver.args(files_in(&objects)?).run()?;
        Ok(objects.join("core.a"))
    }

    /// The IDE would also declare each function at the top. The starters define theirs before use.
    fn build_sketch(&self, sketch: &Path, core: &Path, name: &str) -> Result<PathBuf> {
        let [elf, hex] = ["elf", "hex"].map(|ending| folder().join(format!("{name}.{ending}")));
        // A sketch that fails must not leave an older one to be tested in its place.
        for file in [&elf, &hex].into_iter().filter(|file| file.exists()) {
            fs::remove_file(file)?;
        }
        let mut gcc = self.compiler();
        gcc.args(CPP_FLAGS.split(' ')).args(["-Wall", "-Wextra"]);
        gcc.args(["-include", "Arduino.h", "-x", "c++"]).arg(sketch);
        gcc.args(["-x", "none"]).arg(core);
        gcc.args(["-lm", "-Wl,--gc-sections", "-o"])
            .arg(&elf)
            .run()?;
        let mut objcopy = command("avr-objcopy");
        objcopy.args(["-O", "ihex", "-R", ".eeprom"]);
        objcopy.arg(elf).arg(&hex).run()?;
        Ok(hex)
    }
}
