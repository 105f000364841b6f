// One simulated machine: lets its time pass, keeps it, and hands each frame to Play and Look inside.

/** @import { Connection } from "./connection.js" */
/** @import { Program } from "./images/choice.js" */
/** @import { Shelf } from "./keeping.js" */
/** @import { Place, View } from "./navigation.js" */
/** @import { Catalog, Frame, Link } from "./protocol.js" */
import { Refusal } from "./connection.js";
import { byId, field, setText, showNotice } from "./dom.js";
import { Scene } from "./drawing/scene.js";
import { Seat } from "./learn/opponent/seat.js";
import { designOf } from "./machines/index.js";
import { showDetails } from "./panels/details.js";
import { FaultsPanel } from "./panels/faults.js";
import { gameControls } from "./panels/game-controls.js";
import { optionalParts } from "./panels/optional-parts.js";
import { ProgramPanel } from "./panels/program.js";
import { RewiringPanel } from "./panels/rewiring.js";
import { serialMonitor } from "./panels/serial.js";
import { sharing } from "./panels/sharing.js";
import { SolverSwitch } from "./panels/solver.js";
import { statusPanel } from "./panels/status.js";
import { thinkingPanel } from "./panels/thinking.js";
import { transport } from "./panels/transport.js";
import { wiresPanel } from "./panels/wires.js";
import { PlayView } from "./play/view.js";

const PHONE = matchMedia("(max-width: 640px) and (orientation: portrait)");

const WITH_A_SKETCH = "Your program runs on this circuit. Work its controls, or type in the serial monitor.";

/** The visitor is told only once. */
let knowsNothingIsKept = false;

export class Bench {
  paused = false;
  /** Why the machine no longer runs, if it does not. @type {"" | "left" | "lost" | "overtaken"} */
  stopped = "";
  /** @type {Frame | undefined} */
  frame;
  /** @type {Scene | undefined} */
  scene;
  /** Called once, when the browser has the machine. @type {(() => void) | undefined} */
  whenKept;
  /** Each brings its part of the page up to date. @type {((frame: Frame) => void)[]} */
  #panels;
  #keyboard = new AbortController();

