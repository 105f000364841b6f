//! The instructions, and how each is written in flash, from the AVR Instruction Set Manual.
//!
//! The whole flash is decoded once, so that running an instruction is one `match`.

/// The number of one of the 32 registers. For a pair, it is that of the low byte.
pub type Reg = u8;

pub const X: Reg = 26;
pub const Y: Reg = 28;
pub const Z: Reg = 30;

/// The names are the manual's. The first register is the one that changes. A `Bit` is a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instruction {
    Add(Reg, Reg),
    Adc(Reg, Reg),
    Sub(Reg, Reg),
    Sbc(Reg, Reg),
    Cp(Reg, Reg),
    Cpc(Reg, Reg),
    And(Reg, Reg),
    Or(Reg, Reg),
    Eor(Reg, Reg),
    Mov(Reg, Reg),
    Movw(Reg, Reg),
    Subi(Reg, u8),
    Sbci(Reg, u8),
    Cpi(Reg, u8),
    Andi(Reg, u8),
    Ori(Reg, u8),
    Ldi(Reg, u8),
    Adiw(Reg, u8),
    Sbiw(Reg, u8),
    Com(Reg),
    Neg(Reg),
    Inc(Reg),
    Dec(Reg),
    Swap(Reg),
    Asr(Reg),
    Lsr(Reg),
    Ror(Reg),
    Mul(Reg, Reg, Product),

    /// From the address in a pair of registers, plus an offset.
    Ldd(Reg, Reg, u8),
    LdIncrement(Reg, Reg),
    LdDecrement(Reg, Reg),
    Lds(Reg, u16),
    Std(Reg, Reg, u8),
    StIncrement(Reg, Reg),
    StDecrement(Reg, Reg),
    Sts(Reg, u16),
    /// Whether Z goes up afterwards.
    Lpm(Reg, bool),
    Elpm(Reg, bool),
    Push(Reg),
    Pop(Reg),
    /// With the register's address in the data space.
    In(Reg, u8),
    Out(Reg, u8),
    Sbi(u8, Bit),
    Cbi(u8, Bit),

    Bset(Bit),
    Bclr(Bit),
    Bst(Reg, Bit),
    Bld(Reg, Bit),

    Cpse(Reg, Reg),
    Sbrc(Reg, Bit),
    Sbrs(Reg, Bit),
    Sbic(u8, Bit),
    Sbis(u8, Bit),
    Brbs(Bit, i8),
    Brbc(Bit, i8),
    Rjmp(i16),
    Rcall(i16),
    /// The top and the rest of an address in words.
    Jmp(u8, u16),
    Call(u8, u16),
    Ijmp,
    Icall,
    Eijmp,
    Eicall,
    Ret,
    Reti,

    Nop,
    Sleep,
    Wdr,
    Invalid,
}

pub type Bit = u8;

/// Which of the six multiplications: whether each factor has a sign, and whether they are fractions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Product {
    Mul,
    Muls,
    Mulsu,
    Fmul,
    Fmuls,
    Fmulsu,
}

use Instruction::*;

/// Where `in` and `out` count from.
const FIRST_IO: u8 = 0x20;

impl Instruction {
    /// `next` is the word after it, which the long instructions take for an address.
    pub fn decode(word: u16, next: u16, is_mega: bool) -> Self {
        let field = |shift: u16, mask: u16| (word >> shift & mask) as u8;
        let (d, r) = (field(4, 0x1F), field(0, 0xF) | field(5, 0x10));
        let (upper, constant) = (16 + field(4, 0xF), field(0, 0xF) | field(4, 0xF0));
        let port = FIRST_IO + (field(0, 0xF) | field(5, 0x30));
        let bit = 1 << field(0, 7);
        let (branch, far) = ((word >> 2) as i8 >> 1, (word << 4) as i16 >> 4);
        match word >> 10 {
            0x00 => decode_pairs(word),
            0x01 => Cpc(d, r),
            0x02 => Sbc(d, r),
            0x03 => Add(d, r),
            0x04 => Cpse(d, r),
            0x05 => Cp(d, r),
            0x06 => Sub(d, r),
            0x07 => Adc(d, r),
            0x08 => And(d, r),
            0x09 => Eor(d, r),
            0x0A => Or(d, r),
            0x0B => Mov(d, r),
            0x0C..=0x0F => Cpi(upper, constant),
            0x10..=0x13 => Sbci(upper, constant),
            0x14..=0x17 => Subi(upper, constant),
            0x18..=0x1B => Ori(upper, constant),
            0x1C..=0x1F => Andi(upper, constant),
            0x20..=0x23 | 0x28..=0x2B => {
                let offset = field(0, 7) | field(7, 0x18) | field(8, 0x20);
                let pointer = if word & 8 == 0 { Z } else { Y };
                [Ldd, Std][usize::from(field(9, 1))](d, pointer, offset)
            }
            0x24 => decode_transfer(word, d, next, is_mega),
            0x25 if word & 0x200 == 0 => decode_single(word, d, next, is_mega),
            0x25 => {
                let (pair, amount) = (24 + field(3, 6), field(0, 0xF) | field(2, 0x30));
                [Adiw, Sbiw][usize::from(field(8, 1))](pair, amount)
            }
            0x26 => [Cbi, Sbic, Sbi, Sbis][usize::from(field(8, 3))](FIRST_IO + field(3, 31), bit),
            0x27 => Mul(d, r, Product::Mul),
            0x2C..=0x2D => In(d, port),
            0x2E..=0x2F => Out(d, port),
            0x30..=0x33 => Rjmp(far),
            0x34..=0x37 => Rcall(far),
            0x38..=0x3B => Ldi(upper, constant),
            0x3C => Brbs(bit, branch),
            0x3D => Brbc(bit, branch),
            // Blank flash is among these.
            _ if word & 8 != 0 => Invalid,
            _ => [Bld, Bst, Sbrc, Sbrs][usize::from(field(9, 3))](d, bit),
        }
    }

