//! Reads facts about a program from its start-up code, which avr-gcc links into every one.

use crate::cpu::Instruction::{self, *};

const SPL: u8 = 0x5D;
const SPH: u8 = 0x5E;
const GPIOR1: u8 = 0x4A;
const GPIOR2: u8 = 0x4B;

/// Where our firmware tells its clock's address, and that address.
#[derive(Clone, Copy)]
pub struct Announcement {
    pub code: u32,
    pub clock: u16,
}

/// What each word of a flash would mean as an instruction.
pub struct Listing(Vec<Instruction>);

fn instruction_at(flash: &[u8], address: usize) -> Option<Instruction> {
    let word = |address: usize| Some(u16::from_le_bytes(*flash.get(address..)?.first_chunk()?));
    let next = word(address + 2).unwrap_or(0xFFFF);
    Some(Instruction::decode(word(address)?, next, true))
}

/// Where the instruction at `address` jumps to, if it is a jump.
pub fn jump_target(flash: &[u8], address: u32) -> Option<u32> {
    match instruction_at(flash, address as usize)? {
        Jmp(top, rest) => Some(2 * (u32::from(top) << 16 | u32::from(rest))),
        Rjmp(words) => (address + 2).checked_add_signed(2 * i32::from(words)),
        _ => None,
    }
}

fn join(low: u8, high: u8) -> u16 {
    u16::from_le_bytes([low, high])
}

impl Listing {
    pub fn of(flash: &[u8]) -> Self {
        let addresses = (0..flash.len()).step_by(2);
        Self(Vec::from_iter(
            addresses.filter_map(|at| instruction_at(flash, at)),
        ))
    }

    pub fn starts_with_an_instruction(&self) -> bool {
        self.0.first().is_some_and(|&first| first != Invalid)
    }

    /// The first answer that `read` gives, on the code from each address in turn.
    fn find<T>(&self, read: impl Fn(u32, &[Instruction]) -> Option<T>) -> Option<T> {
        (0..self.0.len()).find_map(|index| read(2 * index as u32, &self.0[index..]))
    }

    /// The stack pointer starts at the end of the chip's RAM.
    pub fn ram_end(&self) -> Option<u16> {
        self.find(|_, code| match *code {
            [Ldi(28, low), Ldi(29, high), Out(29, SPH), Out(28, SPL), ..] => Some(join(low, high)),
            _ => None,
        })
    }

    /// An image ends with its variables' first values. The loop that copies them to RAM,
    /// `__do_copy_data`, says where they lie and how long they are.
    pub fn end_of_data(&self) -> Option<usize> {
        self.find(|_, code| {
            let [
                Ldi(17, end_high),
                Ldi(26, low),
                Ldi(27, high),
                ref code @ ..,
            ] = *code
            else {
                return None;
            };
            let [Ldi(30, from_low), Ldi(31, from_high), third, ..] = *code else {
                return None;
            };
            // Only a chip with more than 64 KiB loads a third byte of the address.
            let top = if let Ldi(16, top) = third { top } else { 0 };
            let end_low = code.windows(2).take(7).find_map(|pair| match *pair {
                [StIncrement(0, 26), Cpi(26, end_low)] => Some(end_low),
                _ => None,
            })?;
            let length = join(end_low, end_high).checked_sub(join(low, high))?;
            let from = usize::from(top) << 16 | usize::from(join(from_low, from_high));
            Some(from + usize::from(length))
        })
    }

    /// The variables that start as zeros come last in RAM, and `__do_clear_bss` clears them.
    pub fn end_of_statics(&self) -> Option<u16> {
        self.find(|_, code| match *code {
            [
                Ldi(_, high),
                Ldi(26, _),
                Ldi(27, _),
                Rjmp(1),
                StIncrement(1, 26),
                Cpi(26, low),
                ..,
            ] => Some(join(low, high)),
            _ => None,
        })
    }

    pub fn announcement(&self) -> Option<Announcement> {
        self.find(|address, code| match *code {
            [
                Ldi(30, low),
                Ldi(31, high),
                Out(30, GPIOR1),
                Out(31, GPIOR2),
                ..,
            ] => Some(Announcement {
                code: address,
                clock: join(low, high),
            }),
            _ => None,
        })
    }
}
