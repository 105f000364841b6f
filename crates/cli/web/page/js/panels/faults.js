// "Break something": starts faults, lists those that were started, and mends them.

/** @import { Bench } from "../bench.js" */
/** @import { Frame, Wire } from "../protocol.js" */
/** @import { Fault } from "./fault-list.js" */
import { byId, element, field, setText, showNotice } from "../dom.js";
import { describeFault, faultsOf } from "./fault-list.js";

export class FaultsPanel {
  /** @type {Fault[]} */
  #listed = [];
  /** @type {Fault[]} */
  #started = [];
  /** @type {string[]} */
  #buttons = [];
  /** @type {string[]} */
  #absent = [];
  #wires;
  #bench;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#wires = bench.board.wires;
    const startFrom = (/** @type {string} */ id) => (/** @type {Event} */ event) => {
      event.preventDefault();
      this.start(field(id).value);
    };
    byId("fault-form").onsubmit = startFrom("fault");
    byId("typed-fault-form").onsubmit = startFrom("typed-fault");
    byId("mend").onclick = () => this.mendEverything();
    byId("selftest").onclick = () => {
      bench.type("selftest");
      byId("scene").scrollIntoView({ block: "nearest" });
    };
    setText("fault-forms", `As in a script: ${bench.board.faults.join(", ")}.`);
  }

  /** @param {Frame["parts"]} parts Their push buttons can fail too. @param {string[]} absent Optional parts. */
  follow(parts, absent) {
    this.#buttons = Object.keys(parts.buttons ?? parts.robot?.buttons ?? {});
    this.#absent = absent;
    this.#offer();
  }

  #offer() {
    const groups = faultsOf({ ...this.#bench.board, wires: this.#wires }, this.#buttons, this.#absent);
    const option = (/** @type {Fault} */ { step, title }) => element("option", { value: step }, title);
    this.#listed = Object.values(groups).flat();
    byId("fault").replaceChildren(
      ...Object.entries(groups).map(([label, faults]) =>
        element("optgroup", { label }, ...faults.map(option)),
      ),
    );
    const showEffect = () =>
      setText("fault-effect", describeFault(field("fault").value, this.#listed).effect);
    field("fault").onchange = showEffect;
    showEffect();
    this.#show();
  }

  /** Lists the faults that the machine was opened with. @param {string[]} steps */
  list(steps) {
    this.#started = steps.map((step) => describeFault(step, this.#listed));
    this.#show();
  }

  /** A fault goes by its wire's pin, and moves with the wire. @param {Wire[]} before @param {Wire[]} after */
  followWires(before, after) {
    const pinsOf = (/** @type {Wire[]} */ wires) => wires.map(({ to }) => to[1].toLowerCase());
    const renamed = (/** @type {string} */ word) => pinsOf(after)[pinsOf(before).indexOf(word)] ?? word;
    this.#wires = after;
    this.#offer();
    this.#started = this.#started.map(({ step }) =>
      describeFault(step.split(" ").map(renamed).join(" "), this.#listed),
    );
    this.#show();
  }

  /** @param {string} text What follows `fault` in a script. */
  async start(text) {
    const step = text.trim().toLowerCase().split(/\s+/).join(" ");
    if (step === "mend") return this.mendEverything();
    await this.#send(step);
    // `matrix-on` and `leds-on` end the fault of the same name.
    const ended = step.replace(/-on$/, "-off");
    this.#started = this.#started.filter((fault) => fault.step !== ended);
    if (ended === step) this.#started.push(describeFault(step, this.#listed));
    this.#show();
  }

  /** Cuts the wire at a pin, or joins it again. @param {string} pin */
  toggleWire(pin) {
    const step = `open ${pin.toLowerCase()}`;
    const cut = this.#started.find((fault) => fault.step === step);
    return cut ? this.#mend(cut) : this.start(step);
  }

  /** What is broken, as a sentence; nothing if all is well. */
  summary() {
    return this.#started.map(({ title }) => `${title}.`).join(" ");
  }

  /** The console lines that suit the parts of another make. */
  lines() {
    return this.#started.flatMap(({ line }) => line ?? []);
  }

  /** Ends every fault, and tells the machine nothing. */
  async mendParts() {
    const mended = this.#started.splice(0);
    await this.#send("mend");
    this.#show();
    return mended;
  }

  /** Also restarts the machine and sets its game up again, so that the parts show it. */
  async mendEverything() {
    const mended = await this.mendParts();
    await this.#bench.ask({ type: "restore" });
    this.#warnOfSettings(mended);
  }

  /** Leaves the machine running, to see how it recovers. @param {Fault} mended */
  async #mend(mended) {
    // The simulator can only mend everything, so the others are started again in the same instant.
    this.#started = this.#started.filter((fault) => fault !== mended && !fault.once);
    await Promise.all(["mend", ...this.#started.map(({ step }) => step)].map((step) => this.#send(step)));
    this.#show();
    const { afterMending } = this.#bench.design;
    if (afterMending && this.#bench.isAwake()) this.#bench.type(afterMending);
    this.#warnOfSettings([mended]);
  }

  /** @param {Fault[]} mended */
  #warnOfSettings(mended) {
    if (this.#bench.program.isSketch || !mended.some(({ hasSetting }) => hasSetting)) return;
    showNotice("Mended. If you calibrated or changed a setting to suit the fault, that is now wrong.", {
      label: "Restore the settings",
      run: () => this.#bench.ask({ type: "restore", defaults: true }),
    });
  }

  /** @param {string} fault */
  #send(fault) {
    return this.#bench.ask({ type: "step", step: `fault ${fault}` });
  }

  #show() {
    const item = (/** @type {Fault} */ fault) => {
      const ariaLabel = `Mend: ${fault.title}`;
      const mend = element(
        "button",
        { className: "small", ariaLabel, onclick: () => this.#mend(fault) },
        "Mend",
      );
      const { line } = fault;
      const onclick = () => line && this.#bench.type(line);
      const title = "Types the setting that suits this part";
      const suit = line ? [element("button", { className: "small only-ours", title, onclick }, line)] : [];
      return element("li", {}, element("span", {}, fault.title), ...suit, mend);
    };
    const hadFocus =
      byId("broken").contains(document.activeElement) || document.activeElement === byId("mend");
    byId("broken").replaceChildren(...this.#started.map(item));
    byId("mend").hidden = this.#started.length === 0;
    if (hadFocus) byId("fault").focus({ preventScroll: true });
    const cuts = this.#started.filter(({ step }) => step.startsWith("open "));
    this.#bench.scene?.showCuts(cuts.map(({ step }) => step.slice("open ".length)));
    this.#bench.render();
  }
}
