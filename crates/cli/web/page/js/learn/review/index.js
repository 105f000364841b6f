// Review: where a game was lost, and what would have been better.

/** @import { GameRecord } from "../../protocol.js" */
/** @import { Visit } from "../index.js" */
import { Refusal } from "../../connection.js";
import { element } from "../../dom.js";
import { repeat } from "../../drawing/svg.js";
import { nameOf } from "../../names.js";
import { capitalised } from "../../play/sides.js";
import { learnAddress } from "../address.js";
import { pasteForm, refusalOf } from "./paste.js";
import { playersOf } from "./players.js";
import { ReviewView } from "./view.js";

/** @param {Visit} visit */
export async function open(visit) {
  const { node, game, fields, connection, signal } = visit;
  const [text, players] = [fields.get("position") ?? "", playersOf(visit)];
  const record = text.trim() ? await read(visit, text) : undefined;
  const title = element("h1", {}, "Where did it go wrong?");
  const messages = record ? messagesOn(record, visit) : [];
  const form = pasteForm(game, text);

  if (!record || record.steps.length === 0) {
    const play = element("a", { href: players.addressToPlay("") }, "play a game");
    const intro = element("p", {}, "Paste a game, or ", play, " and press Review at its end. ");
    intro.append("The solver finds the move that lost, and a better one.");
    return node.append(element("section", { className: "card start" }, title, intro, ...messages, form));
  }
  const view = new ReviewView(record.steps, players);
  const another = element("details", {}, element("summary", {}, "Paste or change the moves"), form);
  const findings = element(
    "section",
    { className: "card findings" },
    title,
    ...messages,
    ...view.findings,
    another,
  );
  node.append(view.stage.node, findings);
  view.takeKeyboard(signal);
  await view.follow(connection);
}

/** Counted from 1. @param {Visit} visit */
const numberOfGame = ({ fields }) => Number(fields.get("number")?.match(/^[1-9]\d{0,3}$/)?.[0] ?? 1);

/** @param {Visit} visit @param {string} text @returns {Promise<GameRecord>} */
async function read(visit, text) {
  const refused = (/** @type {string} */ damage) => ({ games: 0, steps: [], damage, notes: [], fits: null });
  const refusal = refusalOf(text);
  if (refusal) return refused(refusal);
  try {
    const { game, connection } = visit;
    return await connection.ask({ type: "review", ask: "read", game, text, index: numberOfGame(visit) - 1 });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refused(`${capitalised(error.message)}.`);
  }
}

/** What is wrong with the text, and the choice among its games. @param {GameRecord} record @param {Visit} visit */
function messagesOn({ games, steps, damage, notes, fits }, visit) {
  const addressWith = (/** @type {Record<string, string>} */ change) =>
    learnAddress("review", { ...Object.fromEntries(visit.fields), ...change });
  /** @type {HTMLElement[]} */
  const messages = notes.map((note) => element("p", { className: "aside" }, note));
  if (damage) {
    const soFar = steps.length > 0 ? " The moves before that are reviewed. " : " ";
    const other = fits
      ? element("a", { href: addressWith({ game: fits }) }, `Read it as ${nameOf(fits)}`)
      : "";
    messages.unshift(element("p", { className: "damage", role: "alert" }, damage, soFar, other));
  }
  if (games > 1) {
    const options = repeat(games, (index) => new Option(`Game ${index + 1} of ${games}`, String(index + 1)));
    const choice = element("select", { ariaLabel: "Game" }, ...options);
    choice.value = String(numberOfGame(visit));
    choice.onchange = () => location.assign(addressWith({ number: choice.value }));
    messages.unshift(choice);
  }
  return messages;
}
