// Search: minimax and alpha-beta, a step at a time. The address follows, so a step can be shared.

/** @import { Visit } from "../index.js" */
import { Refusal } from "../../connection.js";
import { element, showNotice } from "../../dom.js";
import { learnAddress } from "../address.js";
import { addressOfQuestion, readQuestion } from "./question.js";
import { SearchView } from "./view.js";

/** Browsers limit how often an address may be replaced. */
const ADDRESS_MILLIS = 400;

/** @param {Visit} visit */
export async function open({ node, game, fields, connection, signal }) {
  const view = new SearchView(game, connection, signal);
  const lesson = element("a", { href: learnAddress("lesson", { game }) }, "the lesson");
  const heading = element(
    "header",
    {},
    element("h1", {}, "Watch the computer think"),
    element("p", { className: "aside" }, "New to this? Start with ", lesson, "."),
  );
  node.append(heading, view.node);

  try {
    const { question, step } = readQuestion(game, fields);
    await view.start(question, step);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showNotice(`This link's search cannot be shown: ${error.message.slice(0, 200)}.`);
    await view.start(readQuestion(game, new URLSearchParams()).question, 0);
  }

  let timer = 0;
  view.onShown = (question, step) => {
    const { href } = location;
    const follow = () =>
      location.href === href && history.replaceState(null, "", addressOfQuestion(question, step));
    clearTimeout(timer);
    timer = setTimeout(follow, ADDRESS_MILLIS);
  };
}
