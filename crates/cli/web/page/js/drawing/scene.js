// A machine on the desk: its pieces, the wires between them, and the workbench's notes on top.

/** @import { Board, Catalog, Circuit, DotFont, Frame, Game, Verdict, Verdicts, Wire } from "../protocol.js" */
/** @import { Box, Point } from "./router.js" */
import { whenChanged } from "../dom.js";
import { designOf } from "../machines/index.js";
import { plainLayout } from "../machines/plain.js";
import { badge } from "./badge.js";
import { holdable, listenForShortcuts } from "./controls.js";
import { sideMark } from "./materials.js";
import { Plugs } from "./plugs.js";
import { draw, find, findAll, set, svg } from "./svg.js";
import { drawWires } from "./wiring.js";

/**
 * @typedef {object} Terminal Where a wire can end. It lies on the router's grid.
 * @property {string} component
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {"left" | "right" | "top" | "bottom"} side The edge over which its wire leaves.
 * @property {Point} [lane] A sidestep first, to get past another pin.
 *
 * @typedef {object} Piece One thing on the desk.
 * @property {SVGElement} node
 * @property {number} width
 * @property {number} height
 * @property {Terminal[]} terminals
 * @property {Point} [reset] The middle of its reset button.
 * @property {(frame: Frame) => void} [update] Shows what the part models show.
 * @property {string[]} [absent] Its components that are not there just now, and so have no wires.
 * @property {(game: Game, column: number, row: number) => Point & { size: number }} [cell] The middle of a cell of the game.
 *
 * @typedef {{ step(line: string): void, type(line: string): void }} Hands What a person can do.
 *
 * @typedef {object} Kit What pieces are made with.
 * @property {Board} board
 * @property {Hands} hands
 * @property {Frame["parts"]} parts What the part models show at the start.
 * @property {DotFont} font
 * @property {(component: string) => string[]} terminalsOf Its wired terminals, in the circuit's order.
 */

export class Scene {
  /** Called with the pin of a wire that is clicked. @type {((pin: string) => void) | undefined} */
  onWire;
  /** Called with a wire, such as `next signal`, whose end is dropped on a pin. @type {((wire: string, pin: string) => void) | undefined} */
  onPlug;
  #wires = draw(svg`<g/>`);
  #notes = draw(svg`<g class="overlay" aria-hidden="true"/>`);
  /** The pins whose wires are cut, in lower case. @type {string[]} */
  #cuts = [];
  #shape = "";
  /** The wires as they run now. @type {Wire[]} */
  #runs;
  #plugs;
  #drawWires = () => {};

