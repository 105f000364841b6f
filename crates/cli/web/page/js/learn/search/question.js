// A search as the fields of an address: `#learn=search&position=15&pruning=on&order=strong&depth=4&step=12`.

/** @import { Question } from "./protocol.js" */
import { Refusal } from "../../connection.js";
import { learnAddress } from "../address.js";
import { THE_END } from "./protocol.js";

/** @param {string} game @param {URLSearchParams} fields @returns {{ question: Question, step: number }} */
export function readQuestion(game, fields) {
  const pruning = fields.get("pruning") || "off";
  if (pruning !== "on" && pruning !== "off") throw new Refusal("pruning is “on” or “off”");
  const question = {
    game,
    position: fields.get("position") || "-",
    pruning: pruning === "on",
    order: fields.get("order") || "plain",
    depth: wholeNumber(fields, "depth"),
  };
  return { question, step: fields.get("step") === "end" ? THE_END : (wholeNumber(fields, "step") ?? 0) };
}

/** @param {URLSearchParams} fields @param {string} name */
function wholeNumber(fields, name) {
  const text = fields.get(name);
  if (text && !/^\d{1,9}$/.test(text)) throw new Refusal(`${name} is a whole number of up to nine digits`);
  return text ? Number(text) : undefined;
}

/** @param {Question} question @param {number} step */
export const addressOfQuestion = ({ game, position, pruning, order, depth }, step) =>
  learnAddress("search", {
    game,
    position: position === "-" ? undefined : position,
    pruning: pruning ? "on" : undefined,
    order: order === "plain" ? undefined : order,
    depth: depth?.toString(),
    step: step > 0 ? String(step) : undefined,
  });
