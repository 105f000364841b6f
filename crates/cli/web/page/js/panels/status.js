// What the prompt says of a simulated machine: first what only the simulator knows, then its `state`.

/** @import { Bench } from "../bench.js" */
/** @import { Message } from "../play/prompt.js" */
/** @import { Frame, Game } from "../protocol.js" */
import { byId } from "../dom.js";
import { reviewOffer } from "../learn/review/offer.js";
import { messageFor, Prompt, selfHoming } from "../play/prompt.js";
import { capitalised } from "../play/sides.js";

const QUESTIONS = ["home", "rack", "disc"];

/** @param {Bench} bench */
export function statusPanel(bench) {
  const { isSketch } = bench.program;
  const nextInLine = () =>
    bench.view === "play" ? (isSketch ? byId("peek") : bench.play.board) : byId(isSketch ? "afresh" : "new");
  const prompt = new Prompt(() => nextInLine().focus());
  byId("prompt").replaceChildren(prompt.node);
  const withReview = reviewOffer(bench.circuit, (address) => location.assign(address));
  return (/** @type {Frame} */ frame) => {
    prompt.show(
      whyItSleeps(bench, frame) ??
        bench.programPanel.advice() ??
        whyItCrashed(bench, frame) ??
        (isSketch ? howTheSketchIs(bench) : undefined) ??
        whatIsMiswired(bench, frame) ??
        whatWentWrong(bench, frame) ??
        withReview(whatItWants(bench, frame), frame.game),
    );
    byId("machine").dataset.activity = frame.activity;
  };
}

/** @param {Bench} bench @param {Frame} frame @returns {Message | undefined} */
function whyItSleeps(bench, { phase }) {
  /** @param {string} text @param {string} label @param {() => void} run @returns {Message} */
  const idle = (text, label, run) => ({ tone: "idle", text, answers: [{ label, run }] });
  if (bench.stopped === "overtaken")
    return idle("This machine is open in another tab", "Play here", bench.reopen);
  if (bench.stopped) return idle("Not connected", "Reconnect", bench.reopen);
  if (phase === "off") return idle("Switched off", "Switch on", () => byId("power").click());
  if (bench.paused) return idle("Paused", "Go on", () => byId("pause").click());
  if (phase === "preparing") return { tone: "busy", text: "Setting up…" };
  if (phase === "starting") return { tone: "busy", text: "Starting…" };
  return undefined;
}

/** @param {Bench} bench @param {Frame} frame @returns {Message | undefined} */
function whyItCrashed(bench, { crash }) {
  if (!crash) return undefined;
  const answers = [{ label: "Reset the chip", run: () => bench.step("reset") }];
  const detail = capitalised(crash).replace(/\.?$/, ".");
  return { tone: "trouble", text: "The chip has stopped", detail, answers };
}

/** A sketch has no `state` line, so only its parts have something to say. @param {Bench} bench @returns {Message} */
function howTheSketchIs({ program, programPanel, view, wires, faults }) {
  const text = `${program.name} is running`;
  if (view === "play") {
    const answers = [
      { label: "Look inside", run: () => byId("peek").click() },
      { label: "Back to boardbox’s firmware", run: () => programPanel.goBack() },
    ];
    return {
      tone: "idle",
      text,
      detail: "The page cannot follow its game, so there is no large board.",
      answers,
    };
  }
  const detail = `${programPanel.news} ${faults.summary()}`.trim();
  if (!wires.summary()) return { tone: "turn", text, detail };
  const answers = [{ label: "Show", run: () => byId("violations").focus() }];
  return { tone: "trouble", text, detail: `The parts report ${wires.summary()}. ${detail}`, answers };
}

/** @param {Bench} bench @param {Frame} frame @returns {Message | undefined} */
function whatIsMiswired(bench, { game, wiring }) {
  // A question, a result or a self-test is more pressing.
  return game.waiting === "move" || game.waiting === "fault" ? bench.rewiring.advice(wiring) : undefined;
}

/** @param {Bench} bench @param {Frame} frame @returns {Message | undefined} */
function whatWentWrong(bench, { game, parts_differ }) {
  const hasFailed = game.waiting === "fault";
  if (!hasFailed && !parts_differ) return undefined;
  const display = bench.design.display;
  const said = hasFailed && game.error ? `The machine says: ${game.error}.` : "";
  const guess = bench.design.movesTakeTime ? "A disc is missing, or in the wrong place." : "";
  const lines = bench.faults.lines();
  const suit = { label: "Set it to suit", run: () => lines.forEach((line) => bench.type(line)) };
  const mend = { label: "Put it right", run: () => bench.faults.mendEverything() };
  return {
    tone: "trouble",
    text: hasFailed ? "A part has failed" : `The ${display} does not match the game`,
    detail: `${bench.faults.summary()} ${said}`.trim() || guess,
    answers: lines.length > 0 ? [suit, mend] : [mend],
  };
}

/** @param {Bench} bench @param {Frame} frame @returns {Message} */
function whatItWants(bench, { game, activity, cells, fitted }) {
  // The simulated person may be about to answer it, or has just done so.
  if (QUESTIONS.includes(game.waiting) && activity !== "waiting")
    return { tone: "busy", text: "One moment…" };
  const answer = (/** @type {string} */ line) =>
    game.cause ? seeToDisc(bench, game, line) : bench.command(line);
  const message = messageFor(bench.play.asSeen(game), bench.design.sides(game), answer);
  if (game.waiting === "home" && fitted.includes("end-stop")) Object.assign(message, selfHoming(answer));
  if (game.waiting === "disc" && !game.cause) {
    const discs = cells.join("").replaceAll(".", "").length;
    message.detail = `It cannot see the rack, which holds ${discs}.`;
  }
  if (game.waiting === "menu") message.detail ??= bench.design.menuHelp;
  if (bench.view === "play" && (game.waiting === "menu" || game.waiting === "test")) {
    message.detail = "You can work it under Look inside.";
    message.answers = [{ label: "Back to the game", run: () => bench.ask({ type: "restore" }) }];
  }
  if (game.waiting === "move" && !game.error && !game.hint && bench.faults.summary())
    message.detail = bench.faults.summary();
  return message;
}

/** Does by hand what the robot has asked for, and then says so. @param {Bench} bench @param {Game} game @param {string} line */
async function seeToDisc(bench, { moves, disc }, line) {
  await bench.faults.mendParts();
  if (line === "ok") bench.step(`arrange ${moves.slice(0, disc ?? 0).join("")}`);
  await bench.command(line);
}
