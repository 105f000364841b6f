// The worker in which the page runs an opponent. `js/learn/opponent/sandbox.js` says what keeps it in.

import { answerer } from "./entry.js";

/** What one move may print. The page would stall under more. */
const MOST_LINES = 100;
const LONGEST_LINE = 500;

const worker = /** @type {any} */ (self);

/** @param {(line: string) => void} send */
function limitedPrinter(send) {
  let lines = 0;
  return {
    startAgain: () => (lines = 0),
    isFull: () => lines > MOST_LINES,
    print(/** @type {string} */ text) {
      for (const line of lines > MOST_LINES ? [] : text.split("\n", MOST_LINES + 1 - lines)) {
        if (++lines > MOST_LINES) send(`… (a move may print ${MOST_LINES} lines)`);
        else send(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line);
      }
    },
  };
}

/** @param {(text: string) => void} print */
function startJavaScript(print) {
  let address = "";
  /** @type {number | undefined} */
  let reportedLine;
  worker.addEventListener("error", (/** @type {ErrorEvent} */ event) => {
    event.preventDefault();
    reportedLine = event.filename === address ? event.lineno : undefined;
  });
  return answerer({
    print,
    run(source) {
      address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      worker.importScripts(address);
    },
    lineOf(error) {
      const place = error instanceof Error && error.stack?.split(`${address}:`)[1];
      if (place) return parseInt(place);
      // A syntax error's stack lacks its line, which only a report gives.
      reportError(error);
      return reportedLine;
    },
  });
}

/**
 * @param {{ wasm: Uint8Array<ArrayBuffer>, modules: [name: string, source: string][] }} python
 * @param {ReturnType<typeof limitedPrinter>} printer
 */
async function startPython({ wasm, modules }, printer) {
  /** @type {number[]} */
  const bytes = [];
  const endLine = () => printer.print(new TextDecoder().decode(new Uint8Array(bytes.splice(0))));
  const stdout = (/** @type {Uint8Array} */ [byte]) => {
    if (byte === 10) endLine();
    else if (bytes.length < 4 * LONGEST_LINE && !printer.isFull()) bytes.push(byte);
  };
  // MicroPython wants to fetch its WebAssembly, and here nothing can be fetched.
  const { fetch } = worker;
  worker.fetch = async () => new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  // A small heap would halve the speed.
  const options = { url: "python", heapsize: 16 << 20, linebuffer: false };
  const python = await worker.loadMicroPython({ ...options, stdin: () => null, stdout, stderr: stdout });
  worker.fetch = fetch;
  for (const [name, source] of modules) python.FS.writeFile(`/${name}.py`, source);
  const { answer } = python.pyimport("entry");
  return (/** @type {string} */ request) => {
    const reply = answer(request);
    if (bytes.length > 0) endLine();
    return reply;
  };
}

worker.onmessage = async (/** @type {MessageEvent} */ { data: python, ports: [port] }) => {
  const send = port.postMessage.bind(port);
  // With these an opponent could flood the frame, or take more processors.
  for (const name of ["postMessage", "Worker"]) delete worker[name];
  worker.onmessage = null;
  worker.addEventListener("unhandledrejection", (/** @type {Event} */ event) => event.preventDefault());
  const printer = limitedPrinter((line) => send({ line }));
  const answer = python ? await startPython(python, printer) : startJavaScript(printer.print);
  port.onmessage = async ({ data: request }) => {
    printer.startAgain();
    try {
      send({ answer: await answer(request) });
    } catch (error) {
      send({ answer: JSON.stringify({ error: `it has crashed: ${error}` }), hasCrashed: true });
    }
  };
  send({ answer: "{}" });
};
