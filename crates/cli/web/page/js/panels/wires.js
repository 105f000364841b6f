// "What is on the wires": the latest decoded traffic, and every violation and warning.

/** @import { Frame } from "../protocol.js" */
import { byId, element, extendLog, setText } from "../dom.js";

const MOST_LINES = 60;
/** Faster than this nobody could read it. */
const REDRAW_MILLIS = 120;

let redraw = 0;

export function wiresPanel() {
  const [trace, violations] = [byId("trace"), byId("violations")];
  /** @type {Frame["trace"]} */
  let unshown = [];
  const counts = { violation: 0, warning: 0 };
  clearTimeout(redraw);
  trace.replaceChildren();
  violations.replaceChildren();

  function showTrace() {
    const lines = unshown
      .splice(0)
      .map(([nanos, text]) =>
        element("div", {}, element("span", {}, (nanos / 1e9).toFixed(4)), element("span", {}, text)),
      );
    extendLog(trace, MOST_LINES, () => trace.append(...lines));
  }

  /** Such as “1 violation, 2 warnings”; nothing if there are none. */
  const summary = () =>
    Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([kind, count]) => `${count} ${kind}${count === 1 ? "" : "s"}`)
      .join(", ");

  /** @param {Frame} frame @param {boolean} isBroken */
  function show(frame, isBroken) {
    if (frame.trace.length > 0 && unshown.length === 0) redraw = setTimeout(showTrace, REDRAW_MILLIS);
    unshown = [...unshown, ...frame.trace].slice(-MOST_LINES);

    counts.violation += frame.violations.length;
    counts.warning += frame.warnings.length;
    violations.append(
      ...frame.violations.map((text) => element("li", {}, text)),
      ...frame.warnings.map((text) => element("li", { className: "warning" }, `Warning ${text}`)),
    );
    violations.hidden = !summary();
    // Many faults break no rule of any part, and yet all is not well.
    setText("violation-count", summary() || (isBroken ? "Broken" : "No violations"));
    const tone = counts.violation || isBroken ? "bad" : counts.warning ? "warning" : "good";
    byId("violation-count").className = `tag ${tone}`;
  }

  return { show, summary };
}
