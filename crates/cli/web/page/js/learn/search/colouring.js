// Colours a line of Rust. Its text stays text.

import { element } from "../../dom.js";

const KEYWORDS = "as|break|const|else|fn|for|if|impl|in|let|match|mut|pub|return|self|static|type|use|while";
const TOKEN = new RegExp(`(//.*|"[^"]*"|\\b(?:${KEYWORDS})\\b)`);

/** @param {string} line */
export const coloured = (line) =>
  line.split(TOKEN).map((piece, index) => {
    if (index % 2 === 0 || piece.startsWith('"')) return piece;
    return element("span", { className: piece.startsWith("//") ? "rust-comment" : "rust-keyword" }, piece);
  });
