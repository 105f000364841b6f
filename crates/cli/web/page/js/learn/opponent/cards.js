// The cards beside the editor that only tell or lead on: the task, the machines, and what `game` has.

/** @import { Catalog } from "../../protocol.js" */
/** @import { Language } from "./sources.js" */
/** @import { Task } from "./task.js" */
import { element } from "../../dom.js";
import { designOf } from "../../machines/index.js";
import { levelName, MARKING_GAMES } from "./task.js";

/** @param {string} title @param {(Node | string)[]} parts */
export function card(title, ...parts) {
  const bar = element("div", { className: "bar" }, element("h2", {}, title));
  const body = element("div", { className: "body" }, ...parts);
  return element("section", { className: "card", ariaLabel: title }, bar, body);
}

/** @param {Record<string, string>} labels Each value with its label. */
export const options = (labels) =>
  Object.entries(labels).map(([value, label]) => element("option", { value }, label));

/** @param {Task} task @param {{ onCheck(): void, onClose(): void }} actions */
export function taskCard({ title, text, level }, { onCheck, onClose }) {
  const target = `Reach ${levelName(level)}: win at least half of the points in ${MARKING_GAMES} games.`;
  const node = card(
    title.trim() || "Your task",
    element("p", { className: "task-text", tabIndex: 0, hidden: !text }, text),
    element("p", { className: "aside" }, `${target} To hand it in, press Save.`),
    element(
      "p",
      { className: "row" },
      element("button", { onclick: onCheck }, "Check the task"),
      element("button", { className: "quiet", onclick: onClose }, "Put the task away"),
    ),
  );
  node.ariaLabel = "The task";
  node.classList.add("task");
  return node;
}

/** @param {Catalog} catalog @param {string} game @param {(circuit: Catalog["machines"][0]) => void} onChoice */
export function machinesCard({ machines }, game, onChoice) {
  const buttons = machines
    .filter(({ games }) => games.includes(game))
    .map((circuit) => element("button", { onclick: () => onChoice(circuit) }, designOf(circuit).title));
  return card(
    "Play it yourself",
    element("p", { className: "aside" }, "Your code takes the computer’s seat on a simulated machine."),
    element("p", { className: "row" }, ...buttons),
  );
}

/** @param {string} game @param {Language} language */
export function referenceCard(game, language) {
  const example = { tictactoe: '"1" to "9", in rows', connect4: 'the columns "1" to "7"' }[game];
  const members = {
    "game.moves": `The legal moves, as text: ${example ?? 'squares such as "c2"'}.`,
    "game.cells": 'The rows from the top, as text of "x", "o" and ".".',
    "game.side": 'Who is to move: "x", who opens, or "o".',
    "game.result": `"x", "o", "draw", or ${language === "python" ? "None" : "null"} while it goes on.`,
    "game.play(move)": "The game after that move. The old one stays as it is.",
  };
  const terms = Object.entries(members).flatMap(([name, meaning]) => [
    element("dt", {}, element("code", {}, name)),
    element("dd", {}, meaning),
  ]);
  return card(
    "choose(game) returns one of game.moves",
    element("dl", { className: "legend" }, ...terms),
    element("a", { href: "guides/opponents.html" }, "More on writing an opponent"),
  );
}
