// The rule editor: a transparent textarea over highlighted lines, so that typing, selection,
// undo and input methods stay the browser's own.

import { button, html, put } from "./dom.js";
import { highlightLine } from "./highlight.js";

const DRAFT_DELAY = 350;

export class Editor {
  constructor(studio) {
    this.studio = studio;
    this.input = html("textarea", {
      "aria-label": "Rules",
      spellcheck: "false",
      autocapitalize: "off",
      oninput: () => this.edited(),
      onkeydown: (event) => this.keyPressed(event),
      onkeyup: () => this.explainCaret(),
      onclick: () => this.explainCaret(),
      onblur: () => this.sendDraft(),
    });
    this.lines = html("div", { class: "lines", "aria-hidden": "true" });
    this.frame = html("div", { class: "frame" }, html("div", { class: "sheet" }, this.lines, this.input));
    this.bar = html("div", { class: "bar" });
    this.messages = html("div", { class: "messages" });
    this.help = html("div", { class: "caret-help faint" });
    this.element = html("section", { class: "editor" }, this.bar, this.frame, this.help, this.messages);
    this.painted = [];
  }

  get text() {
    return this.input.value;
  }

  update({ editor, key }) {
    const first = this.state === undefined;
    const rewritten = !first && editor.revision !== this.state.revision;
    this.state = editor;
    this.stash = `reorderlab-draft:${key}`;
    if (first) {
      // What was typed in the last moment before a refresh never reached the workspace.
      this.input.value = sessionStorage.getItem(this.stash) ?? editor.text;
      if (this.text !== editor.text) this.send("apply");
    } else if (rewritten) this.rewrite(editor.text);
    if (this.text === editor.text) sessionStorage.removeItem(this.stash);
    this.paint();
    put(this.messages, editor.conflict && this.conflict(editor.conflict), editor.problems.map((each) => this.problem(each)));
  }

  /** Replace only what differs, as one step that Ctrl+Z takes back. */
  rewrite(text) {
    const old = this.text;
    if (old === text) return;
    let start = 0;
    let tail = 0;
    while (start < old.length && old[start] === text[start]) start++;
    while (tail < Math.min(old.length, text.length) - start && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    const focused = this.input.getRootNode().activeElement;
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, old.length - tail);
    this.type(text.slice(start, text.length - tail));
    this.reveal();
    focused?.focus({ preventScroll: true });
  }

