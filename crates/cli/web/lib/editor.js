// What Code takes from npm: CodeMirror, in the page's colours.

import { indentWithTab, isolateHistory } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, Prec, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";

/** @import { EditorMaker } from "../page/js/learn/opponent/editor.js" */

const tint = (/** @type {string} */ colour, /** @type {number} */ percent) =>
  `color-mix(in srgb, var(--${colour}) ${percent}%, transparent)`;

const looks = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5" },
  ".cm-gutters": { background: "var(--sunken)", color: "var(--faint)", border: "0" },
  ".cm-activeLine, .cm-activeLineGutter": { background: tint("accent", 6) },
  ".cm-cursor": { borderColor: "var(--text)" },
  ".cm-selectionBackground": { background: `${tint("accent", 25)} !important` },
  ".cm-selectionMatch": { background: tint("accent", 12) },
  ".cm-tooltip, .cm-panels, .cm-textfield, .cm-button, .cm-foldPlaceholder": {
    background: "var(--card)",
    color: "var(--text)",
    borderColor: "var(--line)",
  },
  ".cm-line.failed": { background: tint("bad", 12), boxShadow: "inset 3px 0 var(--bad)" },
});

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "light-dark(#8a2bb8, #d9a4ff)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--warn)" },
  { tag: tags.comment, color: "var(--faint)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--accent)", fontWeight: "600" },
  { tag: tags.function(tags.variableName), color: "var(--accent)" },
]);

/** Its value is where the line of an error starts, or null. The mark goes at the next change. */
const fail = StateEffect.define();
const failedLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { docChanged, effects }) {
    const start = effects.find((effect) => effect.is(fail))?.value;
    if (typeof start === "number") return Decoration.set(Decoration.line({ class: "failed" }).range(start));
    return docChanged || start === null ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @type {EditorMaker} */
export function createEditor(holder, { label, onChange, onRun }) {
  // In a shadow root CodeMirror needs no style element, which the page's policy would refuse.
  const view = new EditorView({ parent: holder.attachShadow({ mode: "open" }) });
  const lineNumbered = (/** @type {number} */ number) =>
    view.state.doc.line(Math.max(1, Math.min(number, view.state.doc.lines)));
  return {
    open(doc, language) {
      const extensions = [
        Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => (onRun(), true) }])),
        basicSetup,
        keymap.of([indentWithTab]),
        language === "python" ? [python(), indentUnit.of("    ")] : javascript(),
        [looks, syntaxHighlighting(colours), failedLine, EditorView.lineWrapping],
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
      ];
      view.setState(EditorState.create({ doc, extensions }));
    },
    text: () => view.state.doc.toString(),
    replace: (insert) =>
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        annotations: isolateHistory.of("full"),
      }),
    mark(line) {
      const start = line ? lineNumbered(line).from : null;
      const scroll = start === null ? [] : [EditorView.scrollIntoView(start, { yMargin: 40 })];
      view.dispatch({ effects: [fail.of(/** @type {any} */ (start)), ...scroll] });
    },
    goTo(line) {
      view.dispatch({ selection: { anchor: lineNumbered(line).to }, scrollIntoView: true });
      view.focus();
    },
    close: () => view.destroy(),
  };
}
