// The highlighted lines under the editor's textarea, with their faults and counts.

import { html } from "./dom.js";
import { highlightLine } from "./highlight.js";
import { textWidth } from "./layout.js";

const GUTTER = 46;
const NOTE_GAP = 10;

export class Lines {
  constructor() {
    this.element = html("div", { class: "lines", "aria-hidden": "true" });
    this.painted = [];
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === this.width) return;
      this.width = contentRect.width;
      this.font = getComputedStyle(this.element).fontFamily;
      if (this.shown) this.paint(...this.shown);
    }).observe(this.element);
  }

  paint(text, state, keywords) {
    this.shown = [text, state, keywords];
    const lines = text.split("\n");
    const marks = this.marksFor(lines, state);
    // Rows that look the same are kept, so that a long file costs no more than a short one.
    const spare = Map.groupBy(this.painted, ({ key }) => key);
    this.painted = lines.map((line, index) => {
      const key = JSON.stringify([line, marks.get(index)]);
      return spare.get(key)?.shift() ?? { key, row: drawRow(line, marks.get(index) ?? [], keywords) };
    });
    const rows = new Set(this.painted.map(({ row }) => row));
    for (const row of [...this.element.children]) if (!rows.has(row)) row.remove();
    this.painted.forEach(({ row }, index) => {
      if (this.element.children[index] !== row) this.element.insertBefore(row, this.element.children[index] ?? null);
    });
  }

  /** Marks follow their line while the text around it is edited, and go when it changes. */
  marksFor(lines, { tried, problems, marks }) {
    const marked = tried.split("\n");
    const indexOf = ({ line }) => (lines[line - 1] === marked[line - 1] ? line - 1 : lines.indexOf(marked[line - 1]));
    const placeOf = (mark) => (mark.counts ? this.roomFor(mark.counts, lines, indexOf(mark)) : indexOf(mark));
    return Map.groupBy([...problems.filter(({ line }) => line), ...marks], placeOf);
  }

  /** The first line of a rule that has room for its counts, or -1. */
  roomFor(counts, lines, first) {
    const needed = counts.reduce((sum, { note }) => sum + textWidth(note, 12) + NOTE_GAP, GUTTER + NOTE_GAP);
    for (let index = first; index >= 0 && index < lines.length; index++) {
      if (index > first && /^\s*(rule|expect)\b/.test(lines[index])) break;
      if (textWidth(lines[index], 13, this.font) + needed <= this.width) return index;
    }
    return -1;
  }
}

function drawRow(line, marks, keywords) {
  const fault = marks.find(({ message }) => message);
  const test = marks.find((mark) => "passed" in mark);
  const counts = marks.flatMap((mark) => mark.counts ?? []).map(({ note, kind }) => html("span", { class: kind }, note));
  return html(
    "div",
    { class: `row ${fault?.kind ?? (test?.passed === false ? "error" : "")}` },
    html("span", { class: "number" }, test && html("span", { class: test.passed ? "good" : "bad" }, test.passed ? "✓" : "✗")),
    html("span", {}, highlightLine(line, keywords, fault?.column)),
    counts.length > 0 && html("span", { class: "notes" }, counts),
  );
}
