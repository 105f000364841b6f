// Who played the game under review, and where it can be played on.

/** @import { Sides } from "../../play/sides.js" */
/** @import { Game, Side } from "../../protocol.js" */
/** @import { Visit } from "../index.js" */
import { addressOf } from "../../link.js";
import { designOf } from "../../machines/index.js";
import { lastBoardOf } from "../../navigation.js";
import { capitalised, sidesIn, sidesOfGame } from "../../play/sides.js";

/**
 * @typedef {object} Players
 * @property {Sides} sides
 * @property {Record<Side, string>} names As at the start of a sentence.
 * @property {(position: string) => string} addressToPlay There the visitor has the move, and the computer answers.
 */

/** A game from a machine keeps that machine's colours and level. @param {Visit} visit @returns {Players} */
export function playersOf({ game, fields, catalog }) {
  const machines = catalog.machines.filter(({ games }) => games.includes(game));
  const playedOn = machines.find(({ name }) => name === fields.get("on"));
  const you = ["x", "o"].find((side) => side === fields.get("you"));
  const played = /** @type {Game} */ ({ name: game, mode: you === "o" ? "second" : "first" });
  // Othello's records speak of black and white.
  const plainSides = game.startsWith("othello") ? sidesIn("black", "white") : sidesOfGame(game);
  const sides = playedOn ? designOf(playedOn).sides(played) : plainSides;
  const nameOf = (/** @type {Side} */ side) =>
    you ? (side === you ? "You" : "The computer") : capitalised(sides[side].name);

  const circuit = playedOn ?? machines[0];
  const link = {
    machine: circuit.name,
    board: lastBoardOf(circuit).id,
    game,
    level: fields.get("level") ?? "best",
    from: fields.get("from") ?? undefined,
  };
  return {
    sides,
    names: { x: nameOf("x"), o: nameOf("o") },
    addressToPlay: (position) => addressOf({ ...link, position }),
  };
}
