//! The circuits' builds, the table of boards and the players' `Board` must tell one story.

use std::cell::RefCell;
use std::rc::Rc;

use boardbox_players::{Board, Decision, Level, Player};
use boardbox_rules::{AnyPosition, Game, Position};
use boardbox_sim::{Options, Script, Simulation, circuits};

#[test]
fn the_players_boards_agree_with_the_table() {
    for board in Board::ALL {
        let own: Vec<_> = (circuits::builds().filter(|it| it.board.id == board.id())).collect();
        assert!(!own.is_empty() && own.iter().all(|build| build.player() == board));
        for game in Game::ALL {
            let mut builds = circuits::builds().filter(|build| build.player() == board);
            let is_built = builds.any(|build| build.circuit.games.contains(&game));
            assert_eq!(board.plays(game), is_built, "{game} on {board}");
        }
    }
}

#[test]
fn each_row_names_its_own_circuit_and_a_board_of_its_own() {
    for circuit in circuits::ALL {
        for build in circuit.builds {
            assert_eq!(build.circuit.machine, circuit.machine);
            let found = circuit.build(Some(build.board.id)).unwrap();
            assert!(std::ptr::eq(found, build), "{build:?} is there twice");
        }
    }
}

/// Plays the last legal move.
struct LastMove(Option<Decision>);

impl Player for LastMove {
    type Position = AnyPosition;

    fn start(&mut self, position: &AnyPosition, _: Level, _: u16) {
        self.0 = position.legal_moves().last().map(Decision::unsearched);
    }

    fn step(&mut self, _: u16) -> Option<Decision> {
        self.0
    }

    fn nodes(&self) -> u32 {
        0
    }
}

#[test]
fn a_guest_takes_the_place_of_the_machines_player_even_after_a_reset() {
    let options = Options {
        player: Some(Rc::new(RefCell::new(LastMove(None)))),
        ..Options::default()
    };
    let build = circuits::build("pixel-tictactoe", None).unwrap();
    let mut pixel = Simulation::start(build, options).unwrap();
    pixel.settle().unwrap();
    let game = "send new first
send 1
wait 2s
send 2
wait 2s
expect cells xx./.../.oo";
    let script = Script::parse(&format!(
        "{game}
reset
{game}"
    ))
    .unwrap();
    script.run_strictly(&mut pixel).unwrap();
}
