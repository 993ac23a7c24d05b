// Colours rule text.

import { html } from "./dom.js";

const PIECES = /(#.*)|("(?:[^"\\]|\\.)*"?)|([\w-]+(?=!?=|[<>]\d))|([\p{L}\p{N}_$*:-]+)|(\s+)|(.)/gu;

function classOf([, comment, string, attribute, word, , mark], keywords) {
  if (comment) return "comment";
  if (string) return "string";
  if (attribute) return "attribute";
  if (word) return keywords.includes(word) ? "keyword" : null;
  return mark && "mark";
}

/** The spans of one line. The piece at `faultColumn`, counted from 1, is underlined. */
export function highlightLine(line, keywords, faultColumn = null) {
  const fault = faultColumn && Math.min([...line].slice(0, faultColumn - 1).join("").length, line.length - 1);
  return [...line.matchAll(PIECES)].map((piece) => {
    const faulty = faultColumn && piece.index <= fault && fault < piece.index + piece[0].length;
    const names = [classOf(piece, keywords), faulty && "fault"].filter(Boolean).join(" ");
    return names ? html("span", { class: names }, piece[0]) : piece[0];
  });
}

export const highlighted = (text, keywords) =>
  html("pre", { class: "code" }, text.trimEnd().split("\n").map((line) => [highlightLine(line, keywords), "\n"]));
