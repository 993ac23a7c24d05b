// The bar that picks a sentence: type one, search, or page through a list.

import { button, html, put } from "./dom.js";

const MODES = {
  typed: ["Try a sentence", "Type a sentence and press Enter"],
  words: ["Find words", "Words in the sentence or its translation"],
  pattern: ["Find a pattern", "As in a rule: "],
};

export class Finder {
  constructor(studio) {
    this.studio = studio;
    const input = html("input", { "aria-label": "Sentence or search", dir: "auto", placeholder: MODES.typed[1] });
    const mode = html(
      "select",
      { "aria-label": "What to do", onchange: () => (input.placeholder = MODES[mode.value][1] + (studio.view.examples[mode.value] ?? "")) },
      Object.entries(MODES).map(([value, [label]]) => html("option", { value }, label)),
    );
    const onsubmit = (event) => {
      event.preventDefault();
      studio.send("open", input.value.trim() ? { name: mode.value, query: input.value } : { name: "all" });
    };
    this.pager = html("div", { class: "bar pager" });
    this.element = html("div", { class: "bar finder" }, html("form", { class: "bar", onsubmit }, mode, input), this.pager);
  }

  update({ list }) {
    const { title, position, count } = list;
    const go = (to) => this.studio.send("turn", { position: to });
    const onchange = ({ target }) => go(Number(target.value) - 1);
    put(
      this.pager,
      title && button([html("bdi", {}, title), " ×"], () => this.studio.send("open", { name: "all" }), { class: "filter", title: "Back to all sentences" }),
      count > 0 && [
        button("‹", () => go(position - 1), { "aria-label": "Previous sentence" }),
        html("input", { type: "number", min: 1, max: count, value: position + 1, "aria-label": "Sentence number", onchange }),
        html("span", { class: "faint" }, `of ${count.toLocaleString("en")}`),
        button("›", () => go(position + 1), { "aria-label": "Next sentence" }),
      ],
    );
  }
}
