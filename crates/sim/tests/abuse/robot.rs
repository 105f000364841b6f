//! A person who interrupts the robot at any moment, and answers it truthfully.
//! Afterwards the rack must hold the game, disc for disc.

use boardbox_sim::console::{Cause, State, Waiting};
use boardbox_sim::script::Step;
use boardbox_sim::soak::{Evening, check_display, perform, random_move, state};
use boardbox_sim::{Error, Simulation, circuits};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{check, one_of, switch_on};

/// Long enough for a disc that was already sliding when the robot stopped to land.
const LOOK: &str = "wait 300ms";

#[derive(Clone, Debug)]
enum Deed {
    /// Answers the open question, or else plays a move that this number picks.
    GoOn(u64),
    Interrupt(String),
}

/// What a truthful person does when the robot waits for this. The simulator's attendant
/// slides the carriage and empties the rack for them.
fn answer(simulation: &Simulation, state: &State) -> Option<&'static str> {
    let discs = simulation.cells().concat().replace('.', "").len();
    Some(match state.waiting {
        Waiting::Home => "home",
        Waiting::Rack => "ok",
        Waiting::Disc if discs < state.disc?.into() => "redrop",
        Waiting::Disc => "ok",
        _ => return None,
    })
}

/// Each answer must be taken.
pub fn answer_every_question(simulation: &mut Simulation) -> Result<(), Error> {
    for _ in 0..8 {
        simulation.settle()?;
        let now = state(simulation)?;
        let Some(answer) = answer(simulation, &now) else {
            return Ok(());
        };
        perform(
            simulation,
            &format!("send {answer}\nexpect no-reply error:"),
        )?;
    }
    panic!("the robot's questions do not end");
}

/// Types a line, and leaves the robot at whatever it has begun.
fn type_line(simulation: &mut Simulation, line: &str) -> Result<String, Error> {
    perform(simulation, &format!("nowait send {line}\nwait 40ms"))
}

fn go_on(simulation: &mut Simulation, choice: u64) -> Result<(), Error> {
    let Some(now) = State::last_in(&type_line(simulation, "state")?) else {
        return Ok(());
    };
    let line = match answer(simulation, &now) {
        Some(answer) => answer.into(),
        None if now.waiting == Waiting::Over => "new".into(),
        // Also while the robot is still at work on the last one.
        None => random_move(&now, &mut fastrand::Rng::with_seed(choice)).unwrap_or("new".into()),
    };
    let reply = type_line(simulation, &line)?;
    let was_asked = answer(simulation, &now).is_some();
    assert!(
        !(was_asked && reply.contains("error:")),
        "{now:?} refused {line}: {reply}"
    );
    Ok(())
}

fn interrupt(simulation: &mut Simulation, step: &str) -> Result<(), Error> {
    let was_emptied = |simulation: &Simulation| !simulation.cells().concat().contains(['x', 'o']);
    perform(simulation, &format!("nowait {step}\n{LOOK}"))?;
    perform(simulation, "nowait fault mend")?;
    // A cut just after `ok` brings the old game back, whose discs they have cleared away.
    let resumed = State::last_in(&type_line(simulation, "state")?);
    if step.starts_with(['r', 'p'])
        && was_emptied(simulation)
        && resumed.is_some_and(|it| it.position.len() > 2)
    {
        type_line(simulation, "new")?;
    }
    Ok(())
}

fn deed() -> impl Strategy<Value = (Deed, u32)> {
    let interruption = one_of(
        "send stop,send stop,reset,power-cycle,fault stuck SDA low,fault stuck SCL low,send new,\
         send new first,send new two,send new second,send mode first,send mode two,send level easy,\
         send set speed 500,send set defaults,send selftest,send hint,send best 44,send home,\
         send cancel,send cancel",
    );
    let deed = prop_oneof![
        3 => any::<u64>().prop_map(Deed::GoOn),
        1 => interruption.prop_map(Deed::Interrupt),
    ];
    // Milliseconds until the next: within a swing of the servo, within a trip, or until it parks.
    let pause = prop_oneof![10 => 0..1_500_u32, 10 => 0..10_000_u32, 1 => 298_000..308_000_u32];
    (deed, pause)
}

#[test]
fn the_rack_equals_the_game_however_the_robot_is_interrupted() {
    let builds = select(Vec::from_iter(
        circuits::find("connect4-robot").unwrap().builds,
    ));
    let runs = (builds, prop::collection::vec(deed(), 1..50));
    check(60, runs, |(build, deeds)| {
        let robot = &mut switch_on(build)?;
        for (deed, pause) in deeds {
            match deed {
                Deed::GoOn(choice) => go_on(robot, choice)?,
                Deed::Interrupt(step) => interrupt(robot, &step)?,
            }
            perform(robot, &format!("wait {pause}ms"))?;
        }
        perform(robot, "wait 2s")?;
        answer_every_question(robot)?;
        check_display(robot)
    });
}

/// A switch that never opens cannot stop the carriage, so the rail's end does. The motor soon gives up.
#[test]
fn a_dead_end_stop_is_searched_for_one_rail_and_no_further() {
    let mut robot = Simulation::new("connect4-robot", Some("mega")).unwrap();
    let steps =
        "fit end-stop\nfault careless\nfault stuck D22 low\nnowait send set end-stop on\nwait 11s";
    for line in steps.lines().chain(["send state"]) {
        let step = Step::parse(line).unwrap().unwrap();
        step.perform(&mut robot).unwrap();
    }
    let state = State::last_in(&robot.serial()).unwrap();
    assert_eq!(state.cause, Some(Cause::EndStop));
    assert!(robot.serial().contains("D22"));
    let bench = robot.bench();
    assert_eq!(bench.view()["robot"]["coils"], "off");
    let violations = bench.wires.violations();
    assert!(violations.iter().all(|it| it.contains("off the end")));
    assert_eq!(bench.wires.warnings(), [""; 0]);
}

#[test]
fn a_robot_with_all_its_parts_survives_an_evening() {
    let games = std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap());
    let robot = Simulation::new("connect4-robot", Some("mega")).unwrap();
    let mut evening = Evening::new(robot, 1).unwrap();
    for game in 0..games {
        let played = evening.play_game();
        played.unwrap_or_else(|error| panic!("game {game}: {error}"));
    }
    let counts = evening.counts;
    for question in ["jam", "beam", "double", "missed", "did it fall?"] {
        assert!(
            counts.contains_key(&format!("asked: {question}")),
            "{counts:?}"
        );
    }
}
