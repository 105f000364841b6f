// The editor and Python come from npm. Where `boardbox sim` lacks them, it builds them or says how to get them.

import { loadAsset } from "../../assets.js";
import { element, enable, onPress, showNotice } from "../../dom.js";
import { buildAsset, findAssets } from "../../install/building.js";
import { Trouble } from "../../serial.js";

export const EDITOR = "lib/editor.js";
export const PYTHON = { script: "lib/micropython.js", wasm: "lib/micropython.wasm" };

/** @param {string} path */
export const loadText = async (path) => new TextDecoder().decode(await loadAsset(path));

/** A file that is not what it should be. Its message is for the visitor. */
export class BadInput extends Error {}

/** Shows what a visitor can mend, and passes any other error on. @param {unknown} error */
export function explain(error) {
  if (error instanceof Trouble) showNotice(`${error.message}. ${error.remedy}`);
  else if (error instanceof BadInput) showNotice(error.message);
  else throw error;
}

/**
 * Nothing if the libraries are there, and otherwise a card that says what to do.
 * @param {() => void} whenBuilt
 */
export async function missingLibraries(whenBuilt) {
  const assets = await findAssets([EDITOR, PYTHON.script, PYTHON.wasm]);
  if (assets.every(({ present }) => present)) return undefined;
  const status = element("p", { role: "status" });
  const card = element("div", { className: "card missing-libraries" }, status);
  if (!assets[0].buildable) {
    status.append(
      "This copy of boardbox came without Python and the code editor. JavaScript works without them. " +
        "For both, open “boardbox.html” from the release bundle, or run “boardbox sim” in a checkout of the source.",
    );
    return card;
  }

  status.append("Python and the code editor have yet to be built, which takes Node and the internet.");
  const button = element("button", { className: "primary" }, "Build them");
  const log = element("pre", { hidden: true, tabIndex: 0 });
  card.append(button, log);
  onPress(button, async () => {
    enable(button, false);
    [status.textContent, log.textContent, log.hidden] = ["Building…", "", false];
    try {
      await buildAsset(EDITOR, (line) => {
        log.append(`${line}\n`);
        log.scrollTop = log.scrollHeight;
      });
      if (card.isConnected) whenBuilt();
    } catch (error) {
      if (!(error instanceof Trouble)) throw error;
      status.textContent = `${error.message}. ${error.remedy}`;
      enable(button, true);
    }
  });
  return card;
}
