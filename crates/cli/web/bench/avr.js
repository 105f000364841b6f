// Prints how many emulated seconds a CPU second gives, in the page's simulator and in avr8js.
// `cargo xtask bench avr` runs it.

import { readFileSync } from "node:fs";
import * as avr8js from "avr8js";

const [simulatorFile, machine, board, hexFile, seconds] = process.argv.slice(2);
const hex = readFileSync(hexFile);
const PIECE = 9000;

/**
 * The first second is not timed, because Node is still compiling.
 * @param {(second: number) => void} runUntil
 * @returns {string}
 */
function speed(runUntil) {
  runUntil(1);
  const began = process.cpuUsage();
  runUntil(1 + Number(seconds));
  const { user, system } = process.cpuUsage(began);
  return ((Number(seconds) * 1e6) / (user + system)).toFixed(1);
}

/**
 * As the page uses it: with the part models, and 60 frames a second.
 * @returns {(second: number) => void}
 */
function startSimulator() {
  const simulator = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(simulatorFile))).exports;
  /** @param {object} message */
  const ask = (message) => {
    const text = JSON.stringify(message);
    const buffer = simulator.message_buffer(text.length);
    Buffer.from(simulator.memory.buffer).write(text, buffer);
    const start = simulator.answer();
    const answer = JSON.parse(String(Buffer.from(simulator.memory.buffer, start, simulator.answer_length())));
    if (answer.type === "error") throw new Error(answer.message);
    return answer;
  };
  for (let at = 0; at < hex.length; at += PIECE) {
    ask({ type: "upload", at, bytes: hex.toString("base64", at, at + PIECE) });
  }
  ask({ type: "image", name: "bench.hex", machine, board });
  ask({ type: "open", machine, board, image: true });
  return (second) => {
    while (ask({ type: "tick", ms: 16 }).time_ms < 1000 * second);
  };
}

/**
 * An Uno with the peripherals that the sketches use, and no parts.
 * @returns {(second: number) => void}
 */
function startAvr8js() {
  const flash = Buffer.alloc(32768);
  for (const line of String(hex).split("\n")) {
    const record = Buffer.from(line.trim().slice(1), "hex");
    if (record[3] === 0) record.copy(flash, record.readUInt16BE(1), 4, 4 + record[0]);
  }
  const cpu = new avr8js.CPU(new Uint16Array(flash.buffer));
  for (const port of [avr8js.portBConfig, avr8js.portCConfig, avr8js.portDConfig]) {
    new avr8js.AVRIOPort(cpu, port);
  }
  for (const timer of [avr8js.timer0Config, avr8js.timer1Config, avr8js.timer2Config]) {
    new avr8js.AVRTimer(cpu, timer);
  }
  new avr8js.AVRUSART(cpu, avr8js.usart0Config, 16e6);
  new avr8js.AVRADC(cpu, avr8js.adcConfig);
  return (second) => {
    while (cpu.cycles < 16e6 * second) {
      avr8js.avrInstruction(cpu);
      cpu.tick();
    }
  };
}

const peer = board === "uno" ? `, and ${speed(startAvr8js())} with avr8js` : "";
console.log(`  in Node: ${speed(startSimulator())}${peer}`);
