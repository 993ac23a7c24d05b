// The rule editor: a transparent textarea over highlighted lines, so that typing, selection,
// undo and input methods stay the browser's own. Its text is never overwritten, only edited.

import { button, html, put } from "./dom.js";
import { Draft } from "./draft.js";
import { appending, carriedOver } from "./edits.js";
import { Lines } from "./lines.js";

const ELSEWHERE = {
  "other draft": "Another tab has a newer draft of these rules.",
  "saved elsewhere": "These rules were changed in another tab or program.",
  gone: "This rule set was renamed or removed in another tab. Save keeps this text under the old name.",
};

const eitherWay = (...buttons) => [buttons, html("span", { class: "faint" }, " Either way, both stay under Versions.")];

export class Editor {
  constructor(studio, view) {
    this.studio = studio;
    this.input = html("textarea", {
      "aria-label": "Rules",
      spellcheck: "false",
      autocapitalize: "off",
      readonly: true,
      oninput: () => this.edited(),
      onkeydown: (event) => this.keyPressed(event),
      onkeyup: () => this.explainCaret(),
      onclick: () => this.explainCaret(),
      onblur: () => this.draft.flush(),
    });
    this.lines = new Lines();
    this.frame = html("div", { class: "frame" }, html("div", { class: "layers" }, this.lines.element, this.input));
    this.apply = button("Apply", () => this.send("apply"), { title: "Ctrl+Enter" });
    this.status = html("span", { class: "faint push", role: "status", title: "Drafts are kept as you type" });
    const bar = html(
      "div",
      { class: "bar" },
      this.apply,
      button("Save", () => this.send("save"), { title: "Keep this as a version (Ctrl+S)" }),
      button("Undo", () => this.undo(), { title: "Take the last change or correction back (Ctrl+Z)" }),
      this.status,
    );
    this.standing = html("div", { class: "messages" });
    this.messages = html("div", { class: "messages" });
    this.help = html("div", { class: "caret-help faint" });
    this.element = html("section", { class: "editor" }, bar, this.frame, this.help, this.standing, this.messages);
    this.corrections = [];
    this.waiting = 0;
    this.turn = new Promise((resolve) => (this.opened = resolve));
    this.draft = new Draft(this, view);
  }

  get text() {
    return this.input.value;
  }

  get busy() {
    return this.waiting > 0 || this.draft.busy;
  }

  begin(text) {
    Object.assign(this.input, { value: text, readOnly: false });
    this.paint();
    this.showFirstRule();
    this.opened();
    if (this.text !== this.state.tried) this.send("apply");
  }

  update({ editor, controller }) {
    const isNewStudio = this.draft.now && controller !== this.controller; // other sentences, or a restart
    [this.state, this.controller] = [editor, controller];
    if (isNewStudio && this.text !== editor.tried) this.send("apply");
    this.paint();
    this.studio.redraw("problems", [editor.conflict, editor.problems], () =>
      put(this.messages, editor.conflict && this.conflict(editor.conflict), editor.problems.map((each) => this.problem(each))),
    );
  }

  /** Work on the text takes turns, so that each piece sees the edits of those before it. */
  inTurn(work) {
    this.waiting++;
    this.studio.showBusy();
    this.turn = this.turn.then(work).catch(reportError).then(() => {
      this.waiting--;
      this.studio.showEvidence();
      this.studio.showBusy();
    });
  }

  /** Every action that reads or changes the rules carries the text as it stands at its turn. */
  send(type, details = {}) {
    this.inTurn(() => this.exchange(type, details));
  }

  async exchange(type, details) {
    this.draft.flush();
    const answer = this.studio.send(type, { draft: this.draft.now, ...details });
    if (type === "apply") return; // it replies with nothing to wait for
    const { addition, source, result, origin, then = "apply" } = (await answer) ?? {};
    const edits = addition != null || source != null;
    const edit = edits && (addition ? appending(this.text, addition) : carriedOver(this.text, source, result));
    if (edits && !edit) return this.studio.say("You have typed in those lines since, so they stay as they are. Apply the rules, and try again.");
    if (edit) this.make(edit);
    if (origin) this.draft.change(origin);
    this.draft.flush();
    if (edit) await this.exchange(then, {});
  }

