// The sentence editor. It talks to the server by itself, so that typing never waits for the page.

import { button, choice, hint, html, put } from "/studio/dom.js";
import { Outbox } from "./outbox.js";
import { Row } from "./row.js";

const SEND_DELAY = 300;
const CHECK_DELAY = 2000;
const LONGEST_PARTING = 60_000; // bytes: browsers finish no longer request for a page that has gone
const UNREACHABLE = "The workbench does not answer. Your edits are kept in this browser until it does.";
const FILTERS = { all: "All", flagged: "Flagged", open: "Not accepted", accepted: "Accepted" };
const ORDERS = { document: "In order", confidence: "Least confident first" };

class Editor {
  constructor(parent, { key, is_text }) {
    Object.assign(this, { key, outbox: new Outbox(key), rows: [], counts: {}, pages: 1, turn: Promise.resolve() });
    this.listing = JSON.parse(sessionStorage.getItem(key)) ?? { only: "all", order: "document", search: "", page: 1 };
    this.wantsListing = true;
    const part = (name, tag = "div", attributes = {}) => (this[name] = html(tag, { class: name, ...attributes }));
    const search = html("input", { type: "search", placeholder: "Find", "aria-label": "Find", value: this.listing.search });
    search.oninput = () => this.list({ search: search.value }, SEND_DELAY);
    this.element = html(
      "div",
      // Streamlit cannot see into a component, and would take typed letters for its shortcuts.
      { class: "editor", onkeydown: (event) => event.stopPropagation() },
      html("div", { class: "bar" }, part("choices"), search, is_text && button("Copy all", () => this.copy()), part("status", "div", { role: "status" }), part("paging")),
      html("div", { class: "body" }, part("sentences"), part("evidence", "aside")),
    );
    parent.append(this.element);
    const listening = new AbortController();
    for (const name of ["pagehide", "visibilitychange", "focus"]) addEventListener(name, () => this.exchange(), { signal: listening.signal });
    const timer = setInterval(() => {
      if (!this.element.isConnected && this.outbox.isEmpty) return clearInterval(timer), listening.abort();
      if (!this.requests && !(document.hidden && this.outbox.isEmpty)) this.exchange();
    }, CHECK_DELAY);
    this.exchange();
  }

  list(changes, delay = 0) {
    this.listing = { ...this.listing, page: 1, ...changes };
    this.wantsListing = true;
    this.sendSoon(delay);
  }

  sendSoon(delay = SEND_DELAY) {
    if (!this.error && !this.outbox.isEmpty) this.say("Saving …");
    if (!delay) this.timer = clearTimeout(this.timer);
    this.timer ??= setTimeout(() => this.exchange(), delay);
  }

  /** One at a time, so that changes reach the server in their order. */
  exchange(more = {}) {
    this.timer = clearTimeout(this.timer);
    this.requests = (this.requests ?? 0) + 1;
    return (this.turn = this.turn.then(() => this.ask(more)).catch(reportError).finally(() => this.requests--));
  }

  async ask(more) {
    const [changes, listing] = [this.outbox.all(), this.wantsListing ? this.listing : null];
    const shown = this.rows.map((row) => row.draft.number);
    const body = new Blob([JSON.stringify({ key: this.key, changes, listing, shown, ...more })]);
    const answer = await fetch("/editor/exchange", { method: "POST", body, keepalive: body.size < LONGEST_PARTING })
      .then((response) => response.json())
      .catch(() => ({ error: UNREACHABLE }));
    if ((this.error = answer.error)) return this.say(this.error);
    this.outbox.confirm(changes);
    this.counts = answer.counts;
    if (listing === this.listing) this.showPage(answer);
    for (const row of this.rows) if (answer.states[row.draft.number]) row.show(answer.states[row.draft.number]);
    this.showChoices();
    if (Object.keys(changes).length) this.refusal = answer.refusal;
    this.say((this.error = this.refusal) ?? (this.outbox.isEmpty ? "Saved" : "Saving …"));
    return answer;
  }

  showPage({ page, pages, drafts }) {
    Object.assign(this, { pages, listing: { ...this.listing, page }, wantsListing: false });
    sessionStorage.setItem(this.key, JSON.stringify(this.listing));
    this.rows = drafts.map((draft) => new Row(this, draft));
    put(this.sentences, drafts.length ? this.rows.map((row) => row.element) : hint("No sentence fits."));
    this.sentences.scrollTop = 0;
    this.select(this.rows[0]);
    const turn = (label, name, to) => button(label, () => this.list({ page: to }), { "aria-label": name, disabled: to < 1 || to > pages });
    const number = html("input", { type: "number", min: 1, max: pages, value: page, "aria-label": "Page" });
    number.onchange = () => this.list({ page: Math.min(pages, Math.round(number.value)) || 1 });
    put(this.paging, pages > 1 && [turn("‹", "Previous page", page - 1), number, `of ${pages}`, turn("›", "Next page", page + 1)]);
  }

  showChoices() {
    const { only, order } = this.listing;
    const drawn = JSON.stringify([this.counts, only, order]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const labels = Object.entries(FILTERS).map(([name, label]) => [name, `${label} ${this.counts[name].toLocaleString("en")}`]);
    put(this.choices, choice(Object.fromEntries(labels), only, (only) => this.list({ only })), choice(ORDERS, order, (order) => this.list({ order })));
  }

  select(row) {
    if (row === this.selected) return;
    this.selected?.element.classList.remove("selected");
    (this.selected = row)?.element.classList.add("selected");
    put(this.evidence, row?.evidence());
  }

  say(words) {
    this.status.textContent = words;
    this.status.classList.toggle("error", Boolean(this.error));
  }

  async copy() {
    const answer = await this.exchange({ whole: true });
    if (!answer) return;
    await navigator.clipboard.writeText(answer.whole);
    this.say("Copied");
  }
}

export default function render({ data, parentElement }) {
  if (parentElement.editor?.key === data.key) return void parentElement.editor.exchange();
  parentElement.editor?.element.remove();
  parentElement.editor = new Editor(parentElement, data);
}
