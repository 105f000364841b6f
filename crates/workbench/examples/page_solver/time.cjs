// Asks a simulator module one `solve` question until it is answered, and prints the CPU seconds.

const [file, question] = process.argv.slice(1);
const compiled = new WebAssembly.Module(require("node:fs").readFileSync(file));
const simulator = new WebAssembly.Instance(compiled).exports;

function ask() {
  const buffer = simulator.message_buffer(question.length);
  Buffer.from(simulator.memory.buffer).write(question, buffer);
  const start = simulator.answer();
  return JSON.parse(Buffer.from(simulator.memory.buffer, start, simulator.answer_length()).toString());
}

const began = process.cpuUsage();
while (ask().unsolved > 0);
const { user, system } = process.cpuUsage(began);
console.log((user + system) / 1e6);
