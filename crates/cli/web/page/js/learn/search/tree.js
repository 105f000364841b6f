// A search's tree as a picture: small boards, the moves between them, and their scores.

/** @import { Placed } from "./layout.js" */
/** @import { SearchStep, TreeNode } from "./protocol.js" */
import { draw, findAll, repeat, svg } from "../../drawing/svg.js";
import { otherThan, sidesOfGame } from "../../play/sides.js";
import { layOut } from "./layout.js";
import { currentLine, lastTried } from "./protocol.js";
import { sideOfBoard, smallBoard } from "./small-board.js";
import { signed, windowOf } from "./words.js";

/** For the words at the left of each row. */
const GUTTER = 76;
const MARGIN = 8;
/** Under a board are its score, and then the lines to the next row. */
const [SCORE_HEIGHT, GAP] = [19, 27];
/** @type {Record<string, string | undefined>} */
const SIGNS = { "at least": "≥", "at most": "≤" };

/**
 * @param {string} game
 * @param {SearchStep} shown
 * @param {"live" | "blank" | "filled"} kind The last two are for paper: with empty boxes, or with the scores.
 */
export function drawTree(game, shown, kind = "live") {
  const { placed, columns } = layOut(shown);
  const side = sideOfBoard(game);
  const [across, down] = [side + 12, side + SCORE_HEIGHT + GAP];
  const width = GUTTER + across * columns + MARGIN;
  const height = down * (shown.plies + 1) - GAP + 2 * MARGIN;
  /** The middle of its board's top edge. @param {Placed} it */
  const topOf = ({ column, moves }) => ({
    x: GUTTER + across * (column + 0.5),
    y: MARGIN + down * moves.length,
  });
  const line = currentLine(shown.tree);
  const current = line.at(-1);
  const rising = shown.event === "compare" && current ? lastTried(current) : undefined;
  /** @param {TreeNode} node */
  const stateOf = ({ state }) =>
    kind === "live" || (kind === "filled" && state === "pruned") ? state : "done";

  /** @param {Placed} it */
  function branch(it) {
    if (!it.parent) return [];
    const [from, to] = [topOf(it.parent), topOf(it)];
    const isBest = kind !== "blank" && it.parent.node.best === it.node.move;
    return svg`<path class="branch to-${stateOf(it.node)} ${isBest ? "best" : ""}"
      d="M${from.x} ${from.y + side}V${to.y - GAP + 7}H${to.x}V${to.y}"/>`;
  }

  /** @param {Placed} it */
  function position(it) {
    const [{ node, moves }, { x, y }] = [it, topOf(it)];
    const [state, name] = [stateOf(node), node.move === "xx" ? "pass" : (node.move ?? "")];
    // The frame of a position on the current line stands off, so that it shows on a blue board too.
    const edge = side / 2 + (state === "open" || state === "current" ? 2.5 : 0);
    return svg`<g class="position ${state}" data-moves="${moves.join(" ")}" transform="translate(${x} ${y})">
      <text class="move" x="-5" y="-6">${name}</text>
      <g class="small-board" transform="translate(${-side / 2} 0)">${smallBoard(game, node)}</g>
      <rect class="frame" x="${-edge}" y="${side / 2 - edge}" width="${2 * edge}" height="${2 * edge}" rx="6"/>
      ${state === "pruned" ? svg`<path class="cut" d="M-4-12l9-4M-4-7l9-4"/>` : []}
      <g transform="translate(0 ${side + 2})">${kind === "blank" ? EMPTY_BOX : scoreOf(node, state)}</g></g>`;
  }

  /** A copy of the score that is being compared, on its way up to the parent. @param {Placed} it */
  function risingScore(it) {
    if (it.node !== rising || !it.parent || kind !== "live") return [];
    const [from, to] = [topOf(it), topOf(it.parent)];
    return svg`<g transform="translate(${to.x} ${to.y + side + 2})">
      <g class="rising" data-from="${from.x - to.x}px ${down}px">${scoreOf(it.node, "done")}</g></g>`;
  }

  /** @param {number} row */
  function rowLabel(row) {
    const turn = row % 2 === 0 ? shown.tree.turn : otherThan(shown.tree.turn);
    const y = MARGIN + down * row + 20;
    const disc = svg`<circle cx="60" cy="${y - 12}" r="5" fill="${sidesOfGame(game)[turn].colour}"/>`;
    return svg`<g class="row-label"><text class="who" x="6" y="${y - 8}">${turn.toUpperCase()} takes</text>
      <text x="6" y="${y + 6}">the ${turn === "x" ? "highest" : "lowest"}</text>${game === "tictactoe" ? [] : disc}</g>`;
  }

  /** Each row has one position of the current line. @param {TreeNode} node @param {number} row */
  function alphaAndBeta(node, row) {
    const [alpha, beta] = (kind === "live" && windowOf(node)) || [];
    const y = MARGIN + down * row + 43;
    if (!alpha) return [];
    return svg`<g class="window"><text x="6" y="${y}">α ${alpha}</text><text x="6" y="${y + 14}">β ${beta}</text></g>`;
  }

  const rowsWithMoves = Math.max(...placed.map(({ moves }) => moves.length));
  // What is on the current line comes last, so that nothing covers it.
  const isOnLine = (/** @type {Placed} */ { node }) =>
    Number(node.state === "open" || node.state === "current");
  const isBest = (/** @type {Placed} */ { node, parent }) => Number(parent?.node.best === node.move);
  const ordered = placed.toSorted((a, b) => isOnLine(a) - isOnLine(b) || isBest(a) - isBest(b));
  const picture = draw(svg`<svg class="tree ${kind}" viewBox="0 0 ${width} ${height}" role="img"
    aria-label="${describe(shown, kind)}" preserveAspectRatio="xMidYMin">
    ${repeat(rowsWithMoves, rowLabel)}${line.map(alphaAndBeta)}
    ${ordered.map(branch)}${ordered.map(position)}${placed.map(risingScore)}</svg>`);
  // The page's policy allows no `style` attribute.
  picture.style.setProperty("--width", `${width}px`);
  picture.style.setProperty("--height", `${height}px`);
  // A tall tree has to scroll anyway, so it keeps its size.
  picture.style.setProperty("--least", shown.plies > 4 ? "1" : "0.8");
  for (const score of findAll(picture, ".rising"))
    score.style.setProperty("--from", score.dataset.from ?? "");
  return picture;
}

