// The visitor's code in the computer's seat on a simulated machine.

/** @import { Bench } from "../../bench.js" */
/** @import { Circuit, Frame } from "../../protocol.js" */
/** @import { Question } from "./sandbox.js" */
/** @import { Program } from "./sources.js" */
import { Refusal } from "../../connection.js";
import { byId, setText } from "../../dom.js";
import { addressOf } from "../../link.js";
import { learnAddress } from "../address.js";
import { explain } from "./libraries.js";
import { Output } from "./output.js";
import { Sandbox, troubleIn } from "./sandbox.js";
import { LANGUAGES } from "./sources.js";

/**
 * It is in neither the address nor the browser's storage, so only a click can put code there.
 * @type {{ machine: string, game: string, program: Program } | undefined}
 */
let seated;

export const forgetSeat = () => void (seated = undefined);

/** @param {Circuit} circuit */
export const hasSeatOn = ({ name }) => seated?.machine === name;

/** @param {Circuit} circuit @param {string} game @param {Program} program */
export function takeSeat({ name: machine }, game, program) {
  seated = { machine, game, program };
  location.assign(addressOf({ machine, view: "play", game, mode: "first" }));
}

export class Seat {
  #bench;
  /** @type {Sandbox | undefined} */
  #sandbox;
  /** The number of the last question that the code was asked. */
  #asked = 0;
  #isBusy = false;

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#show(false);
  }

  get isTaken() {
    return Boolean(this.#sandbox);
  }

  /** Must be called before any time passes for the machine. */
  async takeIfWanted() {
    if (seated?.machine !== this.#bench.circuit.name || this.#bench.stopped) return;
    const { game, program } = seated;
    const output = new Output();
    this.#sandbox = new Sandbox(program, { onPrint: output.print });
    setText("seat-text", `Your ${LANGUAGES[program.language]} code is the computer.`);
    byId("seat-output").replaceChildren(output.node);
    byId("seat-code").setAttribute("href", learnAddress("opponent", { game }));
    byId("seat-leave").onclick = () => this.#leave();
    this.#show(true);
    await this.#bench.ask({ type: "seat", taken: true });
  }

  /** Has the code answer the frame's question, if that is new. @param {Frame & { question?: Question & { number: number } }} frame */
  follow({ question }) {
    if (question?.number !== this.#asked) setText("seat-trouble", "");
    if (!question || question.number === this.#asked || this.#isBusy || !this.#sandbox) return;
    [this.#asked, this.#isBusy] = [question.number, true];
    this.#answer(this.#sandbox, question)
      .catch(explain)
      .finally(() => (this.#isBusy = false));
  }

  close() {
    this.#sandbox?.close();
    this.#sandbox = undefined;
  }

  /** @param {Sandbox} sandbox @param {Question & { number: number }} question */
  async #answer(sandbox, question) {
    const answer = await sandbox.ask(question);
    if (sandbox !== this.#sandbox) return;
    let trouble = troubleIn(answer);
    try {
      if ("move" in answer)
        await this.#bench.ask({ type: "reply", number: question.number, text: answer.move });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      trouble = error.message;
    }
    if (sandbox === this.#sandbox) setText("seat-trouble", trouble ? `It has no move: ${trouble}` : "");
  }

  #leave() {
    forgetSeat();
    this.close();
    this.#show(false);
    byId("new").focus();
    this.#bench.ask({ type: "seat", taken: false });
  }

  /** @param {boolean} isTaken */
  #show(isTaken) {
    byId("seat").hidden = !isTaken;
    byId("machine").toggleAttribute("data-seated", isTaken);
  }
}
