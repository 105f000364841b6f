// Code: write an opponent, run it up the ladder of levels, and hand it in.

/** @import { Tool, Visit } from "../index.js" */
import { element, showNotice } from "../../dom.js";
import { nameOf } from "../../names.js";
import { learnAddress } from "../address.js";
import { keepTask, keptTask, lastLanguage, openFile, readLink, takeDrops } from "./arriving.js";
import { machinesCard, options, referenceCard, taskCard } from "./cards.js";
import { askWhatToOpen, saveProgram, showLink } from "./dialogs.js";
import { Draft } from "./draft.js";
import { loadEditor } from "./editor.js";
import { Ladder } from "./ladder.js";
import { BadInput, explain, missingLibraries } from "./libraries.js";
import { counted } from "./scoreboard.js";
import { forgetSeat, takeSeat } from "./seat.js";
import { among, LANGUAGES, LARGEST_FILE, loadStarters, pack, STARTERS, TOO_LARGE } from "./sources.js";

const KEYS = "Ctrl+Enter runs. Tab indents; Escape and then Tab leaves the editor.";

/** @type {Tool} */
export const open = (visit) => showCode(visit).catch(explain);

/** @param {Visit} visit */
async function showCode({ node, game, fields, connection, catalog, signal }) {
  forgetSeat();
  const missing = await missingLibraries(() => location.reload());
  const [createEditor, python, javascript, link] = await Promise.all([
    loadEditor(!missing),
    loadStarters(game, "python"),
    loadStarters(game, "javascript"),
    readLink(game, fields).catch(explain),
  ]);
  if (signal.aborted) return;
  const starters = { python, javascript };
  let task = link?.task ?? keptTask(game);

  const language = element("select", { ariaLabel: "Language" }, ...options(LANGUAGES));
  const startFrom = element("select", { ariaLabel: "Start from" });
  const [taskPlace, referencePlace] = [element("div"), element("div")];
  const draft = new Draft(game, starters, { createEditor, onRun: run, onSwap: showLanguage, signal });
  const ladder = new Ladder(connection, game, draft.editor);
  signal.addEventListener("abort", () => ladder.stop());

  /** The code, if it is small enough to hand in. */
  function program() {
    if (new Blob([draft.program.source]).size > LARGEST_FILE)
      throw new BadInput(`Your code is ${TOO_LARGE}.`);
    return draft.program;
  }
  function runnable() {
    if (missing && draft.language === "python") throw new BadInput("Python is missing: see the note above.");
    return program();
  }
  /** @param {() => unknown} action */
  async function attempt(action) {
    try {
      await action();
    } catch (error) {
      explain(error);
    }
  }
  function run() {
    return attempt(() => (ladder.isRunning ? ladder.stop() : ladder.climb(runnable(), task?.seed ?? 1)));
  }

  /** All that the code can be started from, by its value in the box. */
  function beginnings() {
    const own = starters[draft.language];
    const found = Object.entries(STARTERS).map(([name, label]) => ({
      label,
      source: own[among(STARTERS, name) ?? "random"],
    }));
    if (task?.code && task.language === draft.language)
      found.push({ label: "The task’s starter", source: task.code });
    const earlier = draft.earlier.map((source, index) => ({
      label: `Earlier code ${index + 1} (${counted(source.trimEnd().split("\n").length, "line")})`,
      source,
    }));
    return [...found, ...earlier];
  }
  function showLanguage() {
    language.value = draft.language;
    const choices = beginnings().map(({ label }) => element("option", {}, label));
    startFrom.replaceChildren(element("option", {}, "Start from…"), ...choices);
    referencePlace.replaceChildren(referenceCard(game, draft.language));
  }
  function showTask() {
    const shown = task;
    if (!shown) return taskPlace.replaceChildren();
    const onCheck = () => attempt(() => ladder.check(runnable(), shown));
    const change = (/** @type {typeof task} */ next) => (keepTask(game, (task = next)), showTask());
    const onClose = () => {
      change(undefined);
      ladder.button.focus();
      showNotice("The task is put away. Your code stays.", { label: "Undo", run: () => change(shown) });
    };
    taskPlace.replaceChildren(taskCard(shown, { onCheck, onClose }));
  }
  async function share() {
    const address = learnAddress("opponent", {
      game,
      language: draft.language,
      code: await pack(program().source),
    });
    showLink("Share your code", "The link holds your code as it is now.", address);
  }
  /** @param {File} file */
  const takeFile = (file) => attempt(() => openFile(file, connection, draft));

  ladder.button.onclick = run;
  language.onchange = () => (ladder.stop(), draft.open(language.value, task?.starter));
  startFrom.onchange = () => {
    const chosen = beginnings()[startFrom.selectedIndex - 1];
    startFrom.selectedIndex = 0;
    if (chosen) draft.offer(chosen.source, `“${chosen.label}”`);
  };
  takeDrops(({ files }) => {
    if (files.length === 1) takeFile(files[0]);
    else showNotice("Drop one file here. To mark several, go to Class.");
  }, signal);

  const bar = element(
    "div",
    { className: "bar" },
    element("h1", {}, `Your ${nameOf(game)} opponent`),
    element(
      "div",
      { className: "tools" },
      language,
      startFrom,
      element("button", { onclick: () => askWhatToOpen(takeFile) }, "Open"),
      element("button", { onclick: () => saveProgram(draft.program) }, "Save"),
      element("button", { onclick: () => attempt(share) }, "Share"),
    ),
  );
  const keys = element("p", { className: "aside keys", hidden: Boolean(missing) }, KEYS);
  const machines = machinesCard(catalog, game, (circuit) =>
    attempt(() => takeSeat(circuit, game, runnable())),
  );
  node.append(
    missing ?? "",
    element("div", { className: "card writing" }, bar, draft.node, keys, ladder.output.node),
    element("div", { className: "beside" }, taskPlace, ladder.node, machines, referencePlace),
  );
  showTask();

  draft.open(link?.language ?? lastLanguage() ?? (missing ? "javascript" : "python"), task?.starter);
  const offered = link?.source ?? (link?.starter && starters[draft.language][link.starter]);
  if (offered !== undefined)
    await draft.offer(offered, link?.source ? "the link’s code" : "the link’s starter");
  if (signal.aborted || !link) return;
  // Once all is kept, a reload must go on with it and not follow the link again.
  if ((!link.task || keepTask(game, link.task)) && draft.lasts)
    history.replaceState(null, "", learnAddress("opponent", { game }));
}