const EMPTY_BOX = svg`<rect class="empty-box" x="-16" width="32" height="17" rx="3"/>`;

/** @param {TreeNode} node @param {string} state */
function scoreOf({ score, bound }, state) {
  if (state === "pruned") return svg`<text class="pruned-word" y="12">pruned</text>`;
  if (typeof score !== "number") return [];
  const text = (SIGNS[bound ?? ""] ?? "") + signed(score);
  const width = 14 + 7 * text.length;
  // “At most +1” is no good news for X.
  const leader =
    score > 0 && bound !== "at most" ? "for-x" : score < 0 && bound !== "at least" ? "for-o" : "";
  return svg`<g class="score ${leader} ${bound === "so far" ? "so-far" : ""}">
    <rect x="${-width / 2}" width="${width}" height="17" rx="8.5"/><text y="12.7">${text}</text></g>`;
}

/** The current position and its moves, for a screen reader. @param {SearchStep} shown @param {string} kind */
function describe({ tree }, kind) {
  const { cells, turn, children } = currentLine(tree).at(-1) ?? tree;
  const rows = cells.map((row) => [...row].map((mark) => (mark === "." ? "empty" : mark)).join(" "));
  const moves = children.map(({ move, state, score }) =>
    kind === "blank" ? move : `${move}: ${typeof score === "number" ? signed(score) : state}`,
  );
  return `The rows are ${rows.join("; ")}. ${turn.toUpperCase()} has these moves: ${moves.join(", ") || "none"}.`;
}