  /** A rule goes in at once, with the caret after it. A second click on its button adds nothing. */
  add(rule, { apply = true } = {}) {
    if (this.input.readOnly) return;
    const isThere = this.text.endsWith(rule) || (this.text.includes(rule) && !this.state.tried.includes(rule));
    this.input.focus({ preventScroll: true });
    if (isThere) return;
    this.make(appending(this.text, rule));
    this.input.setSelectionRange(this.text.length, this.text.length);
    this.reveal();
    if (apply) this.send("apply", { added: true });
    else this.studio.send("tab", { name: this.studio.view.evidence.tab });
  }

  /** One step that Ctrl+Z takes back. The focus and the caret stay where the user has them. */
  make({ start, stop, text }) {
    if (start === stop && !text) return;
    const { input } = this;
    const active = () => input.getRootNode().activeElement;
    const focused = active() ?? document.activeElement;
    const moved = (at) => (at <= start ? at : Math.max(at, stop) + start + text.length - stop);
    const caret = [moved(input.selectionStart), moved(input.selectionEnd)];
    input.focus({ preventScroll: true });
    input.setSelectionRange(start, stop);
    if (active() === input) this.type(text);
    else input.setRangeText(text); // under Wide, or behind a dialog, it cannot take the focus
    this.edited();
    if (focused === input) return input.setSelectionRange(...caret);
    this.reveal();
    focused.focus({ preventScroll: true });
  }

  type(text) {
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  /** A correction takes its place among the edits that Undo goes back through. */
  correct(type, details) {
    this.corrections.push({ text: this.text, answer: this.studio.send(type, details) });
  }

  undo() {
    this.inTurn(async () => {
      while (this.corrections.at(-1)?.text === this.text) {
        const reply = await this.corrections.pop().answer;
        if (reply) return void this.studio.send("undo", reply);
      }
      const before = this.text;
      this.input.focus({ preventScroll: true });
      while (this.text === before && document.execCommand("undo")); // the page's boxes share one history
      await this.exchange("apply", {});
    });
  }

  edited() {
    try {
      this.draft.change({ text: this.text });
    } finally {
      this.paint();
    }
  }

  keyPressed(event) {
    const command = event.ctrlKey || event.metaKey;
    if (event.isComposing) return;
    if (command && event.key === "Enter") this.send("apply");
    else if (command && event.key === "s") this.send("save");
    else if (command && event.key === "z" && !event.shiftKey && this.corrections.at(-1)?.text === this.text) this.undo();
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

  /** In a low window, comments and definitions would be all that shows. */
  showFirstRule() {
    const row = this.lines.element.children[this.text.split("\n").findIndex((line) => /^rule\b/.test(line))];
    if (row?.offsetTop > this.frame.clientHeight / 2) this.frame.scrollTop = row.offsetTop - 2 * row.offsetHeight;
  }

  reveal() {
    const row = this.lines.element.children[this.caretLine - 1];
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
    this.lines.paint(this.text, this.state, Object.keys(this.studio.view.keywords));
    this.paintStanding();
  }

  /** Says whose text this is, and whether the workspace has it. */
  paintStanding() {
    const { now, standing, error, unsent } = this.draft;
    const unapplied = Boolean(now) && this.text !== this.state.tried;
    const elsewhere = !unsent && ELSEWHERE[standing];
    const kept = standing === "saved" && !unsent ? "Saved" : unapplied ? "Draft, not applied yet" : "Draft";
    this.status.textContent = error ? "Not kept yet" : elsewhere ? "This tab's own text" : now ? kept : "";
    this.apply.classList.toggle("primary", unapplied);
    const message = error || (!this.state.conflict && elsewhere);
    const choices = () => eitherWay(button("Take theirs", () => this.send("take")), button("Keep mine", () => this.draft.renew()));
    this.studio.redraw("standing", message, () =>
      put(this.standing, message && html("div", { class: "message warning", role: "alert" }, message, " ", !error && standing !== "gone" && choices())),
    );
    this.studio.showBusy();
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
      eitherWay(button("Save mine", () => this.send("save", { overwrite: true })), button("Take theirs", () => this.send("take", { saved: true }))),
    );
  }
}
