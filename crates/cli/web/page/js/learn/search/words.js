// What is said about each step, and how scores and counts are written.

/** @import { SearchStep, TreeNode } from "./protocol.js" */
import { element } from "../../dom.js";
import { capitalised, otherThan } from "../../play/sides.js";
import { currentLine, lastTried } from "./protocol.js";

/** @param {number} count */
export const withCommas = (count) => count.toLocaleString("en");

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${withCommas(count)} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} score */
export function signed(score) {
  const size = Math.abs(score);
  const digits = size === Infinity ? "∞" : size.toFixed(Number.isInteger(size) ? 0 : 2);
  return `${score > 0 ? "+" : score < 0 ? "−" : ""}${digits}`;
}

/** Alpha and beta, as text. @param {TreeNode} node */
export const windowOf = ({ window }) => window && [window[0] ?? -Infinity, window[1] ?? Infinity].map(signed);

/** @param {string} game @param {string | null | undefined} move */
function nameOfMove(game, move) {
  if (move === "xx") return "the pass";
  return `${game === "tictactoe" ? "cell" : game === "connect4" ? "column" : "square"} ${move}`;
}

/** @param {TreeNode | undefined} node */
function worthOf(node) {
  const bound = node?.bound === "at least" || node?.bound === "at most" ? `${node.bound} ` : "";
  return bound + signed(node?.score ?? 0);
}

/** @param {number} score */
function meaningOf(score) {
  if (Math.abs(score) === 1) return `${score > 0 ? "X" : "O"} can force a win.`;
  return score === 0
    ? "Neither side comes out ahead."
    : `The guess is that ${score > 0 ? "X" : "O"} is ahead.`;
}

/** What happens, and why. @param {string} game @param {SearchStep} shown @returns {[string, string]} */
function wordsOn(game, { event, tree, visited }) {
  const node = currentLine(tree).at(-1) ?? tree;
  const isX = node.turn === "x";
  const [mover, other] = [node.turn, otherThan(node.turn)].map((side) => side.toUpperCase());
  const [score, [alpha, beta] = []] = [node.score ?? 0, windowOf(node)];

  switch (event) {
    case "start":
      if (node.children.length === 0) return ["This game is over.", "Set up a position that has moves left."];
      return [
        `${mover} is to move, and wants the ${isX ? "highest" : "lowest"} score.`,
        `A win for X scores +1, and a win for O −1. Press Next, or click a board to jump to its score.`,
      ];
    case "try":
      return [
        node.move === "xx" ? `${other} has to pass.` : `${other} tries ${nameOfMove(game, node.move)}.`,
        `To find what that is worth, the function calls itself${alpha ? ", and hands alpha and beta down" : ""}.`,
      ];
    case "over":
      return [
        score === 0 ? "The game ends in a draw." : `${score > 0 ? "X" : "O"} has won.`,
        `That scores ${signed(score)}.`,
      ];
    case "estimate":
      return [
        `The search may go no deeper, so it guesses ${signed(score)}.`,
        game.startsWith("othello")
          ? "Each disc of X counts +0.01, and each disc of O −0.01."
          : "Each line that X could still complete counts +0.01, and each that O could −0.01.",
      ];
    case "compare": {
      const tried = lastTried(node);
      const fact = `${capitalised(nameOfMove(game, tried?.move))} is worth ${worthOf(tried)}.`;
      const better = isX ? "higher" : "lower";
      if (tried === node.children[0])
        return [fact, `It is the first that ${mover} has tried, so it is the best so far.`];
      if (tried?.move === node.best)
        return [fact, `That is ${better} than before, so ${mover} has a new best move.`];
      return [
        fact,
        `That is no ${better} than ${signed(score)}, so ${mover} keeps ${nameOfMove(game, node.best)}.`,
      ];
    }
    case "narrow":
      return isX
        ? [`Alpha rises to ${alpha}.`, `X can get at least ${alpha} here, and need never accept less.`]
        : [`Beta falls to ${beta}.`, `O can hold X to ${beta} or less here, and need never allow more.`];
    case "prune": {
      const skipped = node.children.filter(({ state }) => state === "pruned").length;
      return [
        `${counted(skipped, "move")} ${skipped === 1 ? "is" : "are"} pruned.`,
        isX
          ? `X gets at least ${alpha} here, but O can already have ${beta} by another move higher up. So O has no reason to come here.`
          : `O holds X to ${beta} or less here, but X can already have ${alpha} by another move higher up. So X has no reason to come here.`,
      ];
    }
    case "return":
      if (node === tree)
        return [
          `${mover} chooses ${nameOfMove(game, node.best)}, which is worth ${signed(score)}.`,
          `${meaningOf(score)} The search looked at ${counted(visited, "position")}. Click a board to see how it got its score.`,
        ];
      return [
        `This position is worth ${worthOf(node)}.`,
        `That took ${counted(node.positions ?? 1, "position")}. The score goes up to ${other}.`,
      ];
  }
}

/** @param {string} game @param {SearchStep} shown */
export function sentenceOn(game, shown) {
  const [what, why] = wordsOn(game, shown);
  return [element("strong", {}, what), ` ${why}`];
}
