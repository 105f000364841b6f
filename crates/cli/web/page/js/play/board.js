// The large board. It shows a `Position` and reports clicks, and knows nothing of where the game runs.

/** @import { Cell, Position, Side } from "../protocol.js" */
/** @import { Markup } from "../drawing/svg.js" */
/** @import { Art } from "./board-art.js" */
/** @import { Sides } from "./sides.js" */
import { element, enable, isGameKey, whenChanged } from "../dom.js";
import { draw, find, repeat, svg } from "../drawing/svg.js";
import { artFor, at, lastMoveMarks, offerMarks } from "./board-art.js";
import { isOthello, otherThan } from "./sides.js";

/** However quickly the computer answers, its piece comes this long after the one before. */
const BEAT_MILLIS = 420;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {Cell & { side: Side, delay: number }} Arrival A new piece, and the milliseconds until it shows. */

export class LargeBoard {
  node = element("div", { className: "board", role: "group" });
  /** The picture. Real buttons lie over it. */
  #picture = draw(svg`<svg/>`);
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {Map<string, SVGElement>} */
  #pieces = new Map();
  /** @type {{ game: Position, sides: Sides, art: Art } | undefined} */
  #shown;
  /** The markup in each layer of marks. @type {Map<string, string>} */
  #marks = new Map();
  #lastArrivalAt = 0;
  #onMove;

  /** @param {(move: string) => void} onMove Called with a legal move, only while the board takes moves. */
  constructor(onMove) {
    this.#onMove = onMove;
    this.node.onkeydown = (event) => this.#moveFocus(event);
  }