  /**
   * @param {Connection} connection
   * @param {Catalog} catalog
   * @param {Place} place
   * @param {{ shelf: Shelf, program: Program }} contents The connection has the program already.
   * @param {() => void} reopen Starts the machine again from what is kept.
   */
  constructor(connection, catalog, { circuit, board, view }, { shelf, program }, reopen) {
    this.connection = connection;
    this.catalog = catalog;
    this.circuit = circuit;
    this.board = board;
    this.view = view;
    this.shelf = shelf;
    this.program = program;
    this.reopen = reopen;
    this.isFirstVisit = !shelf.kept;
    this.design = designOf(circuit);
    this.play = new PlayView(this.design, (move) => this.type(move));
    this.solver = new SolverSwitch(this.design, () => this.render());
    this.seat = new Seat(this);
    this.programPanel = new ProgramPanel(this);
    this.faults = new FaultsPanel(this);
    this.rewiring = new RewiringPanel(this);
    this.monitor = serialMonitor(this);
    this.wires = wiresPanel();
    this.#panels = [
      statusPanel,
      gameControls,
      sharing,
      transport,
      thinkingPanel,
      optionalParts,
      showDetails,
    ].map((panel) => panel(this));
    setText("title", this.design.title);
    setText("instructions", program.isSketch ? WITH_A_SKETCH : this.design.instructions);
  }

  /** Brings the kept machine back, and then follows the link if it sets a game up. @param {Link} link */
  async open(link) {
    const plain = {
      type: "open",
      machine: this.circuit.name,
      board: this.board.id,
      image: this.program.source !== "pc",
      random: 1 + Math.floor(Math.random() * 99_999),
    };
    const { kept } = this.shelf;
    const seed = Number(link.seed) >>> 0 || undefined;
    const frame =
      (await this.#tryToOpen({ ...link, ...plain, seed, kept }, "This game cannot be set up")) ??
      (await this.#tryToOpen({ ...plain, kept }, "The kept machine cannot be read, so here is a new one")) ??
      (await this.connection.ask(plain));
    this.scene = new Scene(this.catalog, this.circuit, this.board, this, frame);
    byId("scene").replaceChildren(this.scene.node);
    this.scene.onWire = (pin) => this.faults.toggleWire(pin);
    this.scene.onPlug = (wire, pin) => this.rewiring.move(wire, pin);
    this.#offerParts(frame);
    this.faults.list(frame.other_parts);
    // Turning a phone must not bring back a machine that has been left.
    PHONE.onchange = () => this.stopped !== "left" && this.show(this.view);
    this.#take(frame);
    this.show(this.view);
    await this.seat.takeIfWanted();
  }

  /** @param {{ type: string } & Record<string, unknown>} message @param {string} failure */
  async #tryToOpen(message, failure) {
    try {
      return await this.connection.ask(message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return showNotice(`${failure}: ${error.message}`);
    }
  }

  /** @param {View} view */
  show(view) {
    this.view = view;
    byId("machine").dataset.view = view;
    byId("machine").hidden = view === "build" || !this.frame;
    // In Play the drawing is only a picture.
    byId("scene").inert = view !== "inside";
    this.scene?.arrange(view === "inside" && PHONE.matches ? "tall" : "wide");
    // A log cannot follow its end while it is hidden.
    for (const id of ["serial", "trace", "moves"]) byId(id).scrollTop = byId(id).scrollHeight;
    this.#keyboard.abort();
    this.#keyboard = new AbortController();
    if (view === "play" && !this.program.isSketch) this.play.board.takeKeyboard(this.#keyboard.signal);
    if (view === "inside") this.scene?.takeKeyboard(this.#keyboard.signal);
    this.render();
  }

  async run() {
    let last = performance.now();
    while (!this.stopped) {
      // A hidden tab gets no frames, so its machine stands still.
      await new Promise(requestAnimationFrame);
      const ms = performance.now() - last;
      last += ms;
      const pace = this.program.isSketch ? 1 : this.design.pace;
      const speed = this.view === "play" ? pace : Number(field("speed").value);
      if (this.#lives()) await this.ask({ type: "tick", ms, speed });
      else if (this.view === "play") this.render();
    }
  }

  /** Whether time passes for the machine. */
  #lives() {
    if (!this.isAwake() || this.view === "build" || this.frame?.crash) return false;
    // A child gets as long as they like to look at how the game ended.
    const isOver = this.frame?.game.waiting === "over" && this.frame.activity === "waiting";
    return !(isOver && this.view === "play" && this.design.restartsByItself);
  }

  /** Whether the machine would notice a command now. */
  isAwake() {
    return !this.stopped && !this.paused && this.frame?.phase !== "off";
  }

  /** Whether it is awake and has said how its game stands. */
  isReady() {
    return this.isAwake() && this.frame?.phase === "running";
  }

  /** @param {Bench["stopped"]} reason */
  stop(reason = "left") {
    this.stopped = reason;
    this.solver.cancel();
    this.seat.close();
    this.#keyboard.abort();
    if (reason !== "left") this.render();
  }

  /** Only one tab runs a machine, or each would keep its game over the other's. */
  giveWayToOtherTabs() {
    if (!this.stopped && this.shelf.isOvertaken()) this.stop("overtaken");
  }

  /** Does a step of a script, such as `down next`. @param {string} step */
  step(step) {
    if (step.startsWith("fault ")) this.faults.start(step.slice("fault ".length));
    // A button can be let go, and a switch moved, while the machine sleeps.
    else if (this.isAwake() || /^((touch-)?up|switch)\b/.test(step)) this.ask({ type: "step", step });
  }

  /** Types a line on the console. @param {string} line */
  type(line, ending = "\n") {
    if (!this.isAwake()) return showNotice(`The machine is ${this.paused ? "paused" : "not running"}.`);
    this.monitor.echo(line);
    this.ask({ type: "serial", text: line + ending });
  }

  /** Types a line, and does by hand what goes with it, such as emptying the rack. @param {string} line */
  command(line) {
    this.monitor.echo(line);
    return this.ask({ type: "command", line });
  }

  /** Sends a message whose answer is a frame. @param {{ type: string } & Record<string, unknown>} message */
  async ask(message) {
    if (!this.stopped) this.#take(await this.connection.ask(message));
  }

  /** @param {Frame} frame */
  #take(frame) {
    if (this.stopped) return;
    if (this.frame && this.frame.fitted.join() !== frame.fitted.join()) this.#offerParts(frame);
    this.frame = frame;
    if (frame.notice) showNotice(frame.notice);
    if (frame.keep) this.#keep(frame.keep);
    this.scene?.update(frame);
    this.seat.follow(frame);
    this.rewiring.show(frame.wiring);
    this.monitor.show(frame);
    this.wires.show(frame, frame.parts_differ || Boolean(this.faults.summary()));
    this.render();
  }

  /** Only a part that is there can be broken or rewired. @param {Frame} frame */
  #offerParts({ parts, fitted }) {
    const optional = this.circuit.boards.flatMap((board) => board.optional);
    const absent = optional.map(([id]) => id).filter((id) => !fitted.includes(id));
    this.faults.follow(parts, absent);
    this.rewiring.offer(absent);
  }

  /** @param {NonNullable<Frame["keep"]>} kept */
  #keep(kept) {
    this.giveWayToOtherTabs();
    if (this.stopped) return;
    if (this.shelf.keep(kept)) {
      this.whenKept?.();
      this.whenKept = undefined;
    } else if (!knowsNothingIsKept) {
      knowsNothingIsKept = true;
      showNotice("This browser cannot keep your games. You can play, but a reload will forget them.");
    }
  }

  render() {
    const { frame } = this;
    if (!frame) return;
    const takesMoves = this.isReady() && frame.game.waiting === "move";
    const isLive = this.view === "play" && frame.phase === "running";
    if (!this.program.isSketch) this.play.show(frame.game, { takesMoves, isLive });
    this.solver.follow(frame.game, takesMoves && this.view === "inside");
    this.scene?.annotate(takesMoves ? frame.game : undefined, this.solver.verdicts);
    for (const update of this.#panels) update(frame);
  }
}
