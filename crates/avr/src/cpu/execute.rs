//! What each instruction does, and in how many cycles.
//!
//! All of `Run` is inlined into one loop. A single real call would move it from the host's
//! registers into memory.

use super::flags::{CARRY, INTERRUPTS, TRANSFER};
use super::instruction::Instruction::{self, *};
use super::instruction::{Reg, Z};
use super::memory::{EIND, RAMPZ};
use super::{DataSpace, Registers, State};
use crate::{Cycle, Model, Peripherals};

/// The CPU while it runs.
pub(super) struct Run<'cpu> {
    pub at: Registers,
    /// Lowered whenever the rest of the chip needs a turn.
    pub until: Cycle,
    /// The end of the instruction that last switched interrupts on.
    pub interrupts_on_at: Cycle,
    pub model: &'static Model,
    pub flash: &'cpu [u8],
    pub program: &'cpu [Instruction],
    pub data: &'cpu mut DataSpace,
    pub peripherals: &'cpu mut Peripherals,
}

impl<'cpu> Run<'cpu> {
    #[inline(always)]
    pub fn go(&mut self) {
        loop {
            let instruction = self.fetch();
            self.at.pc += 1;
            let cycles = self.execute(instruction);
            self.at.cycle += cycles;
            if self.at.cycle >= self.until && self.at.cycle != self.interrupts_on_at {
                return;
            }
        }
    }