  /** @param {Catalog} catalog @param {Circuit} circuit @param {Board} board @param {Hands} hands @param {Frame} first */
  constructor({ font }, circuit, board, hands, { parts }) {
    const ends = board.wires.flatMap(({ from, to }) => [from, to]);
    const terminalsOf = (/** @type {string} */ id) => [
      ...new Set(ends.filter((end) => end[0] === id).map((end) => end[1])),
    ];
    this.board = board;
    this.#runs = board.wires;
    this.#plugs = new Plugs(this.#wires, (wire, pin) => this.onPlug?.(wire, pin));
    this.design = designOf(circuit);
    this.pieces = this.design.pieces({ board, hands, parts, font, terminalsOf });
    this.playingArea = Object.values(this.pieces).find((piece) => piece.cell);
    this.playingArea?.node.append(this.#notes);
    for (const piece of Object.values(this.pieces))
      if (piece.reset) addResetButton(piece, piece.reset, hands);
    this.node = draw(svg`<svg class="scene" role="group" aria-label="${this.design.title}"/>`);
    this.node.append(...Object.values(this.pieces).map((piece) => piece.node), this.#wires, this.#plugs.node);
    this.#wires.onclick = ({ target }) => {
      const pin = target instanceof Element && target.closest(".wire")?.getAttribute("data-pin");
      if (pin) this.onWire?.(pin);
    };
  }

  /** @param {"wide" | "tall"} shape */
  arrange(shape) {
    if (shape === this.#shape) return;
    this.#shape = shape;
    const layouts = this.design.boardLayouts?.[this.board.id] ?? this.design.layouts;
    const { size, places } = layouts?.[shape] ?? plainLayout(this.pieces, shape);
    const placed = Object.entries(this.pieces).map(([id, piece]) => {
      const [x, y] = places[id];
      set(piece.node, { transform: `translate(${x} ${y})` });
      return { ...piece, x, y };
    });
    set(this.node, { viewBox: `0 0 ${size[0]} ${size[1]}` });
    this.#plugs.sockets = placed.flatMap(({ terminals, x, y }) =>
      terminals
        .filter(({ component, name }) => component === "board" && this.board.sockets.includes(name))
        .map((pin) => ({ name: pin.name, x: x + pin.x, y: y + pin.y })),
    );
    this.#drawWires = () => {
      const runs = this.#runs.filter(({ from }) => !this.#absent().includes(from[0]));
      this.#wires.replaceChildren(draw(drawWires(runs, placed, ...size)));
      this.showCuts(this.#cuts);
    };
    this.#drawWires();
  }

  /** @param {Wire[]} wires */
  rewire(wires) {
    this.#runs = wires;
    this.#drawWires();
  }

  /** @param {Frame} frame */
  update(frame) {
    this.node.classList.toggle("unpowered", frame.phase === "off");
    const before = this.#absent().join();
    for (const piece of Object.values(this.pieces)) piece.update?.(frame);
    if (this.#absent().join() !== before) this.#drawWires();
  }

  #absent() {
    return Object.values(this.pieces).flatMap((piece) => piece.absent ?? []);
  }

  /** @param {string[]} pins In lower case. */
  showCuts(pins) {
    this.#cuts = pins;
    for (const wire of findAll(this.#wires, ".wire")) {
      const isCut = pins.includes(wire.dataset.pin?.toLowerCase() ?? "");
      wire.classList.toggle("cut", isCut);
      wire.querySelector(".cut-sign")?.remove();
      if (isCut) wire.append(cutSign(/** @type {SVGPathElement} */ (find(wire, ".core"))));
    }
  }

  /** Marks the hint and the solver's verdicts, which are the page's own. There is a game only at a person's turn. */
  annotate = whenChanged((/** @type {Game | undefined} */ game, /** @type {Verdicts} */ verdicts) => {
    const notes = game?.legal.map(({ name, column, row }) => {
      const cell = this.playingArea?.cell?.(game, column, row);
      return cell ? note(cell, name === game.hint, verdicts[name]) : [];
    });
    this.#notes.replaceChildren(draw(svg`<g>${notes ?? []}</g>`));
  });

  /** @param {AbortSignal} signal */
  takeKeyboard(signal) {
    listenForShortcuts(this.node, signal);
  }
}

/** @param {Piece} piece @param {Point} middle @param {Hands} hands */
function addResetButton(piece, { x, y }, hands) {
  const button = draw(
    svg`<g><title>Reset</title><rect class="ring" x="${x - 18}" y="${y - 16}" width="36" height="32" rx="8"/></g>`,
  );
  holdable(button, "The board’s reset button", { down: () => hands.step("reset") });
  // A board that was only a picture now has a control.
  const picture = draw(svg`<g aria-hidden="true"/>`);
  if (piece.node.ariaHidden) picture.append(...piece.node.children);
  piece.node.ariaHidden = null;
  piece.node.append(picture, button);
}

/** @param {SVGPathElement} path */
function cutSign(path) {
  const { x, y } = path.getPointAtLength(path.getTotalLength() / 2);
  return draw(svg`<g class="cut-sign" transform="translate(${x} ${y})">
    <circle r="13" fill="#d92d20" stroke="#fff" stroke-width="2"/>${sideMark("x", 0, 0, 5, "#fff")}</g>`);
}

/**
 * @param {Point & { size: number }} cell
 * @param {boolean} hinted
 * @param {Verdict | undefined} verdict
 */
function note({ x, y, size }, hinted, verdict) {
  const ring = svg`<g class="hint-ring" fill="none">
    <circle r="${0.44 * size}" stroke="#000a" stroke-width="6"/>
    <circle r="${0.44 * size}" stroke="#fff" stroke-width="3" stroke-dasharray="7 4"/></g>`;
  const label = verdict ? badge(verdict, Math.min(size / 56, 1.25)) : [];
  return svg`<g transform="translate(${x} ${y})">${hinted ? ring : []}${label}</g>`;
}
