// The serial monitor.

/** @import { Bench } from "../bench.js" */
/** @import { Frame } from "../protocol.js" */
import { byId, element, extendLog, field, setText } from "../dom.js";

const MOST_LINES = 600;
/** A sketch may never end its line, so the monitor ends it after this many letters. */
const LONGEST_LINE = 500;
const PIECES = new RegExp(`[^\\n]{1,${LONGEST_LINE}}\\n?|\\n`, "gu");
/** @type {Record<string, string>} */
const ENDINGS = { lf: "\n", cr: "\r", crlf: "\r\n", none: "" };

const USUAL_BAUDS = [300, 1200, 2400, 4800, 9600, 19200, 38400, 57600, 74880, 115200, 230400];

/** A 16 MHz chip makes 9615 of `Serial.begin(9600)`. @param {number} baud */
const asWritten = (baud) => USUAL_BAUDS.find((usual) => Math.abs(baud / usual - 1) < 0.04) ?? baud;

/** @param {Bench} bench */
export function serialMonitor(bench) {
  const log = byId("serial");
  const input = field("serial-input");
  /** The line that the machine has yet to finish. @type {HTMLElement | undefined} */
  let unfinished;
  let lastTyped = "";
  const { isSketch } = bench.program;

  log.replaceChildren();
  input.placeholder = isSketch ? "Text to send" : "A move, or help";
  byId("serial-form").onsubmit = (event) => {
    event.preventDefault();
    bench.type(input.value, ENDINGS[field("ending").value]);
    [lastTyped, input.value] = [input.value, ""];
  };
  input.onkeydown = (event) => {
    if (event.key === "ArrowUp") input.value = lastTyped;
  };

  /** @param {string} piece Up to the end of a line. */
  function printPiece(piece) {
    unfinished ??= log.appendChild(element("div"));
    const text = unfinished.textContent + piece.replace("\n", "");
    unfinished.textContent = text;
    if (!isSketch) {
      unfinished.classList.toggle("error", text.startsWith("error: "));
      unfinished.classList.toggle("event", /^(move|pass|result) /.test(text));
      unfinished.classList.toggle("state", text.startsWith("state "));
    }
    if (piece.endsWith("\n") || text.length >= LONGEST_LINE) unfinished = undefined;
  }

  return {
    /** @param {Frame} frame */
    show({ serial, baud }) {
      setText("baud", `${asWritten(baud)}\u00a0baud`);
      const pieces = serial.match(PIECES);
      if (pieces) extendLog(log, MOST_LINES, () => pieces.slice(-MOST_LINES).forEach(printPiece));
    },
    /** @param {string} line */
    echo(line) {
      extendLog(log, MOST_LINES, () => log.append(element("div", { className: "typed" }, line)));
      log.scrollTop = log.scrollHeight;
    },
  };
}