    /// The program counter wraps round at the end of the flash.
    #[inline(always)]
    fn fetch(&mut self) -> &'cpu Instruction {
        self.program.get(self.at.pc as usize).unwrap_or_else(|| {
            std::hint::cold_path();
            self.at.pc %= self.program.len() as u32;
            &self.program[self.at.pc as usize]
        })
    }

    /// Returns the cycles that it took. The program counter is already past its first word.
    #[inline(always)]
    #[rustfmt::skip]
    fn execute(&mut self, instruction: &Instruction) -> Cycle {
        // Gives a register the result of one of the flags' sums.
        macro_rules! calculate {
            ($d:ident, $sum:ident($($operand:expr),*)) => {{
                let result = self.at.flags.$sum($($operand),*);
                self.set($d, result);
                1
            }};
        }
        match *instruction {
            Add(d, r) => calculate!(d, add(self.get(d), self.get(r), 0)),
            Adc(d, r) => calculate!(d, add(self.get(d), self.get(r), self.at.flags.carry())),
            Sub(d, r) => calculate!(d, subtract(self.get(d), self.get(r), 0)),
            Sbc(d, r) => calculate!(d, subtract_more(self.get(d), self.get(r))),
            Subi(d, k) => calculate!(d, subtract(self.get(d), k, 0)),
            Sbci(d, k) => calculate!(d, subtract_more(self.get(d), k)),
            Neg(d) => calculate!(d, subtract(0, self.get(d), 0)),
            And(d, r) => calculate!(d, logic(self.get(d) & self.get(r))),
            Or(d, r) => calculate!(d, logic(self.get(d) | self.get(r))),
            Eor(d, r) => calculate!(d, logic(self.get(d) ^ self.get(r))),
            Andi(d, k) => calculate!(d, logic(self.get(d) & k)),
            Ori(d, k) => calculate!(d, logic(self.get(d) | k)),
            Com(d) => { self.at.flags.set(0, CARRY); calculate!(d, logic(!self.get(d))) }
            Inc(d) => calculate!(d, count(self.get(d).wrapping_add(1), self.get(d) == 0x7F)),
            Dec(d) => calculate!(d, count(self.get(d).wrapping_sub(1), self.get(d) == 0x80)),
            Asr(d) => calculate!(d, shift_right(self.get(d), self.get(d) & 0x80)),
            Lsr(d) => calculate!(d, shift_right(self.get(d), 0)),
            Ror(d) => calculate!(d, shift_right(self.get(d), self.at.flags.carry() << 7)),
            Cp(d, r) => { self.at.flags.subtract(self.get(d), self.get(r), 0); 1 }
            Cpc(d, r) => { self.at.flags.subtract_more(self.get(d), self.get(r)); 1 }
            Cpi(d, k) => { self.at.flags.subtract(self.get(d), k, 0); 1 }
            Adiw(d, k) => self.add_to_pair(d, k.into()),
            Sbiw(d, k) => self.add_to_pair(d, -i16::from(k)),
            Mul(d, r, kind) => {
                let product = self.at.flags.multiply(self.get(d), self.get(r), kind);
                self.set_pair(0, product);
                2
            }

            Mov(d, r) => { self.set(d, self.get(r)); 1 }
            Movw(d, r) => { self.set_pair(d, self.pair(r)); 1 }
            Ldi(d, k) => { self.set(d, k); 1 }
            Swap(d) => { self.set(d, self.get(d).rotate_left(4)); 1 }
            Ldd(d, pointer, offset) => { self.load(d, self.pair(pointer).wrapping_add(offset.into())); 2 }
            LdIncrement(d, pointer) => { let from = self.increment(pointer); self.load(d, from); 2 }
            LdDecrement(d, pointer) => { let from = self.decrement(pointer); self.load(d, from); 2 }
            Lds(d, from) => { self.at.pc += 1; self.load(d, from); 2 }
            Std(r, pointer, offset) => self.store(self.pair(pointer).wrapping_add(offset.into()), self.get(r)),
            StIncrement(r, pointer) => { let (value, to) = (self.get(r), self.increment(pointer)); self.store(to, value) }
            StDecrement(r, pointer) => { let (value, to) = (self.get(r), self.decrement(pointer)); self.store(to, value) }
            Sts(r, to) => { self.at.pc += 1; self.store(to, self.get(r)) }
            Lpm(d, goes_on) => self.load_from_flash(d, None, goes_on),
            Elpm(d, goes_on) => self.load_from_flash(d, Some(RAMPZ), goes_on),
            Push(r) => { self.push(self.get(r)); 2 }
            Pop(d) => { let value = self.pop(); self.set(d, value); 2 }
            In(d, port) => { let value = self.read_io(port.into()); self.set(d, value); 1 }
            Out(r, port) => self.write_io(port.into(), self.get(r), 0xFF, 1),
            Sbi(port, bit) => { let value = self.read_io(port.into()); self.write_io(port.into(), value | bit, bit, 2) }
            Cbi(port, bit) => { let value = self.read_io(port.into()); self.write_io(port.into(), value & !bit, bit, 2) }

            Bset(bit) => self.write_flags(self.at.flags.0 | bit, 1),
            Bclr(bit) => { self.at.flags.set(bit, 0); 1 }
            Bst(d, bit) => { self.at.flags.set(TRANSFER, if self.get(d) & bit == 0 { 0 } else { TRANSFER }); 1 }
            Bld(d, bit) => { self.set(d, self.get(d) & !bit | if self.at.flags.has(TRANSFER) { bit } else { 0 }); 1 }

            Cpse(d, r) => self.skip_if(self.get(d) == self.get(r)),
            Sbrc(r, bit) => self.skip_if(self.get(r) & bit == 0),
            Sbrs(r, bit) => self.skip_if(self.get(r) & bit != 0),
            Sbic(port, bit) => { let value = self.read_io(port.into()); self.skip_if(value & bit == 0) }
            Sbis(port, bit) => { let value = self.read_io(port.into()); self.skip_if(value & bit != 0) }
            Brbs(bit, words) if self.at.flags.has(bit) => { self.jump_by(words.into()); 2 }
            Brbc(bit, words) if !self.at.flags.has(bit) => { self.jump_by(words.into()); 2 }
            Brbs(..) | Brbc(..) | Nop => 1,
            Rjmp(words) => { self.jump_by(words); 2 }
            Jmp(top, rest) => { self.jump_to(top, rest); 3 }
            Ijmp => { self.jump_to(0, self.pair(Z)); 2 }
            Eijmp => { self.jump_to(self.get(EIND), self.pair(Z)); 2 }
            Rcall(words) => { let bytes = self.push_return_address(); self.jump_by(words); 1 + bytes }
            Call(top, rest) => { self.at.pc += 1; 2 + self.call(top, rest) }
            Icall => 1 + self.call(0, self.pair(Z)),
            Eicall => 1 + self.call(self.get(EIND), self.pair(Z)),
            Ret => 2 + self.pop_return_address(),
            Reti => { let bytes = self.pop_return_address(); self.write_flags(self.at.flags.0 | INTERRUPTS, 2 + bytes) }

            Wdr => { self.peripherals.feed_watchdog(self.at.cycle); 1 }
            Sleep => { self.stop(State::Asleep); 1 }
            Invalid => { self.at.pc -= 1; self.stop(State::Crashed); 1 }
        }
    }

    #[inline(always)]
    fn add_to_pair(&mut self, pair: Reg, amount: i16) -> Cycle {
        let result = self.at.flags.add_to_pair(self.pair(pair), amount);
        self.set_pair(pair, result);
        2
    }

    #[inline(always)]
    fn skip_if(&mut self, skips: bool) -> Cycle {
        let words = if skips { self.fetch().length() } else { 0 };
        self.at.pc += words;
        1 + Cycle::from(words)
    }

    #[inline(always)]
    fn jump_by(&mut self, words: i16) {
        self.at.pc = self.at.pc.wrapping_add_signed(words.into());
    }

    #[inline(always)]
    fn jump_to(&mut self, top: u8, rest: u16) {
        self.at.pc = u32::from(top) << 16 | u32::from(rest);
    }

    /// Returns the bytes that it pushed, each of which takes a cycle.
    #[inline(always)]
    fn call(&mut self, top: u8, rest: u16) -> Cycle {
        let bytes = self.push_return_address();
        self.jump_to(top, rest);
        bytes
    }

    #[inline(always)]
    fn stop(&mut self, state: State) {
        (self.at.state, self.until) = (state, 0);
    }
}
