//! Any bytes at a machine's console. The first byte picks the machine.

#![no_main]

use boardbox_sim::time::MILLI;
use boardbox_sim::{Options, Simulation, circuits};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, typed)) = input.split_first() else {
        return;
    };
    let circuit = circuits::ALL[usize::from(choice) % circuits::ALL.len()];
    let mut machine = Simulation::start(&circuit.builds[0], Options::default()).unwrap();
    machine.bench().type_bytes(typed);
    let deadline = 2000 * MILLI;
    while machine.bench().serial.bytes_on_the_way() > 0 && machine.now() < deadline {
        machine.run_for(MILLI).unwrap();
    }
    machine.run_for(30 * MILLI).unwrap();
    assert!(machine.serial().is_ascii());
    assert_eq!(machine.violations(), [] as [String; 0]);
    assert_eq!(machine.warnings(), [] as [String; 0]);
});
