// The form in which a teacher writes a task. It is kept as it is typed.

import { element } from "../../dom.js";
import { download } from "../../handing-over.js";
import { keep, kept } from "../../keeping.js";
import { LEVEL_CHOICES } from "../../names.js";
import { card, options } from "../opponent/cards.js";
import { showLink } from "../opponent/dialogs.js";
import { keptCode } from "../opponent/draft.js";
import { BadInput, explain } from "../opponent/libraries.js";
import { among, fileNameFor, LANGUAGES, LARGEST_FILE, STARTERS, TOO_LARGE } from "../opponent/sources.js";
import { addressOfTask, LARGEST_SEED, LONGEST, taskFrom } from "../opponent/task.js";

/** @param {string} label @param {HTMLElement} control */
export const labelled = (label, control) => element("label", {}, element("span", {}, label), control);

/** @param {number} value @param {number} min @param {number} max */
export const numberBox = (value, min, max) =>
  element("input", { type: "number", required: true, value: `${value}`, min: `${min}`, max: `${max}` });

/** Each level's number, with its label. */
export const LEVELS = Object.fromEntries(
  LEVEL_CHOICES.slice(1).map(([level, name]) => [level, `Level ${name}`]),
);

const USUAL_LEVEL = "3";

/** @param {string} game @param {(level: string, seed: string) => void} onTarget Also called at once. */
export function assignCard(game, onTarget) {
  const key = `boardbox.assignment.${game}`;
  const boxes = {
    title: element("input", { maxLength: LONGEST.title, value: "Fill the gap in minimax" }),
    text: element("textarea", { rows: 5, value: "Finish the function “value”. Then make it stronger." }),
    language: element("select", {}, ...options({ "": "Either", ...LANGUAGES })),
    starter: element("select", {}, ...options({ ...STARTERS, own: "Mine, from Code" })),
    level: element("select", {}, ...options(LEVELS)),
    seed: numberBox(1, 0, LARGEST_SEED),
  };
  const before = { starter: "minimax", level: USUAL_LEVEL, ...kept(key) };
  for (const [name, box] of Object.entries(boxes))
    if (typeof before[name] === "string") box.value = before[name];
  const values = () => Object.fromEntries(Object.entries(boxes).map(([name, box]) => [name, box.value]));

  function task() {
    const { starter, level, seed, language, ...words } = values();
    if (words.text.length > LONGEST.text)
      throw new BadInput(`The text has ${words.text.length} characters, and the limit is ${LONGEST.text}.`);
    const numbers = { level: Number(level), seed: Number(seed) };
    const start = starter === "own" ? { code: ownCode(game, language) } : { starter };
    const task = taskFrom({ version: 1, game, language: language || null, ...words, ...numbers, ...start });
    if (new Blob([fileOf(task)]).size > LARGEST_FILE) throw new BadInput(`The task is ${TOO_LARGE}.`);
    return task;
  }

  /** @param {string} label @param {() => unknown} action */
  function button(label, action) {
    const onclick = () => form.reportValidity() && Promise.resolve().then(action).catch(explain);
    return element("button", { type: "button", onclick }, label);
  }
  const share = async () =>
    showLink("The task’s link", "It opens Code with your text and starter.", await addressOfTask(task()));
  const save = () => download(`${fileNameFor(boxes.title.value) || game} (task).json`, fileOf(task()));

  const form = element(
    "form",
    { onsubmit: (event) => event.preventDefault() },
    labelled("Title", boxes.title),
    labelled("What to do", boxes.text),
    element(
      "div",
      { className: "fields" },
      labelled("Language", boxes.language),
      labelled("Starter", boxes.starter),
      labelled("Level to reach", boxes.level),
      labelled("Seed", boxes.seed),
    ),
    element("p", { className: "aside" }, "With one seed, pupils can play the very games that you will mark."),
    element("p", { className: "row" }, button("Make a link", share), button("Save as a file", save)),
  );
  const tellTarget = () => onTarget(boxes.level.value, boxes.seed.value);
  form.oninput = () => keep(key, values());
  boxes.level.onchange = boxes.seed.oninput = tellTarget;
  tellTarget();
  return card("1. Set a task", form);
}

/** @param {object} task */
const fileOf = (task) => `${JSON.stringify(task, null, 2)}\n`;

/** @param {string} game @param {string} name A language's. */
function ownCode(game, name) {
  const language = among(LANGUAGES, name);
  if (!language) throw new BadInput("For a starter of your own, choose the language that it is in.");
  const { code } = keptCode(game, language);
  if (!code) throw new BadInput(`First write your starter under Code, in ${LANGUAGES[language]}.`);
  return code;
}
