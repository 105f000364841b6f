// Connect: the page as the front panel of a real board.

/** @import { Connection } from "../connection.js" */
/** @import { Place } from "../navigation.js" */
/** @import { Message } from "../play/prompt.js" */
/** @import { Catalog } from "../protocol.js" */
import { byId, setText } from "../dom.js";
import { designOf } from "../machines/index.js";
import { addressAt } from "../navigation.js";
import { reviewOffer } from "../learn/review/offer.js";
import { Prompt } from "../play/prompt.js";
import { consolePanel } from "./console.js";
import { FirstRun } from "./first-run/index.js";
import { gamePanel } from "./game.js";
import { ownWiring } from "./own-wiring.js";
import { RealBoard } from "./real-board.js";
import { settingsForm } from "./settings.js";
import { connectionMessage, gameMessage } from "./status.js";

/** After an answer no button is offered for this long, so that a double click cannot answer the next question. */
const BREATH_MILLIS = 700;

/** The port that the next panel opens without asking. @type {SerialPort | undefined} */
let chosenPort;

/** Goes to Connect with a port that the person has chosen already, as after Install. @param {Place} place @param {SerialPort} port */
export function goToConnect(place, port) {
  chosenPort = port;
  location.assign(addressAt({ ...place, view: "connect" }));
}

export class FrontPanel {
  #catalog;
  #place;
  #board;
  #game;
  #console;
  #settings;
  #firstRun;
  #offerWiring;
  #withReview;
  #prompt = new Prompt(() => this.#focus());
  /** A question of the page's own. It is no dialog, which would cover Stop. @type {Message | undefined} */
  #question;
  #isBreathing = false;
  #leaving = new AbortController();

  /** @param {Connection} workbench @param {Catalog} catalog @param {Place} place */
  constructor(workbench, catalog, place) {
    this.#catalog = catalog;
    this.#place = place;
    const board = new RealBoard(workbench, place.circuit, catalog.machines, {
      onLine: (line) => this.#console.print(line),
      onChange: () => this.#render(),
    });
    this.#board = board;
    this.#game = gamePanel(board, (...question) => this.#confirm(...question));
    this.#console = consolePanel(board);
    this.#settings = settingsForm(board);
    this.#firstRun = new FirstRun(board, () => this.#render());
    this.#offerWiring = ownWiring(workbench, board, place);
    // Leaving this view would disconnect the board.
    this.#withReview = reviewOffer(place.circuit, (address) => open(address, "_blank", "noopener"));

    setText("connect-title", `Your own machine: ${designOf(place.circuit).title}`);
    setText("first-run-offer", this.#firstRun.offer);
    byId("connect-install").setAttribute("href", addressAt({ ...place, view: "build" }));
    byId("front").replaceChildren(this.#prompt.node, this.#game.node, this.#firstRun.node);
    byId("real-console").replaceChildren(...this.#console.nodes);
    byId("real-settings").replaceChildren(this.#settings.node);
    byId("stop").onclick = () => board.stop();
    byId("disconnect").onclick = () => board.disconnect();
    byId("first-run").onclick = () => this.#firstRun.start().then(() => this.#focus());
    byId("real-selftest").onclick = () => board.type("selftest");
    byId("defaults").onclick = () => {
      const detail = "This also forgets what the first run has found, the level and any moved pins.";
      this.#confirm({ tone: "asks", text: "Restore every setting?", detail }, "Restore them", "set defaults");
    };

    const { signal } = this.#leaving;
    const onPlug = (/** @type {Event} */ { target }) => board.welcomeBack(/** @type {SerialPort} */ (target));
    navigator.serial?.addEventListener("connect", onPlug, { signal });
    addEventListener("pagehide", () => board.disconnect(), { signal });
    this.#game.takeKeyboard(signal);
    this.#render();
    if (chosenPort) board.connect(chosenPort);
    chosenPort = undefined;
  }

  /** Frees the port, as Install needs it. */
  close() {
    this.#leaving.abort();
    this.#board.disconnect();
  }

  /** Puts the keyboard on what is to be done next. */
  #focus() {
    const answer = this.#prompt.node.querySelector("button");
    if (answer) answer.focus();
    else this.#game.focus();
  }

  /** @param {Message} question @param {string} yes @param {string} line */
  #confirm(question, yes, line) {
    const answer = (/** @type {string} */ label, /** @type {boolean} */ agrees) => ({
      label,
      run: () => {
        this.#question = undefined;
        if (agrees) this.#answer(line);
        this.#render();
      },
    });
    this.#question = { ...question, answers: [answer("No", false), answer(yes, true)] };
    this.#render();
    this.#focus();
  }

  /** @param {string} line */
  #answer(line) {
    this.#isBreathing = true;
    this.#board.type(line);
    setTimeout(() => {
      this.#isBreathing = false;
      this.#render();
    }, BREATH_MILLIS);
  }

  /** @returns {Message} */
  #message() {
    const board = this.#board;
    if (!board.game) return connectionMessage(board, this.#catalog, this.#place);
    if (this.#question) return this.#question;
    const message = gameMessage(board, board.game, (line) => this.#answer(line));
    const mustWait = message.answers && (this.#isBreathing || board.isAnswering);
    return mustWait ? { tone: "busy", text: "One moment…" } : this.#withReview(message, board.game);
  }

  #render() {
    if (this.#leaving.signal.aborted) return;
    const [board, isGuiding] = [this.#board, this.#firstRun.isRunning];
    const { game } = board;
    if (!game || isGuiding) this.#question = undefined;
    byId("connect").dataset.phase = board.phase;
    byId("connect").classList.toggle("has-game", Boolean(game));
    byId("stop").hidden = !board.canStop;
    byId("disconnect").hidden = !board.isOpen;
    byId("connected").hidden = !game;
    byId("connect-intro").hidden = board.phase !== "closed";
    byId("console-card").hidden = this.#console.isEmpty() || board.phase === "closed";
    byId("first-run-card").hidden = byId("settings-card").hidden = !game || isGuiding;
    this.#prompt.node.hidden = isGuiding;
    this.#game.node.hidden = !game || isGuiding;
    this.#prompt.show(this.#message());
    this.#game.update(!this.#question && !isGuiding);
    this.#settings.update();
    this.#offerWiring(Boolean(game) && !isGuiding);
    this.#console.update();
    this.#firstRun.update();
  }
}
