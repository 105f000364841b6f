//! Hands the CPU's reads and writes to the peripheral that they are for.

use super::Peripherals;
use super::address_map::Register;
use super::power::Unit;
use super::uart::UDR;
use crate::Cycle;

const STRAY_POINTER: &str = "The likely cause is an index beyond an array's end, or a bad pointer.";

impl Peripherals {
    fn register_at(&self, address: u16) -> Register {
        let register = self.address_map.get(usize::from(address));
        register.copied().unwrap_or(Register::Missing)
    }

    /// Reads any address that is neither RAM nor the CPU's own.
    pub fn read(&mut self, address: u16, cycle: Cycle) -> u8 {
        self.catch_up(cycle);
        let low = address as u8;
        match self.register_at(address) {
            Register::Port(index) => self.ports.read(index, cycle, &self.bench.borrow()),
            Register::PinInterrupts => self.pin_interrupts.read(low),
            Register::Timer(number, register) => {
                self.timers[usize::from(number)].read(register, cycle)
            }
            Register::Uart(number, offset) => {
                let value = self.uarts[usize::from(number)].read(offset, &self.bench.borrow());
                if offset == UDR {
                    self.schedule();
                }
                value
            }
            Register::Twi => self.twi.read(low),
            Register::Spi => {
                let value = self.spi.read(low);
                self.is_requesting = self.has_request();
                value
            }
            Register::Adc => self.adc.read(low),
            Register::Comparator => self.adc.read_comparator(&self.bench.borrow()),
            Register::Eeprom => self.eeprom.read(low, cycle),
            Register::Watchdog => self.watchdog.read(low),
            Register::Power => self.power.read(low),
            Register::Prescalers | Register::Plain(..) => self.plain[usize::from(low)],
            Register::Missing => {
                let what = "The program reads an address where the chip has nothing.";
                (self.bench.borrow_mut().wires).warning(format!("{what} {STRAY_POINTER}"));
                0
            }
        }
    }

    /// Writes a register, of which the instruction means only `bits`.
    /// Returns the cycles for which the CPU is halted.
    pub fn write(&mut self, address: u16, value: u8, bits: u8, cycle: Cycle) -> Cycle {
        self.catch_up(cycle);
        let register = self.register_at(address);
        let (low, mut halted) = (address as u8, 0);
        if let Some(unit) = Unit::of(register).filter(|&unit| self.power.is_off(unit))
            && value != 0
        {
            self.lacks(&format!("using {unit} while PRR has switched it off"));
        }
        let bench = || self.bench.borrow_mut();
        let mut modelled = Ok(());
        match register {
            Register::Port(index) => {
                self.ports.write(index, value, bits, &mut bench());
                // An LED driver does this millions of times a second, and it changes no schedule.
                if !self.pins_need_sensing() {
                    return 0;
                }
                self.sense_pins(cycle);
            }
            Register::PinInterrupts => {
                self.pin_interrupts.write(low, value, bits, &bench());
                self.sense_pins(cycle);
            }
            Register::Timer(number, register) => {
                let timer = &mut self.timers[usize::from(number)];
                timer.write(register, value, bits, cycle);
                if timer.listens() {
                    self.sense_pins(cycle);
                }
                self.connect_outputs(number.into());
            }
            Register::Prescalers => self.write_prescalers(low, value, cycle),
            Register::Uart(number, offset) => {
                let uart = &mut self.uarts[usize::from(number)];
                modelled = uart.write(offset, value, cycle, &mut bench());
            }
            Register::Twi => self.twi.write(low, value, cycle, &mut bench()),
            Register::Spi => {
                modelled = (self.spi).write(low, value, cycle, &mut self.ports, &mut bench());
            }
            Register::Adc => modelled = self.adc.write(low, value, cycle),
            Register::Comparator => modelled = self.adc.write_comparator(value),
            Register::Eeprom => halted = self.eeprom.write(low, value, cycle, &mut bench()),
            Register::Watchdog => self.watchdog.write(low, value, cycle),
            Register::Power => modelled = self.write_power(low, value, cycle),
            Register::Plain(unmodelled, what) if value & unmodelled != 0 => modelled = Err(what),
            Register::Plain(..) => self.plain[usize::from(low)] = value,
            Register::Missing => {
                self.failure.get_or_insert(format!(
                    "the program writes to address {address:#x}, where the chip has nothing. \
                     {STRAY_POINTER}"
                ));
            }
        }
        if let Err(what) = modelled {
            self.lacks(what);
        }
        self.schedule();
        halted
    }
}
