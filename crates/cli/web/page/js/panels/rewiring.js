// "Rewire": moves wires to other pins, and offers the settings that make the firmware follow.

/** @import { Bench } from "../bench.js" */
/** @import { Message } from "../play/prompt.js" */
/** @import { MovedWire, Wire, Wiring } from "../protocol.js" */
import { byId, element, field, setText, whenChanged } from "../dom.js";

const nameOf = (/** @type {MovedWire} */ { part, terminal }) => `${part} ${terminal}`;
const option = (/** @type {string} */ value) => element("option", { value }, value);
const isAstray = (/** @type {MovedWire} */ { pin, expected }) => pin !== expected;

export class RewiringPanel {
  #bench;
  /** The wires as they run now. @type {Wire[]} */
  #wires;

  /** @param {Bench} bench */
  constructor(bench) {
    const { wires, sockets } = bench.board;
    this.#bench = bench;
    this.#wires = wires;
    byId("rewire-pin").replaceChildren(...sockets.map(option));
    field("rewire-wire").onchange = () => this.#showChosenPin();
    byId("rewire-form").onsubmit = (event) => {
      event.preventDefault();
      this.move(field("rewire-wire").value, field("rewire-pin").value);
    };
    byId("rewire-follow").onclick = () => this.#follow();
    byId("rewire-guide").onclick = () => this.#wireAsInGuide();
  }

  /** @param {string[]} absent The optional parts that are not fitted. */
  offer(absent) {
    const { wires, sockets } = this.#bench.board;
    const movable = wires.filter(
      ({ kind, from, to }) => kind === "pin" && sockets.includes(to[1]) && !absent.includes(from[0]),
    );
    byId("rewire-wire").replaceChildren(...movable.map(({ from }) => option(from.join(" "))));
    this.#showChosenPin();
  }

  /** @param {string} wire Such as `next signal`. @param {string} pin */
  async move(wire, pin) {
    await this.#bench.ask({ type: "step", step: `wire ${wire} ${pin}` });
    const { afterMending } = this.#bench.design;
    const isRight = !this.#bench.frame?.wiring.moved.some(isAstray);
    if (afterMending && isRight && this.#bench.isAwake()) this.#bench.type(afterMending);
  }

  #follow() {
    this.#bench.ask({ type: "rewire" });
  }

  #wireAsInGuide() {
    this.#bench.ask({ type: "rewire", guide: true });
  }

  /** What to say while a wire is not where the firmware expects it. @param {Wiring} wiring @returns {Message | undefined} */
  advice(wiring) {
    const first = wiring.moved.find(isAstray);
    if (!first) return undefined;
    const { detail, offer } = remedyFor(wiring);
    return {
      tone: "trouble",
      text: `“${nameOf(first)}” is on ${first.pin}, but the firmware uses ${first.expected}`,
      detail,
      answers: [
        offer
          ? { label: offer, run: () => this.#follow() }
          : { label: "Put the wires back", run: () => this.#wireAsInGuide() },
      ],
    };
  }

  show = whenChanged((/** @type {Wiring} */ wiring) => {
    const hadFocus = ["rewire-follow", "rewire-guide"].map(byId).find((it) => it === document.activeElement);
    // Nobody knows which pins a sketch uses.
    const { isSketch } = this.#bench.program;
    const { detail = "", offer = "" } = isSketch ? {} : remedyFor(wiring);
    byId("moved").replaceChildren(...wiring.moved.map(isSketch ? describeForSketch : describe));
    setText("rewire-advice", detail);
    setText("rewire-follow", offer);
    byId("rewire-follow").hidden = !offer;
    byId("rewire-guide").hidden = wiring.moved.length === 0;
    if (hadFocus?.hidden) byId("rewire-wire").focus({ preventScroll: true });

    const before = this.#wires;
    this.#wires = this.#bench.board.wires.map((wire) => {
      const moved = wiring.moved.find((it) => nameOf(it) === wire.from.join(" "));
      return moved ? { ...wire, to: ["board", moved.pin] } : wire;
    });
    this.#showChosenPin();
    if (this.#wires.every(({ to }, index) => to[1] === before[index].to[1])) return;
    this.#bench.scene?.rewire(this.#wires);
    this.#bench.faults.followWires(before, this.#wires);
  });

  #showChosenPin() {
    const chosen = this.#wires.find(({ from }) => from.join(" ") === field("rewire-wire").value);
    field("rewire-pin").value = chosen?.to[1] ?? "";
  }
}

/** @param {Wiring} wiring @returns {{ detail?: string, offer?: string }} */
function remedyFor({ moved, refusal }) {
  const astray = moved.filter(isAstray);
  if (astray.length === 0) return {};
  const fixed = astray.find(({ setting }) => !setting);
  if (fixed) return { detail: `On this machine no setting can move the pin of “${nameOf(fixed)}”.` };
  if (refusal) return { detail: `No setting can follow: ${refusal}.` };
  const lines = astray.map(({ setting }) => setting).join(", ");
  return astray.length === 1
    ? { detail: `The setting for it is: ${lines}.`, offer: "Set it and reset" }
    : { detail: `The settings for them are: ${lines}.`, offer: "Set them and reset" };
}

/** @param {MovedWire} wire */
function describe(wire) {
  const firmware = isAstray(wire) ? `but the firmware uses ${wire.expected}` : "and so is its setting";
  const className = isAstray(wire) ? "" : "followed";
  return element("li", { className }, `“${nameOf(wire)}” is on ${wire.pin}, ${firmware}`);
}

/** @param {MovedWire} wire */
const describeForSketch = (wire) =>
  element(
    "li",
    { className: "followed" },
    `“${nameOf(wire)}” is on ${wire.pin}, and on ${wire.guide} in the guide`,
  );
