//! Tests of the AVR emulator that need avr-gcc or simavr.

mod buses;
mod instructions;
mod interrupts;
mod memories;
mod mistakes;
mod pins;
mod rig;
mod timers;
