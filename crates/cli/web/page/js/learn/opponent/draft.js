// The code in the editor: kept at every keystroke, for each game and language, and never replaced unasked.

/** @import { EditorMaker } from "./editor.js" */
/** @import { Language, Program, Starter } from "./sources.js" */
import { confirmFirst, element, showNotice } from "../../dom.js";
import { keep, kept, prefer } from "../../keeping.js";
import { among, LANGUAGES } from "./sources.js";

/** How many replaced programs can be brought back. */
const MOST_EARLIER = 5;

/** @param {string} game @param {Language} language */
const keyOf = (game, language) => `boardbox.code.${game}.${language}`;

/** @param {string} game @param {Language} language @returns {{ code?: string, earlier: string[] }} */
export function keptCode(game, language) {
  const { code, earlier } = kept(keyOf(game, language)) ?? {};
  return {
    code: typeof code === "string" ? code : undefined,
    earlier: Array.isArray(earlier) ? earlier.filter((it) => typeof it === "string") : [],
  };
}

export class Draft {
  node = element("div", { className: "editor" });
  /** @type {Language} */
  language = "python";
  /** False once the browser has refused to keep it. */
  lasts = true;
  #game;
  #starters;
  #onSwap;

  /**
   * @param {string} game
   * @param {Record<Language, Record<Starter, string>>} starters
   * @param {{ createEditor: EditorMaker, onRun(): void, onSwap(): void, signal: AbortSignal }} options
   *   `onSwap` is called when other code has come into the editor.
   */
  constructor(game, starters, { createEditor, onRun, onSwap, signal }) {
    this.#game = game;
    this.#starters = starters;
    this.#onSwap = onSwap;
    this.editor = createEditor(this.node, { label: "Your code", onChange: () => this.#keep(), onRun });
    signal.addEventListener("abort", () => this.editor.close());
    // Two tabs show the same code, or the one would keep its old text over the other's new.
    addEventListener("storage", () => this.#followOtherTab(), { signal });
  }

  /** @returns {Program} */
  get program() {
    return { language: this.language, source: this.editor.text() };
  }

  get earlier() {
    return keptCode(this.#game, this.language).earlier;
  }

  /** Shows what is kept in this language, or else a starter. @param {unknown} name @param {Starter} starter */
  open(name, starter = "random") {
    const language = (this.language = among(LANGUAGES, name) ?? "python");
    this.editor.open(keptCode(this.#game, language).code ?? this.#starters[language][starter], language);
    prefer({ language });
    this.#onSwap();
  }

  /** Asks first if there is work in the editor. @param {string} source @param {string} what Such as “this file”. */
  async offer(source, what) {
    const own = this.editor.text();
    const isWork = ![source, "", ...Object.values(this.#starters[this.language])].includes(own);
    const question = {
      title: "You have code here",
      text: `Put ${what} in its place? Yours can be brought back under “Start from”.`,
      yes: "Replace my code",
      no: "Keep my code",
    };
    if (isWork && !(await confirmFirst(question))) return;
    const earlier = [...new Set([...(isWork ? [own] : []), ...this.earlier])].filter((it) => it !== source);
    this.#keep(source, earlier.slice(0, MOST_EARLIER));
    if (own !== source) this.editor.replace(source);
    this.#onSwap();
  }

  #keep(code = this.editor.text(), earlier = this.earlier) {
    const lasts = keep(keyOf(this.#game, this.language), { code, earlier });
    if (this.lasts && !lasts) showNotice("This browser cannot keep your code. Save it before you leave.");
    this.lasts = lasts;
  }

  #followOtherTab() {
    const { code } = keptCode(this.#game, this.language);
    if (code === undefined || code === this.editor.text()) return;
    this.editor.open(code, this.language);
    this.#onSwap();
  }
}
