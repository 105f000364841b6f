//! The chip-time limits of the images with addressable LEDs. Their model checks
//! every pulse of every test, on an AVR to the cycle.

use std::collections::HashSet;

use boardbox_machines::Activity;
use boardbox_sim::time::{MILLI, Nanos, SECOND};
use boardbox_sim::{Script, Simulation};
use libtest_mimic::{Failed, Trial};

use crate::Subject;

pub fn trials(subject: Subject) -> Vec<Trial> {
    let mut trials = match subject.circuit.machine {
        "pixel-tictactoe" if !subject.is_avr() => {
            vec![subject.trial("press-shows", pixel_press_shows)]
        }
        "pixel-tictactoe" => vec![
            subject.trial("press-shows", pixel_press_shows),
            subject.trial("same-game-after-every-boot", |image| {
                games_differ(image, "place")
            }),
        ],
        "othello-matrix" => vec![
            subject.trial("press-shows", othello_press_shows),
            subject.trial("clock-keeps-time", clock_keeps_time),
            subject.trial("same-game-after-every-boot", |image| {
                games_differ(image, "select")
            }),
            subject.trial("taunt-scrolls::othello6", |image| {
                taunt_scrolls(image, "othello6", 36)
            }),
            subject.trial("taunt-scrolls::othello8", |image| {
                taunt_scrolls(image, "othello8", 4)
            }),
        ],
        _ => return Vec::new(),
    };
    trials.push(subject.trial("pulses-suit-the-first-ws2812", pulses_are_short));
    trials
}

/// The model takes FastLED's longer pulses, but the first WS2812's datasheet stops at 850 ns.
fn pulses_are_short(image: &mut Simulation) -> Result<(), Failed> {
    run(image, "send selftest")?;
    let view = image.bench().view();
    let leds = view.get("leds").or(view.get("matrix")).ok_or("no LEDs")?;
    match leds["longest-pulse"].as_u64() {
        Some(750..=850) => Ok(()),
        other => Err(format!("the longest pulse lasts {other:?} ns").into()),
    }
}

fn run(image: &mut Simulation, script: &str) -> Result<(), Failed> {
    Ok(Script::parse(script)?.run(image)?)
}

/// The clock starts as the contact first closes, so bounce and debouncing count against the limit.
fn press(image: &mut Simulation, button: &str, shown: &str) -> Result<(), Failed> {
    let shown = Script::parse(&format!("expect part {shown}"))?;
    if shown.run(image).is_ok() {
        return Err("the press cannot be told from what is there already".into());
    }
    let start = image.now();
    run(image, &format!("nowait down {button}"))?;
    while let Err(error) = shown.run(image) {
        if image.now() > start + 50 * MILLI {
            return Err(format!("50 ms after {button} went down: {error}").into());
        }
        image.run_for(MILLI)?;
    }
    println!("{button} shows after {} ms", (image.now() - start) / MILLI);
    Ok(())
}

/// Each round meets the blinking, and the sampling of the buttons, at another moment.
fn pixel_press_shows(image: &mut Simulation) -> Result<(), Failed> {
    for millis in (0..300).step_by(67) {
        run(image, &format!("send new\nwait {millis}ms"))?;
        press(image, "next", "leds/hues .g./.../...")?;
        run(image, "up next")?;
        press(image, "place", "leds/hues .w./.../...")?;
        run(image, "up place")?;
    }
    Ok(())
}

fn othello_press_shows(image: &mut Simulation) -> Result<(), Failed> {
    run(
        image,
        "send set seed 1\nsend level best\nsend game othello8",
    )?;
    for millis in (300..550).step_by(43) {
        run(image, &format!("send new\nwait {millis}ms"))?;
        press(image, "select", "matrix/levels/2/3 18")?;
        run(image, &format!("nowait up select\nwait {millis}ms"))?;
        if image.chip().activity() != Some(Activity::Thinking) {
            return Err("the second press was meant to fall within a search".into());
        }
        // With no cursor to move, it makes the last disc paler.
        press(image, "next", "matrix/colours/2/3 #9696ff")?;
        run(image, "nowait up next")?;
    }
    Ok(())
}

/// Each frame keeps interrupts off for 2 ms. Every `level` line asks for one, so there are
/// fifty a second, and serial bytes arrive during them.
fn clock_keeps_time(image: &mut Simulation) -> Result<(), Failed> {
    let readings = |image: &Simulation| {
        let frames = image.bench().view()["matrix"]["frames"].as_u64();
        frames.zip(image.chip().clock_micros()).ok_or("no readings")
    };
    const LINES: u64 = 50 * 60;
    let (start, before) = (image.now(), readings(image)?);
    for line in 1..=LINES {
        image.bench().type_bytes(b"level easy\n");
        image.run_for(start + line * 20 * MILLI - image.now())?;
    }
    let after = readings(image)?;
    let (frames, millis) = (after.0 - before.0, (after.1 - before.1) / 1000);
    let facts = format!("{frames} frames in a minute, which the chip counted as {millis} ms");
    println!("{facts}");
    if frames < LINES || millis.abs_diff(60_000) > 600 {
        return Err(facts.into());
    }
    image.settle()?;
    match image.serial().matches("level easy").count() as u64 {
        LINES => Ok(()),
        answered => Err(format!("only {answered} of {LINES} lines were answered").into()),
    }
}

/// Ten boots, in which only the moment of the first press differs.
fn games_differ(image: &mut Simulation, button: &str) -> Result<(), Failed> {
    run(image, "send level easy")?;
    let mut answers = HashSet::new();
    for millis in (0..10).map(|boot| 7 * boot) {
        run(
            image,
            &format!("send new first\npower-cycle\nwait {millis}ms\npress {button}"),
        )?;
        answers.insert(image.cells());
    }
    match answers.len() {
        1 => Err("the computer gave the same answer every time".into()),
        _ => Ok(()),
    }
}

/// Plays up to `moves` moves against `best`. The trial itself limits each thought to 2 s.
fn taunt_scrolls(image: &mut Simulation, game: &str, moves: usize) -> Result<(), Failed> {
    /// A taunt stands for two beats of 250 ms, and then moves at every beat.
    const LONGEST_STAND: Nanos = 600 * MILLI;
    run(
        image,
        &format!("send set seed 1\nsend level best\nsend game {game}"),
    )?;
    for _ in 0..moves {
        run(image, "nowait send 0\nwait 20ms")?;
        let (mut rows, mut since) = (image.lcd(), image.now());
        while !image.wants_input() {
            image.run_for(5 * MILLI)?;
            if image.lcd() != rows || image.chip().activity() != Some(Activity::Thinking) {
                (rows, since) = (image.lcd(), image.now());
            } else if image.now() > since + LONGEST_STAND {
                return Err(format!("the LCD stands still at {rows:?}").into());
            }
        }
        if image.serial().contains("\nresult ") {
            break;
        }
    }
    println!(
        "the longest thought took {} ms",
        image.longest_thought() / MILLI
    );
    if image.longest_thought() < SECOND {
        return Err("no search was long enough to show anything".into());
    }
    Ok(())
}
