// "What is it thinking": the last search, the moves so far and the legal ones.

/** @import { Bench } from "../bench.js" */
/** @import { Sides } from "../play/sides.js" */
/** @import { Frame, Game, Thought, Verdicts } from "../protocol.js" */
import { byId, element, enable, onPress, setText, whenChanged } from "../dom.js";
import { token } from "../play/sides.js";

/** @param {Bench} bench */
export function thinkingPanel(bench) {
  const [thought, moves] = [whenChanged(showThought), whenChanged(showMoves)];
  const legal = whenChanged(
    (/** @type {Game} */ game, /** @type {Verdicts} */ verdicts, /** @type {boolean} */ isReady) =>
      showLegalMoves(bench, game, verdicts, isReady && game.waiting === "move"),
  );
  return (/** @type {Frame} */ frame) => {
    thought(frame.thought, bench.program.source === "pc");
    moves(frame.game.moves, bench.design.sides(frame.game));
    legal(frame.game, bench.solver.verdicts, bench.isReady());
  };
}

/** @param {Thought | null} thought @param {boolean} isPcBuild */
function showThought(thought, isPcBuild) {
  const millis = thought?.time_ms ?? 0;
  const figures = {
    depth: thought?.depth,
    nodes: thought?.nodes.toLocaleString("en"),
    score: thought?.score.toLocaleString("en", { signDisplay: "exceptZero", useGrouping: false }),
    "chip-time":
      thought &&
      (millis < 1000 ? `${millis.toFixed(millis < 10 ? 1 : 0)} ms` : `${(millis / 1000).toFixed(2)} s`),
  };
  for (const [id, figure] of Object.entries(figures)) setText(id, String(figure ?? "–"));
  const silence = isPcBuild ? "The chip has not searched yet." : "Only the PC build tells of its search.";
  setText("thought", thought ? explain(thought) : silence);
}

/** @param {Thought} thought */
function explain({ move, rule, nodes, exact }) {
  if (rule) return `It chose ${move} by a rule: ${rule}.`;
  if (nodes === 0) return `It chose ${move} without a search.`;
  return `Its last search chose ${move}. The score is ${exact ? "exact" : "an estimate"}.`;
}

/** @param {string[]} moves @param {Sides} sides */
function showMoves(moves, sides) {
  const list = byId("moves");
  const item = (/** @type {string} */ move, /** @type {number} */ index) => {
    const side = sides[index % 2 ? "o" : "x"];
    return element("li", { title: side.name }, token(side), move === "xx" ? "pass" : move);
  };
  list.replaceChildren(...moves.map(item));
  list.scrollTop = list.scrollHeight;
}

/** @param {Bench} bench @param {Game} game @param {Verdicts} verdicts @param {boolean} takesMoves */
function showLegalMoves(bench, game, verdicts, takesMoves) {
  const buttons = game.legal.map(({ name }) => {
    const button = element("button", { value: name, title: `Type ${name}` }, name);
    enable(button, takesMoves);
    onPress(button, () => bench.type(name));
    button.classList.toggle("hinted", takesMoves && name === game.hint);
    if (verdicts[name]) {
      button.dataset.verdict = verdicts[name].result;
      button.append(element("small", {}, verdicts[name].label));
    }
    return button;
  });
  // Someone at the keyboard keeps their place when the moves change.
  const group = byId("legal");
  const focused = [...group.children].findIndex((child) => child === document.activeElement);
  group.replaceChildren(...buttons);
  if (focused >= 0) (buttons[focused] ?? buttons.at(-1) ?? byId("new")).focus({ preventScroll: true });
}
