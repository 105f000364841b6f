// Runs a stranger's code: in a worker, inside a frame that has no origin and whose policy names no host.
// So it has no network, serial port, storage or page, and removing the frame stops it.

/** @import { Program } from "./sources.js" */
import { loadAsset } from "../../assets.js";
import { element } from "../../dom.js";
import { loadText, PYTHON } from "./libraries.js";

/**
 * @typedef {{ game: string, cells: string[], side: string, seed: number }} Question
 * @typedef {{ move: string } | { error: string, line?: number } | { clock: string }} Answer
 */

export const MOVE_SECONDS = 2;
/** On top of a move's time, for what the code does once at its start. `boardbox match` allows the same. */
const LOADING_SECONDS = 3;
/** For the worker and Python to start, which is no part of the code's own time. */
const STARTING_SECONDS = 30;
/** The worker sends fewer and shorter ones for a question, unless the code has tampered with it. */
const [MOST_MESSAGES, LONGEST_MESSAGE] = [200, 5000];

/** The page's own policy holds in the frame too, so index.html has this script's hash. */
const FRAME_SCRIPT =
  "onmessage=({data,ports})=>{onmessage=null;self.worker=new Worker(URL.createObjectURL(new Blob([data.script],{type:'text/javascript'})));worker.postMessage(data.python,ports)}";
const POLICY = "default-src 'none'; script-src 'unsafe-inline' blob: 'wasm-unsafe-eval'";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;

/** What has been loaded for each language. @type {Map<string, object>} */
const kits = new Map();

/** @param {string} language */
async function loadKit(language) {
  const own = (/** @type {string} */ file) => loadText(`opponents/${file}`);
  const modules = await Promise.all(["boardbox.js", "entry.js", "host.js"].map(own));
  const script = `(() => {${modules.join("\n").replace(/^import .*|^export /gm, "")}})();`;
  if (language !== "python") return { script };
  const named = async (/** @type {string} */ name) => [name, await own(`${name}.py`)];
  const python = {
    wasm: await loadAsset(PYTHON.wasm),
    modules: await Promise.all(["boardbox", "seeded", "entry"].map(named)),
  };
  return { script: `${await loadText(PYTHON.script)}\n${script}`, python };
}

/** The code can answer anything at all, so nothing is taken on trust. @param {string} json @returns {Answer} */
function readAnswer(json) {
  try {
    const { move = "", error, line } = JSON.parse(json);
    if (error === undefined) return { move: String(move).slice(0, 100).toWellFormed() };
    const place = Number.isInteger(line) && line > 0 ? line : undefined;
    return { error: String(error).slice(0, 300).toWellFormed(), line: place };
  } catch {
    return { error: "its answer cannot be read" };
  }
}

/** Why there is no move, with its line. @param {Answer} answer */
export function troubleIn(answer) {
  if ("clock" in answer) return `it took longer than ${answer.clock}`;
  return "error" in answer ? `${answer.line ? `line ${answer.line}: ` : ""}${answer.error}` : undefined;
}

/** It starts at the first question, and again at the next one after it was closed. */
export class Sandbox {
  #program;
  #seconds;
  #onPrint;
  /** @type {{ frame: HTMLIFrameElement, port: MessagePort } | undefined} */
  #running;
  /** Ends the wait for an answer. @type {(answer: Answer) => void} */
  #settle = () => {};
  #messages = 0;
  #closings = 0;

  /** @param {Program} program @param {{ seconds?: number, onPrint?: (line: string) => void }} options */
  constructor(program, { seconds = MOVE_SECONDS, onPrint }) {
    this.#program = program;
    this.#seconds = seconds;
    this.#onPrint = onPrint;
  }

  /** Without a question, it only loads the code. @param {Question} [question] @returns {Promise<Answer>} */
  async ask(question) {
    const loaded = this.#running ? { move: "" } : await this.#start();
    const answer = question && "move" in loaded ? await this.#exchange(question, this.#seconds) : loaded;
    if (!("move" in loaded) || "clock" in answer) this.close();
    return answer;
  }

  close() {
    this.#closings++;
    this.#running?.port.close();
    this.#running?.frame.remove();
    this.#running = undefined;
    this.#settle({ error: "it was stopped" });
  }

  /** @returns {Promise<Answer>} */
  async #start() {
    const [{ language, source }, closings] = [this.#program, this.#closings];
    const kit = kits.get(language) ?? (await loadKit(language));
    kits.set(language, kit);
    if (closings !== this.#closings) return { error: "it was stopped" };

    const { port1: port, port2 } = new MessageChannel();
    port.onmessage = ({ data }) => this.#receive(data);
    const frame = element("iframe", { hidden: true, title: "The sandbox", srcdoc: FRAME });
    frame.sandbox.add("allow-scripts");
    frame.onload = () => frame.contentWindow?.postMessage(kit, "*", [port2]);
    document.body.append(frame);
    this.#running = { frame, port };
    const started = await this.#wait(STARTING_SECONDS);
    if (!("move" in started)) return { error: "this browser did not start the sandbox" };
    return this.#exchange({ source }, this.#seconds + LOADING_SECONDS);
  }

  /** @param {any} message */
  #receive(message) {
    const text = message?.line ?? message?.answer;
    if (typeof text !== "string" || text.length > LONGEST_MESSAGE || ++this.#messages > MOST_MESSAGES) {
      this.#settle({ error: "it sent the page too much" });
      this.close();
    } else if (message.line === text) {
      this.#onPrint?.(text);
    } else {
      this.#settle(readAnswer(text));
      if (message.hasCrashed) this.close();
    }
  }

  /** @param {object} request @param {number} seconds */
  #exchange(request, seconds) {
    this.#running?.port.postMessage(JSON.stringify(request));
    return this.#wait(seconds);
  }

  /** @param {number} seconds @returns {Promise<Answer>} */
  #wait(seconds) {
    this.#messages = 0;
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve({ clock: `${seconds} s` }), 1000 * seconds);
      this.#settle = (answer) => {
        clearTimeout(timer);
        resolve(answer);
      };
    });
  }
}
