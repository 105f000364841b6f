// Giving the visitor a file, or a link to paste.

import { element } from "./dom.js";

/** @param {string} name @param {string} text */
export function download(name, text) {
  // As `text/plain`, some browsers would add “.txt” to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLInputElement} box @param {HTMLElement} status Says how it went. */
export async function copyFrom(box, status) {
  try {
    await navigator.clipboard.writeText(box.value);
    status.textContent = "Copied.";
  } catch {
    box.focus();
    status.textContent = "Copy it from the box.";
  }
}
