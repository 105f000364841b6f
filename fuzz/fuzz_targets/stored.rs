//! Any records in a machine's storage. The first byte picks the machine.

#![no_main]

use boardbox_sim::time::MILLI;
use boardbox_sim::{Options, Simulation, circuits};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, records)) = input.split_first() else {
        return;
    };
    let circuit = circuits::ALL[usize::from(choice) % circuits::ALL.len()];
    let mut machine = Simulation::start(&circuit.builds[0], Options::default()).unwrap();
    {
        let mut bench = machine.bench();
        let memory = bench.memory.bytes_mut();
        let (first_page, second_page) = memory.split_at_mut(memory.len() / 2);
        let mut pages = [first_page, second_page].map(|page| page.chunks_exact_mut(4));
        for &[key, low, high, choices] in records.as_chunks().0 {
            // Mostly with a sound checksum, or nothing would get past it.
            let zeros = key.count_zeros() + low.count_zeros() + high.count_zeros();
            let check = if choices >= 0xF0 {
                choices % 32
            } else {
                zeros as u8
            };
            if let Some(slot) = pages[usize::from(choices % 2)].next() {
                slot.copy_from_slice(&[key, low, high, check]);
            }
        }
    }
    machine.bench().type_bytes(b"home\n1\nundo\nnew\nset\n");
    machine.run_for(250 * MILLI).unwrap();
    assert!(machine.serial().starts_with("boardbox ") && machine.serial().is_ascii());
    assert_eq!(machine.violations(), [] as [String; 0]);
    assert_eq!(machine.warnings(), [] as [String; 0]);
});