    /// How many words it takes.
    pub fn length(self) -> u32 {
        1 + u32::from(matches!(self, Lds(..) | Sts(..) | Jmp(..) | Call(..)))
    }
}

/// `0000 00..`: instructions that reach only some of the registers.
fn decode_pairs(word: u16) -> Instruction {
    let (d, r) = (word as u8 >> 4, word as u8 & 0xF);
    match word >> 8 {
        0 if word == 0 => Nop,
        0 => Invalid,
        1 => Movw(2 * d, 2 * r),
        2 => Mul(16 + d, 16 + r, Product::Muls),
        _ => {
            use Product::{Fmul, Fmuls, Fmulsu, Mulsu};
            let kind = [Mulsu, Fmul, Fmuls, Fmulsu][usize::from(d >> 2 & 2 | r >> 3)];
            Mul(16 + d % 8, 16 + r % 8, kind)
        }
    }
}

/// `1001 00..`: loads and stores.
fn decode_transfer(word: u16, register: Reg, next: u16, is_mega: bool) -> Instruction {
    let pointer = [Z, Z, Y, X][usize::from(word >> 2 & 3)];
    let is_store = word & 0x200 != 0;
    match (is_store, word & 0xF) {
        (false, 0) => Lds(register, next),
        (false, 1 | 9 | 13) => LdIncrement(register, pointer),
        (false, 2 | 10 | 14) => LdDecrement(register, pointer),
        (false, 4 | 5) => Lpm(register, word & 1 == 1),
        (false, 6 | 7) if is_mega => Elpm(register, word & 1 == 1),
        (false, 12) => Ldd(register, X, 0),
        (false, 15) => Pop(register),
        (true, 0) => Sts(register, next),
        (true, 1 | 9 | 13) => StIncrement(register, pointer),
        (true, 2 | 10 | 14) => StDecrement(register, pointer),
        (true, 12) => Std(register, X, 0),
        (true, 15) => Push(register),
        _ => Invalid,
    }
}

/// `1001 010.`: instructions with one register or none, and the long jumps.
fn decode_single(word: u16, register: Reg, next: u16, is_mega: bool) -> Instruction {
    let top = register << 1 | word as u8 & 1;
    match (word & 0xF, register) {
        (0, _) => Com(register),
        (1, _) => Neg(register),
        (2, _) => Swap(register),
        (3, _) => Inc(register),
        (5, _) => Asr(register),
        (6, _) => Lsr(register),
        (7, _) => Ror(register),
        (8, 0..=7) => Bset(1 << register),
        (8, 8..=15) => Bclr(1 << (register - 8)),
        (8, 16) => Ret,
        (8, 17) => Reti,
        (8, 24) => Sleep,
        // `break` needs a debugger, and `spm` works only in a bootloader.
        (8, 25 | 30) => Nop,
        (8, 26) => Wdr,
        (8, 28) => Lpm(0, false),
        (8, 29) if is_mega => Elpm(0, false),
        (9, 0) => Ijmp,
        (9, 1) if is_mega => Eijmp,
        (9, 16) => Icall,
        (9, 17) if is_mega => Eicall,
        (10, _) => Dec(register),
        (12 | 13, _) => Jmp(top, next),
        (14 | 15, _) => Call(top, next),
        _ => Invalid,
    }
}
