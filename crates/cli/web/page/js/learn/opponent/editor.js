// The box that code is typed in: CodeMirror or, where that has not been built, a plain one.

/** @import { Language } from "./sources.js" */
import { importLibrary } from "../../assets.js";
import { element } from "../../dom.js";
import { EDITOR } from "./libraries.js";

/**
 * @typedef {object} Editor
 * @property {(text: string, language: Language) => void} open Starts afresh, with nothing to undo.
 * @property {() => string} text
 * @property {(text: string) => void} replace As if it were typed.
 * @property {(line?: number) => void} mark Shows the line of an error, or none.
 * @property {(line: number) => void} goTo
 * @property {() => void} close
 *
 * @typedef {(holder: HTMLElement, options: { label: string, onChange(): void, onRun(): void }) => Editor} EditorMaker
 */

/** @type {typeof import("../../../../lib/editor.js") | undefined} */
let library;

/** @param {boolean} hasLibraries @returns {Promise<EditorMaker>} */
export async function loadEditor(hasLibraries) {
  if (hasLibraries) library ??= await importLibrary(EDITOR);
  return library?.createEditor ?? createPlainEditor;
}

/** @type {EditorMaker} */
function createPlainEditor(holder, { label, onChange, onRun }) {
  const box = element("textarea", { ariaLabel: label, spellcheck: false, autocapitalize: "off" });
  box.oninput = onChange;
  box.onkeydown = ({ key, ctrlKey, metaKey }) => void (key === "Enter" && (ctrlKey || metaKey) && onRun());
  holder.append(box);
  return {
    open: (text) => (box.value = text),
    text: () => box.value,
    replace(text) {
      box.value = text;
      onChange();
    },
    mark() {},
    goTo(line) {
      const lines = box.value.split("\n").slice(0, line);
      const end = lines.join("\n").length;
      box.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
      box.focus();
    },
    close() {},
  };
}
