// "Optional parts": a box for each, which fits it and switches its setting on.

/** @import { Bench } from "../bench.js" */
/** @import { Frame } from "../protocol.js" */
import { wordsFor } from "../connect/setting-names.js";
import { byId, element, setText } from "../dom.js";

/** @param {Bench} bench */
export function optionalParts(bench) {
  const roomy = bench.circuit.boards.find(({ optional }) => optional.length > 0);
  byId("optional-card").hidden = !roomy;
  const isHere = bench.board.optional.length > 0;
  setText("optional-note", isHere ? "" : `This board has no room for them. Choose the ${roomy?.title}.`);

  const { isSketch } = bench.program;
  /** A busy machine would refuse the setting. A sketch has none. */
  const isFree = () => bench.isReady() && (isSketch || bench.frame?.activity === "waiting");
  const boxes = bench.board.optional.map(([id]) => {
    const box = element("input", { type: "checkbox", name: id, onclick: isFree });
    box.onchange = () => {
      const isWanted = box.checked;
      bench.ask({ type: "step", step: `${isWanted ? "fit" : "unfit"} ${id}` });
      if (!isSketch) bench.type(`set ${id} ${isWanted ? "on" : "off"}`);
    };
    return box;
  });
  const labelled = boxes.map((box) => {
    const [name, help] = wordsFor(box.name);
    return element("label", {}, box, element("span", {}, element("strong", {}, name), " ", help));
  });
  byId("optional").replaceChildren(...labelled);

  return (/** @type {Frame} */ { fitted }) => {
    for (const box of boxes) [box.checked, box.ariaDisabled] = [fitted.includes(box.name), String(!isFree())];
  };
}
