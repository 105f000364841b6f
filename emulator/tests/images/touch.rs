//! The touch machine's limits in chip time, and its source of chance. `--nocapture` shows the figures.

use boardbox_machines::Activity;
use boardbox_sim::part::Input;
use boardbox_sim::time::{MICRO, MILLI, Nanos};
use boardbox_sim::{Script, Simulation};
use libtest_mimic::{Failed, Trial};

use crate::Subject;

const TOP_OF_BUTTONS: usize = 285;

pub fn trials(subject: Subject) -> Vec<Trial> {
    if subject.circuit.machine != "touch-tictactoe" {
        return Vec::new();
    }
    vec![
        subject.trial("limits::drawing", drawing),
        subject.trial("limits::response-while-thinking", response_while_thinking),
        subject.trial("limits::first-move", first_move),
        subject.trial("same-game-after-every-boot", other_boots),
    ]
}

/// Times since a finger landed.
#[derive(Default)]
struct Response {
    /// The last moment at which the machine was still seen waiting.
    noticed: Nanos,
    first_pixel: Option<Nanos>,
    /// Above the buttons: the mark, a winning line, the status and the tally.
    last_pixel_of_move: Nanos,
    last_pixel: Nanos,
}

fn touch(image: &mut Simulation, x: u16, y: u16) -> Result<Response, Failed> {
    image.bench().take_changed_pixels();
    image.bench().input(&Input::Finger(Some((x, y))))?;
    let (landed, mut response) = (image.now(), Response::default());
    while image.now() < landed + 100 * MILLI {
        image.run_for(100 * MICRO)?;
        let elapsed = image.now() - landed;
        let changed = image.bench().take_changed_pixels();
        if let Some(patch) = changed {
            response.first_pixel.get_or_insert(elapsed);
            response.last_pixel = elapsed;
            if patch.y < TOP_OF_BUTTONS {
                response.last_pixel_of_move = elapsed;
            }
        } else if response.first_pixel.is_none()
            && image.chip().activity() == Some(Activity::Waiting)
        {
            response.noticed = elapsed;
        }
    }
    Script::parse("nowait touch-up\nwait 63ms")?.run(image)?;
    Ok(response)
}

fn within(what: &str, time: Option<Nanos>, limit: Nanos) -> Result<(), Failed> {
    let time = time.ok_or(format!("{what}: never"))?;
    let figure = format!(
        "{what}: {:.1} ms, of {limit} allowed",
        time as f64 / MILLI as f64
    );
    println!("{figure}");
    if time <= limit * MILLI {
        Ok(())
    } else {
        Err(figure.into())
    }
}

/// The last move wins on a diagonal, which also changes the tally and the buttons.
fn drawing(image: &mut Simulation) -> Result<(), Failed> {
    Script::parse("send new two")?.run(image)?;
    for (x, y) in [(48, 88), (120, 88), (120, 160), (192, 88), (192, 232)] {
        let response = touch(image, x, y)?;
        within("press shown", response.first_pixel, 50)?;
        let drawing = |until: Nanos| until.checked_sub(response.noticed);
        within("move drawn", drawing(response.last_pixel_of_move), 30)?;
        within("buttons drawn too", drawing(response.last_pixel), 50)?;
    }
    Ok(Script::parse("expect cells xoo/.x./..x")?.run(image)?)
}

fn response_while_thinking(image: &mut Simulation) -> Result<(), Failed> {
    // Two moves by hand take the game out of the book, whose answers come at once.
    let script = "send game connect4\nsend new two\nsend 1\nsend 1\nsend mode first\n\
                  nowait send 1\nwait 200ms";
    Script::parse(script)?.run(image)?;
    if image.chip().activity() != Some(Activity::Thinking) {
        return Err("the computer is not thinking".into());
    }
    within("menu shown", touch(image, 48, 300)?.first_pixel, 50)?;
    Ok(Script::parse("expect part screen/board none")?.run(image)?)
}

/// The original searches 7,864 positions from the empty board.
fn first_move(image: &mut Simulation) -> Result<(), Failed> {
    Script::parse("send new second")?.run(image)?;
    let serial = image.serial();
    let count = serial.split(' ').skip_while(|&word| word != "nodes").nth(1);
    let nodes: u32 = count.ok_or("no search was reported")?.parse()?;
    if !(100..7864).contains(&nodes) {
        return Err(format!("it searched {nodes} positions").into());
    }
    within(
        &format!("{nodes} positions searched"),
        Some(image.longest_thought()),
        100,
    )
}

/// Any corner is a right answer to the centre, so the timing of the touch decides.
fn other_boots(image: &mut Simulation) -> Result<(), Failed> {
    let mut first_answer = None;
    for boot in 0..10 {
        let script = format!("wait {}ms\ntouch 120 160", 37 * boot);
        Script::parse(&script)?.run(image)?;
        if *first_answer.get_or_insert(image.cells()) != image.cells() {
            return Ok(());
        }
        Script::parse("power-cycle")?.run(image)?;
    }
    Err("ten boots gave the same answer".into())
}
