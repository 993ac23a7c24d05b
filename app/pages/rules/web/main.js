// The studio as a Streamlit component: it draws the view that Python sends, and sends back actions.

import { drawCheckLine, isOutdated } from "./check.js";
import { html, put } from "./dom.js";
import { Editor } from "./editor.js";
import { drawEvidence, drawTabs } from "./evidence.js";
import { Finder } from "./finder.js";
import { drawScore } from "./score.js";
import { isBeingEdited } from "./table.js";
import { Trees } from "./trees.js";

class Studio {
  constructor(parent, view) {
    this.client = crypto.randomUUID();
    this.sent = 0;
    this.pending = [];
    this.drawn = {};
    this.lastRequest = view.channel.request?.id; // it was meant for the studio before this one
    this.editor = new Editor(this, view);
    this.finder = new Finder(this);
    this.trees = new Trees(this);
    const part = (name) => (this[name] = html("div", { class: name }));
    this.element = html(
      "div",
      // Streamlit cannot see into a component, and would take typed letters for its shortcuts.
      { class: "studio", onkeydown: (event) => event.key.length === 1 && !event.ctrlKey && !event.metaKey && event.stopPropagation() },
      html("div", { class: "side" }, part("score"), part("check"), this.editor.element, part("tabbar"), part("evidence")),
      html("div", { class: "side" }, this.finder.element, part("notice"), this.trees.element),
    );
    parent.append(this.element);
    // A poll that crosses a click on a link would bring Streamlit back to this page.
    addEventListener("pointerdown", (event) => (this.away = !event.composedPath().includes(this.element)), true);
    addEventListener("keydown", (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || !this.element.isConnected) return;
      if (event.composedPath()[0].matches("input, textarea")) return;
      event.preventDefault();
      this.editor.undo();
    });
    this.editor.input.addEventListener("input", () => this.showEvidence());
    this.element.addEventListener("pointermove", () => this.poll({ back: true }));
  }

  /** Resolves to Python's reply. Streamlit keeps only the latest value, so all that waits is sent. */
  send(type, details = {}) {
    return new Promise((resolve) => {
      this.pending.push({ action: { type, number: ++this.sent, ...details }, resolve });
      this.transmit();
      this.showBusy();
    });
  }

  transmit() {
    const { rules, channel } = this.view;
    this.setStateValue("actions", { session: channel.session, client: this.client, rules, queue: this.pending.map(({ action }) => action) });
  }

  showBusy() {
    this.element.setAttribute("aria-busy", String(this.editor.busy || this.pending.some(({ action }) => action.type !== "poll")));
  }

  say(notice) {
    put(this.notice, notice && html("div", { class: "message error", role: "alert" }, notice));
  }

  hear({ client, confirmed, replies, request }, pageWasRedrawn) {
    while (client === this.client && this.pending[0]?.action.number <= confirmed) {
      const { action, resolve } = this.pending.shift();
      resolve(replies[action.number]);
    }
    if (pageWasRedrawn && this.pending.length) this.transmit(); // the connection may have been lost
    if (request && request.id !== this.lastRequest) this.editor.send(request.type, request.details);
    this.lastRequest = request?.id;
  }

  update(view) {
    const pageWasRedrawn = view.page_run !== this.view?.page_run;
    const answered = view.channel.confirmed !== this.view?.channel.confirmed && this.pending[0]?.action.type !== "poll";
    if (answered || view.notice !== this.view.notice) this.say(view.notice);
    this.view = view;
    this.hear(view.channel, pageWasRedrawn);
    this.editor.update(view);
    this.redraw("score", [view.score, view.tests], () => put(this.score, drawScore(view)));
    this.redraw("finder", view.list, () => this.finder.update(view));
    this.redraw("trees", view.sentence, () => this.trees.update(view));
    this.redraw("tab", [view.evidence.tab, view.proposal], () => (this.evidence.scrollTop = 0));
    this.showEvidence();
    this.showBusy();
    this.poll({ back: pageWasRedrawn });
  }

  showEvidence() {
    const { evidence, proposal, tests, check } = this.view;
    const checked = [check, isOutdated(this)];
    this.redraw("check", checked, () => put(this.check, drawCheckLine(this)));
    if (isBeingEdited(this)) return;
    this.redraw("evidence", [evidence, proposal, tests, evidence.tab === "check" && checked], () => {
      put(this.tabbar, drawTabs(this));
      put(this.evidence, drawEvidence(this));
    });
  }

  /** Ask again for what Python is still working out. */
  poll({ back }) {
    this.away &&= !back;
    const { evidence, check } = this.view;
    if ((evidence.waiting || check?.running) && !this.pending.length && !this.away) this.send("poll");
  }

  /** Parts whose data is unchanged are left alone, with their focus and scroll position. */
  redraw(name, data, draw) {
    const key = JSON.stringify(data);
    if (this.drawn[name] !== key) draw();
    this.drawn[name] = key;
  }
}

export default function render({ data, parentElement, setStateValue }) {
  const { request } = data.channel;
  const reopens = request?.type === "reopen" && request.id !== parentElement.studio?.lastRequest;
  if (reopens || parentElement.studio?.view.key !== data.key || parentElement.studio.view.blank !== data.blank) {
    parentElement.studio?.element.remove();
    parentElement.studio = new Studio(parentElement, data);
  }
  parentElement.studio.setStateValue = setStateValue;
  parentElement.studio.update(data);
}
