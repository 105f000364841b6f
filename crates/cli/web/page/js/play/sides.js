// What the two sides are called, and how they look.

/** @import { Game, Position, Side } from "../protocol.js" */
import { sideMark } from "../drawing/materials.js";
import { draw, svg } from "../drawing/svg.js";

/**
 * @typedef {object} SideLook
 * @property {string} name
 * @property {string} colour
 * @property {Side} mark The shape that it is drawn with, which need not be its letter on the console.
 *
 * @typedef {Record<Side, SideLook>} Sides
 */

const COLOURS = {
  red: "#f4483c",
  yellow: "#ffcf2b",
  blue: "#4d94ff",
  green: "#35d46a",
  cyan: "#20d8f8",
  orange: "#f89820",
  black: "#23272f",
  white: "#f4f4f0",
};

/** The opener has the cross. @param {keyof COLOURS} x @param {keyof COLOURS} o @returns {Sides} */
export const sidesIn = (x, o) => ({
  x: { name: x, colour: COLOURS[x], mark: "x" },
  o: { name: o, colour: COLOURS[o], mark: "o" },
});

/** Away from any machine, a game has the colours of its best-known one. @param {string} game */
export function sidesOfGame(game) {
  if (game === "tictactoe") return sidesIn("cyan", "orange");
  return game === "connect4" ? sidesIn("red", "yellow") : sidesIn("blue", "red");
}

/** @param {Side} side @returns {Side} */
export const otherThan = (side) => (side === "x" ? "o" : "x");

/** The side of the one person who plays the computer, if there is one. @param {Game} game */
export const personIn = ({ computer }) => (computer.length === 1 ? otherThan(computer[0]) : undefined);

/** The computer's turn lasts until the machine has carried its move out. @param {Game} game */
export const whoseTurn = (game) =>
  game.waiting === "computer" && personIn(game) && game.moves.length > 0 ? game.computer[0] : game.turn;

/** @param {Position} game @param {Side} side */
export const countOf = ({ cells }, side) => cells.join("").split(side).length - 1;

/** @param {{ name: string }} game */
export const isOthello = ({ name }) => name.startsWith("othello");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A small disc to stand beside a name. @param {SideLook} look */
export const token = ({ colour, mark }) =>
  draw(svg`<svg class="token" viewBox="-12 -12 24 24" aria-hidden="true">
    <circle r="12" fill="${colour}"/><circle r="12" fill="url(#dome)" opacity=".6"/>
    <circle r="8.2" fill="${colour}" stroke="#0004" stroke-width=".8"/>${sideMark(mark, 0, 0, 3, "#0007")}</svg>`);
