//! The status register, SREG, and the arithmetic that sets its flags.

use super::instruction::Product;

pub const CARRY: u8 = 1 << 0;
const ZERO: u8 = 1 << 1;
const NEGATIVE: u8 = 1 << 2;
const OVERFLOW: u8 = 1 << 3;
const SIGN: u8 = 1 << 4;
const HALF_CARRY: u8 = 1 << 5;
pub const TRANSFER: u8 = 1 << 6;
pub const INTERRUPTS: u8 = 1 << 7;

const OF_LOGIC: u8 = ZERO | NEGATIVE | OVERFLOW | SIGN;
const OF_SHIFTS: u8 = OF_LOGIC | CARRY;
const OF_SUMS: u8 = OF_SHIFTS | HALF_CARRY;

/// The flags of each 9-bit result, if it did not overflow. Looking up is faster than working out.
static OF_RESULT: [u8; 512] = {
    let mut table = [0; 512];
    let mut result = 0;
    while result < table.len() {
        table[result] = flag(CARRY, result > 0xFF)
            | flag(ZERO, result & 0xFF == 0)
            | flag(NEGATIVE | SIGN, result & 0x80 != 0);
        result += 1;
    }
    table
};

const fn flag(mask: u8, is_set: bool) -> u8 {
    mask * is_set as u8
}

/// The sign flag gives the true sign, which an overflow has turned round.
#[inline(always)]
fn of_result(result: u16, overflowed: bool) -> u8 {
    OF_RESULT[usize::from(result & 0x1FF)] ^ flag(OVERFLOW | SIGN, overflowed)
}

#[derive(Clone, Copy, Default)]
pub struct Flags(pub u8);

// Every method is inlined, so that the flags can stay in one of the host's registers.
impl Flags {
    #[inline(always)]
    pub fn has(self, mask: u8) -> bool {
        self.0 & mask != 0
    }

    #[inline(always)]
    pub fn set(&mut self, changed: u8, values: u8) {
        self.0 = self.0 & !changed | values;
    }

    #[inline(always)]
    pub fn carry(self) -> u8 {
        self.0 & CARRY
    }

    #[inline(always)]
    pub fn add(&mut self, left: u8, right: u8, carry: u8) -> u8 {
        let wide = u16::from(left) + u16::from(right) + u16::from(carry);
        let sum = wide as u8;
        let overflowed = (left ^ sum) & (right ^ sum) & 0x80 != 0;
        let half_carry = (left ^ right ^ sum) << 1 & HALF_CARRY;
        self.set(OF_SUMS, of_result(wide, overflowed) | half_carry);
        sum
    }

    #[inline(always)]
    pub fn subtract(&mut self, left: u8, right: u8, borrow: u8) -> u8 {
        let wide = u16::from(left).wrapping_sub(u16::from(right) + u16::from(borrow));
        let difference = wide as u8;
        let overflowed = (left ^ right) & (left ^ difference) & 0x80 != 0;
        let half_carry = (left ^ right ^ difference) << 1 & HALF_CARRY;
        self.set(OF_SUMS, of_result(wide, overflowed) | half_carry);
        difference
    }

    /// For the higher bytes of a number, which is zero only if the lower ones were too.
    #[inline(always)]
    pub fn subtract_more(&mut self, left: u8, right: u8) -> u8 {
        let kept = self.0 | !ZERO;
        let difference = self.subtract(left, right, self.carry());
        self.0 &= kept;
        difference
    }

    #[inline(always)]
    pub fn logic(&mut self, result: u8) -> u8 {
        self.count(result, false)
    }

    /// `inc` and `dec` leave the carry alone.
    #[inline(always)]
    pub fn count(&mut self, result: u8, overflowed: bool) -> u8 {
        self.set(OF_LOGIC, of_result(result.into(), overflowed));
        result
    }

    /// `top` is what comes in on the left, as 0 or 0x80.
    #[inline(always)]
    pub fn shift_right(&mut self, value: u8, top: u8) -> u8 {
        let (result, carry) = (value >> 1 | top, value & 1);
        self.set(
            OF_SHIFTS,
            of_result(result.into(), top >> 7 != carry) | carry,
        );
        result
    }

    /// Adds a small number, which may be negative, to a pair of registers.
    #[inline(always)]
    pub fn add_to_pair(&mut self, pair: u16, amount: i16) -> u16 {
        let (result, carried) = pair.overflowing_add_signed(amount);
        let overflowed = (pair as i16).overflowing_add(amount).1;
        let unless_overflowed = flag(CARRY, carried)
            | flag(ZERO, result == 0)
            | flag(NEGATIVE | SIGN, result >= 0x8000);
        self.set(
            OF_SHIFTS,
            unless_overflowed ^ flag(OVERFLOW | SIGN, overflowed),
        );
        result
    }

    #[inline(always)]
    pub fn multiply(&mut self, left: u8, right: u8, kind: Product) -> u16 {
        use Product::*;
        let (signed, unsigned) = (|byte: u8| i32::from(byte as i8), i32::from);
        let product = match kind {
            Mul | Fmul => unsigned(left) * unsigned(right),
            Muls | Fmuls => signed(left) * signed(right),
            Mulsu | Fmulsu => signed(left) * unsigned(right),
        } as u16;
        let result = product << u8::from(matches!(kind, Fmul | Fmuls | Fmulsu));
        let values = flag(CARRY, product >= 0x8000) | flag(ZERO, result == 0);
        self.set(CARRY | ZERO, values);
        result
    }
}