  /**
   * Returns the pieces that this brings onto the board with an animation.
   * @param {Position} game
   * @param {Sides} sides
   * @param {{ takesMoves: boolean, isLive: boolean }} options A game that is not live is shown at once.
   */
  show(game, sides, { takesMoves, isLive }) {
    const sameKind = this.#shown?.game.name === game.name;
    const art = sameKind && this.#shown ? this.#shown.art : this.#layOut(game);
    const goesOn = sameKind && game.moves.length > (this.#shown?.game.moves.length ?? 0);
    this.#shown = { game, sides, art };
    if (!isLive) this.#settlePieces();
    const arrivals = this.#showPieces(game, sides, art, isLive && goesOn);
    const legal = takesMoves ? game.legal : [];
    this.#offerMoves(game, sides, legal);
    this.#mark(".offers", offerMarks(game, legal, sides[game.turn]));
    this.#mark(".last", lastMoveMarks(game));
    return arrivals;
  }

  /** Draws over the cells. @param {(art: Art) => Markup} notes With one outermost element. */
  annotate(notes) {
    if (this.#shown) this.#mark(".notes", notes(this.#shown.art));
  }

  /** Whether a piece has yet to show. */
  isBehind() {
    return performance.now() < this.#lastArrivalAt;
  }

  /** Puts the keyboard on the board, where it last was. */
  focus() {
    this.#buttons.find((button) => button.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** Lets a digit play the move of that name. @param {AbortSignal} signal */
  takeKeyboard(signal) {
    const play = (/** @type {KeyboardEvent} */ event) =>
      isGameKey(event) && this.#buttons.find(({ value }) => value === event.key)?.click();
    addEventListener("keydown", play, { signal });
  }

  /** @param {Position} game */
  #layOut({ name, cells }) {
    const [columns, rows] = [cells[0].length, cells.length];
    const art = artFor(name, columns, rows);
    const [width, height] = [columns, rows].map((count) => 100 * count + 2 * art.margin);
    this.#picture =
      draw(svg`<svg viewBox="${-art.margin} ${-art.margin} ${width} ${height}" aria-hidden="true">
      ${art.back}<g class="pieces"/><g class="previews"/>${art.front}<g class="offers"/><g class="last"/><g class="notes"/></svg>`);
    this.#buttons = repeat(art.drops ? columns : columns * rows, (index) => {
      const button = element("button", { tabIndex: index === 0 ? 0 : -1 });
      button.onclick = () => button.value && this.#onMove(button.value);
      button.onfocus = () => {
        for (const other of this.#buttons) other.tabIndex = other === button ? 0 : -1;
        if (button.matches(":focus-visible")) this.#preview(button);
      };
      button.onpointermove = ({ pointerType }) => pointerType === "mouse" && this.#preview(button);
      button.onpointerleave = button.onblur = () => this.#preview();
      return button;
    });
    const targets = element("div", { className: "targets" }, ...this.#buttons);
    targets.style.inset = `${(100 * art.margin) / height}% ${(100 * art.margin) / width}%`;
    targets.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    this.node.style.setProperty("--shape", String(width / height));
    this.node.ariaLabel = "The board. The arrow keys move about, and Enter plays.";
    this.node.replaceChildren(this.#picture, targets);
    this.#pieces.clear();
    this.#marks.clear();
    return art;
  }

  /** @param {Position} game @param {Sides} sides @param {Art} art @param {boolean} animated */
  #showPieces(game, sides, art, animated) {
    const cells = game.cells.flatMap((marks, row) =>
      [...marks].map((side, column) => ({ side, column, row })),
    );
    const isLast = (/** @type {Cell} */ { column, row }) =>
      column === game.last?.column && row === game.last.row;
    /** @type {Arrival[]} */
    const arrivals = [];
    // The last move's piece arrives last.
    for (const cell of cells.sort((a, b) => Number(isLast(a)) - Number(isLast(b)))) {
      const key = `${cell.column} ${cell.row}`;
      const old = this.#pieces.get(key);
      const side = cell.side === "x" || cell.side === "o" ? cell.side : undefined;
      if (old?.dataset.colour === (side && sides[side].name)) continue;
      old?.remove();
      this.#pieces.delete(key);
      if (!side) continue;

      const piece = draw(at(cell, svg`<g class="piece">${art.piece(sides[side])}</g>`));
      piece.dataset.colour = sides[side].name;
      find(this.#picture, ".pieces").append(piece);
      this.#pieces.set(key, piece);
      if (!animated) continue;
      piece.classList.add(old ? "flips" : art.drops ? "drops" : "appears");
      if (old) {
        piece.style.setProperty("--was", sides[otherThan(side)].colour);
        piece.firstElementChild?.append(draw(svg`<circle class="old-face" r="40"/>`));
        continue;
      }
      // Othello's machines pause by themselves, and its flips cannot wait for their disc.
      const delay = isOthello(game) ? 0 : Math.max(0, this.#lastArrivalAt + BEAT_MILLIS - performance.now());
      this.#lastArrivalAt = performance.now() + Math.min(delay, BEAT_MILLIS);
      piece.style.setProperty("--delay", `${delay}ms`);
      piece.style.setProperty("--rows", String(cell.row + 1));
      arrivals.push({ ...cell, side, delay });
    }
    if (arrivals.length > 0) this.node.style.setProperty("--delay", `${arrivals.at(-1)?.delay}ms`);
    return arrivals;
  }

  /** A browser plays every animation again when a hidden board comes back. */
  #settlePieces() {
    for (const piece of this.#pieces.values()) {
      piece.removeAttribute("class");
      piece.querySelector(".old-face")?.remove();
    }
  }

  #offerMoves = whenChanged(
    (/** @type {Position} */ game, /** @type {Sides} */ sides, /** @type {Position["legal"]} */ legal) => {
      const art = this.#shown?.art;
      if (!art) return;
      const columns = game.cells[0].length;
      this.#buttons.forEach((button, index) => {
        const [column, row] = [index % columns, Math.floor(index / columns)];
        const move = legal.find((move) => move.column === column && (art.drops || move.row === row));
        const contents = art.drops
          ? game.cells.map((row) => row[column]).reverse()
          : [game.cells[row][column]];
        const names = contents.flatMap((side) => (side === "x" || side === "o" ? sides[side].name : []));
        button.value = move?.name ?? "";
        button.ariaLabel = `${art.nameOf({ column, row })}: ${names.join(", ") || "empty"}`;
        enable(button, Boolean(move));
      });
      this.#preview(this.#buttons.find((button) => button.matches(":focus-visible")));
    },
  );

  /** Leaves equal marks alone, whose animation would otherwise start again. @param {string} layer @param {Markup} marks */
  #mark(layer, marks) {
    if (this.#marks.get(layer) !== marks.text) find(this.#picture, layer).replaceChildren(draw(marks));
    this.#marks.set(layer, marks.text);
  }

  /** Shows faintly the piece that a button would play. @param {HTMLButtonElement} [button] */
  #preview(button) {
    if (!this.#shown) return;
    const { game, sides, art } = this.#shown;
    const moves = game.legal.filter(({ name }) => name === button?.value);
    const pieces = moves.map((cell) => draw(at(cell, art.piece(sides[game.turn]))));
    find(this.#picture, ".previews").replaceChildren(...pieces);
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const from = this.#buttons.findIndex((button) => button === event.target);
    if (!ARROWS[event.key] || !this.#shown || from < 0) return;
    event.preventDefault();
    const columns = this.#shown.game.cells[0].length;
    const [right, down] = ARROWS[event.key];
    const column = Math.max(0, Math.min(columns - 1, (from % columns) + right));
    this.#buttons[columns * (Math.floor(from / columns) + down) + column]?.focus();
  }
}
