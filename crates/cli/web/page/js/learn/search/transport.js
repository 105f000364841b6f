// The buttons, keys and slider that move through a search.

/** @import { SearchStep, Stop } from "./protocol.js" */
import { element, enable, onPress } from "../../dom.js";
import { currentLine, THE_END } from "./protocol.js";
import { counted, withCommas } from "./words.js";

const PLAY_MILLIS = 900;
/** @type {Record<string, number | undefined>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

export class Transport {
  node = element("div", { className: "search-transport", role: "group", ariaLabel: "Steps" });
  isPlaying = false;
  #start = element("button", {}, "Start");
  #back = element("button", { title: "Left arrow" }, "Back");
  #next = element("button", { className: "primary", title: "Right arrow" }, "Next");
  #play = element("button", {}, "Play");
  #skip = element("button", { title: "Go on until this position has its score" }, "Skip");
  #end = element("button", {}, "End");
  #slider = element("input", { type: "range", min: "0", ariaLabel: "Step" });
  #progress = element("span", { className: "aside" });
  /** Ahead of the tree while an answer is on its way, so that quick presses all count. */
  #step = 0;
  /** The moves to the nearest position that has no score yet. @type {string[]} */
  #unfinished = [];
  #timer = 0;
  #goTo;

  /** @param {(stop: Stop) => void} goTo @param {AbortSignal} signal */
  constructor(goTo, signal) {
    this.#goTo = goTo;
    const buttons = [this.#start, this.#back, this.#next, this.#play, this.#skip, this.#end];
    this.node.append(element("div", {}, ...buttons), element("div", {}, this.#slider, this.#progress));
    onPress(this.#start, () => this.jump({ step: 0 }));
    onPress(this.#back, () => this.#move(-1));
    onPress(this.#next, () => this.#move(1));
    onPress(this.#play, () => (this.isPlaying ? this.pause() : this.#startPlaying()));
    onPress(this.#skip, () => this.jump({ settle: this.#unfinished }));
    onPress(this.#end, () => this.jump({ step: THE_END }));
    this.#slider.oninput = () => this.jump({ step: this.#slider.valueAsNumber });
    addEventListener("keydown", (event) => this.#takeKey(event), { signal });
    signal.addEventListener("abort", () => this.pause());
  }

  /** @param {Stop} stop */
  jump(stop) {
    this.pause();
    if ("step" in stop) this.#step = Math.min(stop.step, Number(this.#slider.max));
    this.#goTo(stop);
  }

  pause() {
    clearTimeout(this.#timer);
    this.isPlaying = false;
    this.#play.textContent = "Play";
  }

  /** @param {SearchStep} shown */
  show({ step, last_step, event, visited, tree }) {
    this.#step = step;
    const moves = currentLine(tree).flatMap(({ move }) => move ?? []);
    this.#unfinished = ["over", "estimate", "return"].includes(event) ? moves.slice(0, -1) : moves;
    Object.assign(this.#slider, { max: last_step, value: step });
    const place = `Step ${withCommas(step)} of ${withCommas(last_step)}`;
    this.#progress.textContent = `${place} · ${counted(visited, "position")} so far`;
    for (const button of [this.#start, this.#back]) enable(button, step > 0);
    for (const button of [this.#next, this.#play, this.#skip, this.#end]) enable(button, step < last_step);
    clearTimeout(this.#timer);
    if (step === last_step) this.pause();
    if (this.isPlaying) this.#timer = setTimeout(() => this.#goTo({ step: step + 1 }), PLAY_MILLIS);
  }

  /** @param {number} by */
  #move(by) {
    this.jump({ step: Math.max(0, this.#step + by) });
  }

  #startPlaying() {
    this.#move(1);
    this.isPlaying = true;
    this.#play.textContent = "Pause";
  }

  /** Elsewhere the arrows scroll, or work a menu or the slider. @param {KeyboardEvent} event */
  #takeKey(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const isOurs = target instanceof Element && target.matches("body, a, h2, button:not(dialog *)");
    if (!KEYS[key] || !isOurs || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    this.#move(KEYS[key]);
  }
}
