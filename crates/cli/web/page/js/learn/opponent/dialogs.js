// Taking code or a task away: as a file, or as a link.

/** @import { Program } from "./sources.js" */
import { copyFrom, download } from "../../handing-over.js";
import { element } from "../../dom.js";
import { isOneFile } from "../../files.js";
import { prefer, preferences } from "../../keeping.js";
import { EXTENSIONS, fileNameFor } from "./sources.js";

/** Mail and chat programs may cut a longer link. */
const SAFE_LENGTH = 4000;

/** It goes when it is closed. @param {string} title @param {HTMLElement[]} parts */
function showDialog(title, ...parts) {
  const form = element("form", { method: "dialog" }, element("h2", {}, title), ...parts);
  const box = element("dialog", { ariaLabel: title }, form);
  box.onclose = () => box.remove();
  document.body.append(box);
  box.showModal();
  return form;
}

/** @param {string} label */
function closer(label) {
  const button = element("button", { type: "button" }, label);
  button.onclick = () => button.closest("dialog")?.close();
  return button;
}

/** A teacher knows a file only by its name, so this asks for one. @param {Program} program */
export function saveProgram({ language, source }) {
  const value = String(preferences().name ?? "");
  const name = element("input", { value, required: true, maxLength: 60, autocomplete: "off" });
  const form = showDialog(
    "Save your code",
    element("label", {}, "Your name, or another name for the file", name),
    element("p", { className: "row" }, closer("Cancel"), element("button", { className: "primary" }, "Save")),
  );
  form.onsubmit = () => {
    prefer({ name: name.value });
    const stem = fileNameFor(name.value).replace(/\.(py|js)$/i, "") || "opponent";
    download(`${stem}.${EXTENSIONS[language]}`, source);
  };
}

/** Why a link may not work for somebody else, if so. @param {string} address */
function caveatFor(address) {
  if (isOneFile || /^(127\.0\.0\.1|localhost)$/.test(location.hostname))
    return "This link leads to boardbox on this computer. On another, paste it under Code, Open. Or hand on a file.";
  return address.length > SAFE_LENGTH ? "Some programs cut a link this long. A file is safer." : "";
}

/** @param {string} title @param {string} text @param {string} address */
export function showLink(title, text, address) {
  const link = element("input", { value: address, readOnly: true, onfocus: () => link.select() });
  const status = element("span", { role: "status" });
  const copy = element("button", { type: "button", className: "primary", autofocus: true }, "Copy link");
  copy.onclick = () => copyFrom(link, status);
  showDialog(
    title,
    element("p", {}, text),
    element("label", {}, "Link", link),
    element("p", { className: "aside" }, caveatFor(address)),
    element("p", { className: "row" }, status, copy, closer("Close")),
  );
}

/** @param {(file: File) => void} onFile */
export function askWhatToOpen(onFile) {
  const picker = element("input", { type: "file", hidden: true });
  const choose = element("button", { type: "button", className: "primary", onclick: () => picker.click() });
  choose.append("Choose a file");
  const link = element("input", { required: true, autocomplete: "off", spellcheck: false });
  Object.assign(link, { pattern: ".*#learn=opponent.*", title: "A link with “#learn=opponent” in it" });
  const form = showDialog(
    "Open code or a task",
    element("p", {}, "Nothing in it runs until you press Run. You can also drop a file on the page."),
    picker,
    choose,
    element("label", {}, "Or paste a link from another computer", link),
    element("p", { className: "row" }, closer("Cancel"), element("button", {}, "Open the link")),
  );
  picker.onchange = () => {
    form.closest("dialog")?.close();
    if (picker.files?.[0]) onFile(picker.files[0]);
  };
  form.onsubmit = () => (location.hash = link.value.slice(link.value.indexOf("#learn=opponent")).trim());
}