  type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  edited() {
    sessionStorage.setItem(this.stash, this.text);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.sendDraft(), DRAFT_DELAY);
    this.paint();
  }

  sendDraft() {
    if (this.timer && this.text !== this.state.text) this.send("draft");
  }

  /** Every action that reads or changes the rules carries the text as it stands now. */
  send(type, details = {}) {
    this.timer = clearTimeout(this.timer);
    this.studio.send(type, { text: this.text, revision: this.state.revision, ...details });
  }

  keyPressed(event) {
    const command = event.ctrlKey || event.metaKey;
    if (event.isComposing) return;
    if (command && event.key === "Enter") this.send("apply");
    else if (command && event.key === "s") this.send("save");
    else if (command && event.key === "/") this.toggleComment();
    else if (event.key === "Enter") this.newLine();
    else if (event.key === "Escape") this.input.blur();
    else if (event.key === "Tab" && !event.shiftKey) this.type("  ");
    // Streamlit cannot see into a component, and would take a typed "r" for its own shortcut.
    else return event.stopPropagation();
    event.preventDefault();
    event.stopPropagation();
  }

  lineStart(position) {
    return position && this.text.lastIndexOf("\n", position - 1) + 1;
  }

  get caretLine() {
    return this.text.slice(0, this.input.selectionStart).split("\n").length;
  }

  newLine() {
    const line = this.text.slice(this.lineStart(this.input.selectionStart), this.input.selectionStart);
    this.type(`\n${/^rule\b/.test(line) ? "  " : line.trim() ? line.match(/^ */)[0] : ""}`);
  }

  toggleComment() {
    const start = this.lineStart(this.input.selectionStart);
    const end = `${this.text}\n`.indexOf("\n", Math.max(this.input.selectionStart, this.input.selectionEnd - 1));
    const lines = this.text.slice(start, end);
    this.input.setSelectionRange(start, end);
    this.type(/^(?!#|$)/m.test(lines) ? lines.replace(/^(?=.)/gm, "# ") : lines.replace(/^# ?/gm, ""));
  }

  goTo(line, column = 1) {
    const position = this.text.split("\n").slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(position, position);
    this.reveal();
  }

  reveal() {
    const row = this.lines.children[this.caretLine - 1];
    this.frame.scrollTop = (row?.offsetTop ?? 0) - this.frame.clientHeight / 2;
  }

  explainCaret() {
    const { keywords, glossary } = this.studio.view;
    const at = this.input.selectionStart;
    const word = this.text.slice(this.lineStart(at), at).match(/[\w$]*$/)[0] + this.text.slice(at).match(/^[\w$]*/)[0];
    const meaning = [keywords, glossary].find((list) => Object.hasOwn(list, word))?.[word];
    put(this.help, meaning && [html("code", {}, word), ` ${meaning}`]);
  }

  paint() {
    const lines = this.text.split("\n");
    const marks = this.marksFor(lines);
    const keywords = Object.keys(this.studio.view.keywords);
    // Rows that look the same are kept, so that a long file costs no more than a short one.
    const spare = Map.groupBy(this.painted, ({ key }) => key);
    this.painted = lines.map((line, index) => {
      const key = JSON.stringify([line, marks.get(index)]);
      return spare.get(key)?.shift() ?? { key, row: drawRow(line, marks.get(index) ?? [], keywords) };
    });
    const rows = new Set(this.painted.map(({ row }) => row));
    for (const row of [...this.lines.children]) if (!rows.has(row)) row.remove();
    this.painted.forEach(({ row }, index) => {
      if (this.lines.children[index] !== row) this.lines.insertBefore(row, this.lines.children[index] ?? null);
    });
    this.paintBar();
  }

  /** Marks follow their line while the text around it is edited, and go when it changes. */
  marksFor(lines) {
    const marked = this.state.tried.split("\n");
    const indexOf = ({ line }) => (lines[line - 1] === marked[line - 1] ? line - 1 : lines.indexOf(marked[line - 1]));
    return Map.groupBy([...this.state.problems.filter(({ line }) => line), ...this.state.marks], indexOf);
  }

  paintBar() {
    const unapplied = this.text !== this.state.tried;
    const saved = this.state.saved && this.text === this.state.text;
    const status = saved ? "Saved" : unapplied ? "Draft, not applied yet" : "Draft";
    if (status === this.status) return;
    this.status = status;
    const undo = () => {
      this.input.focus();
      document.execCommand("undo");
      this.send("apply");
    };
    put(
      this.bar,
      button("Apply", () => this.send("apply"), { class: unapplied && "primary", title: "Ctrl+Enter" }),
      button("Save", () => this.send("save"), { title: "Keep this as a version (Ctrl+S)" }),
      button("Undo", undo, { title: "Take the last change back (Ctrl+Z)" }),
      html("span", { class: "faint push", role: "status", title: "Drafts are kept as you type" }, status),
    );
  }

  problem({ line, column, message, kind }) {
    const place = line && button(`Line ${line}`, () => this.goTo(line, column ?? 1), { class: "link" });
    return html("div", { class: `message ${kind}`, role: kind === "error" && "alert" }, place, " ", message);
  }

  conflict(difference) {
    const marked = difference.map((line) => html("div", { class: { "+": "good", "-": "bad" }[line[0]] }, line));
    return html(
      "div",
      { class: "message warning", role: "alert" },
      "These rules were saved somewhere else since you opened them. Saving yours would change this:",
      html("pre", { class: "code" }, marked),
      button("Save mine", () => this.send("save", { overwrite: true })),
      button("Take theirs", () => this.send("take_saved")),
      html("span", { class: "faint" }, " Either way, both stay under Versions."),
    );
  }
}

function drawRow(line, marks, keywords) {
  const fault = marks.find(({ message }) => message);
  const notes = marks.filter(({ note }) => note).map(({ note, kind }) => html("span", { class: kind }, note));
  const content = highlightLine(line, keywords, fault?.column);
  return html("div", { class: `row ${fault?.kind ?? (marks.some(({ failed }) => failed) ? "error" : "")}` }, html("span", { class: "number" }), html("span", {}, content), notes.length > 0 && html("span", { class: "notes" }, notes));
}
