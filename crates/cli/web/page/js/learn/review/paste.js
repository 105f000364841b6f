// The form that takes a game as text.

import { element } from "../../dom.js";
import { nameOf } from "../../names.js";
import { learnAddress } from "../address.js";

/** As JSON, in bytes. One message to the simulator has room for that. */
const LONGEST_TEXT = 16_000;

/** Each has a mistake to find. @type {Record<string, string>} */
const EXAMPLES = {
  tictactoe: "5213794",
  connect4: "545555546646674466413333313222",
  othello6: "e4c5b6f4d5c2f3f2b4f5d2c6d6e3b3e5e2c1d1b1a1f1b2e1f6e6a6b5a3a4a2a5",
  othello8:
    "f5d6c7f4c5e6f6g5g4c6h5d7f3e7b6b8d8e8c8b7a8c4f7g8f8e3h8a6b5b4a3h4b3h6g3a5h3h2g6d3f2e2c3f1a4a7d2c1d1g7h7c2h1e1g1g2b1b2a2a1",
};

/** Why the text cannot be read, if it is too long. @param {string} text */
export function refusalOf(text) {
  if (new Blob([JSON.stringify(text)]).size <= LONGEST_TEXT) return undefined;
  return "The page takes up to 16 KB of text. Paste fewer games, or give the file to “boardbox review”.";
}

/** The text goes into the address, so a reload keeps it and the address can be passed on. @param {string} game @param {string} text */
export function pasteForm(game, text) {
  const example = EXAMPLES[game];
  const box = element("textarea", { value: text, rows: 4, required: true, spellcheck: false });
  const kinds = game.startsWith("othello") ? ", or a GGF or PGN record" : "";
  box.placeholder = `${example.slice(0, 8)}…`;
  box.oninput = () => box.setCustomValidity(refusalOf(box.value) ?? "");
  const form = element(
    "form",
    { className: "paste" },
    element("label", {}, `The moves of a game of ${nameOf(game)}${kinds}`, box),
    element(
      "p",
      { className: "row" },
      element("button", { className: "primary" }, "Review it"),
      element("a", { href: learnAddress("review", { game, position: example }) }, "See an example"),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    location.assign(learnAddress("review", { game, position: box.value }));
  };
  return form;
}
