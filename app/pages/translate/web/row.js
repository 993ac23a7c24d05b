// One sentence: its source, its translation to edit, and what is known about it.

import { button, hint, html, put } from "/studio/dom.js";

const TRUSTED = 60;
const DOUBTED = 35;

const text = (words, attributes = {}) => html("div", { dir: "auto", ...attributes }, words);

export class Row {
  /** `editor` is told of each change, and of the row that has the focus. */
  constructor(editor, draft) {
    Object.assign(this, { editor, draft, typed: 0 });
    const place = draft.number + 1;
    this.input = html("textarea", {
      dir: "auto",
      rows: 2,
      "aria-label": `Translation of sentence ${place}`,
      oninput: () => this.change(),
      onblur: () => editor.sendSoon(0),
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        if (!(event.ctrlKey || event.metaKey)) return;
        this.change(true);
        this.element.nextElementSibling?.querySelector("textarea").focus();
      },
    });
    // The second click of a double one would take the first back.
    this.accept = button("", ({ detail }) => detail < 2 && this.change(!this.accepted), { class: "accept" });
    this.note = html("div", { class: "hint" });
    const select = () => editor.select(this);
    this.element = html(
      "article",
      { "aria-label": `Sentence ${place}`, onfocusin: select, onclick: select },
      html("div", { class: "place", title: `Line ${draft.line}` }, String(place), this.badge()),
      html("div", {}, text(draft.source), draft.flags.map((flag) => text(flag, { class: "flag" }))),
      html("div", {}, this.input, this.note),
      this.accept,
    );
  }

  badge() {
    const { confidence, model_text } = this.draft;
    if (model_text !== null) return html("span", { class: "badge exact", title: "A real pair has this very sentence" }, "Exact match");
    if (confidence === null) return null;
    const kind = confidence >= TRUSTED ? "high" : confidence < DOUBTED ? "low" : "middle";
    return html("span", { class: `badge ${kind}`, title: "Confidence in the draft" }, String(confidence));
  }

  /** With `accept`, the sentence also goes to the corpus, or is taken out of it. */
  change(accept) {
    const { outbox } = this.editor;
    if (accept && !this.input.value.trim()) return;
    this.typed = Math.max(Date.now(), this.typed + 1);
    // A mended slip does not undo an acceptance that is still on its way.
    const change = { text: this.input.value.toWellFormed(), typed: this.typed, accept: accept ?? outbox.get(this.draft.number)?.accept };
    outbox.put(this.draft.number, change);
    this.mark(Boolean(change.accept));
    this.editor.sendSoon(accept === undefined ? undefined : 0);
  }

  show(state) {
    const waiting = this.editor.outbox.get(this.draft.number);
    const newest = waiting?.typed >= state.typed ? waiting : state;
    if (newest.typed < this.typed) return; // an answer from before the last change
    if (this.input.value !== newest.text) this.input.value = newest.text;
    this.typed = newest.typed;
    this.mark(newest === state ? state.accepted : Boolean(waiting.accept));
    put(this.note, state.in_corpus && !this.accepted && `The corpus has: ${state.in_corpus}`);
  }

  mark(accepted) {
    this.accepted = accepted;
    this.accept.textContent = accepted ? "✓ Accepted" : "Accept";
    this.accept.title = accepted ? "Take it out of the corpus again" : "Add it to the corpus (Ctrl+Enter)";
    this.accept.setAttribute("aria-pressed", String(accepted));
  }

  evidence() {
    const { text: first, model_text, nearest, entries, number } = this.draft;
    const offer = (words) => [text(words), button("Use this", () => this.use(words), { class: "link" })];
    const pair = ([source, translation, likeness]) =>
      html("div", { class: "pair" }, text(source, { class: "source" }), offer(translation), html("small", {}, ` · ${likeness}% alike`));
    const entry = ([word, meanings]) => html("tr", {}, html("th", { dir: "auto" }, word), html("td", { dir: "auto" }, meanings.join(", ")));
    return [
      html("h3", {}, `Sentence ${number + 1}: the model's draft`),
      offer(model_text ?? first),
      html("h3", {}, "Nearest real pairs"),
      nearest.length ? nearest.map(pair) : hint("None is like it."),
      html("h3", {}, "Lexicon"),
      entries.length ? html("table", {}, entries.map(entry)) : hint("It has none of these words."),
    ];
  }

  use(words) {
    this.input.focus();
    this.input.select();
    document.execCommand("insertText", false, words); // unlike a new value, Ctrl+Z undoes this
  }
}
