// The studio as a Streamlit component: it draws the view that Python sends, and sends back actions.

import { html, put } from "./dom.js";
import { Editor } from "./editor.js";
import { drawEvidence, drawTabs } from "./evidence.js";
import { Finder } from "./finder.js";
import { drawScore } from "./score.js";
import { Trees } from "./trees.js";

class Studio {
  constructor(parent) {
    this.client = crypto.randomUUID();
    this.sent = 0;
    this.pending = [];
    this.drawn = {};
    this.editor = new Editor(this);
    this.finder = new Finder(this);
    this.trees = new Trees(this);
    const part = (name) => (this[name] = html("div", { class: name }));
    this.element = html(
      "div",
      // Streamlit cannot see into a component, and would take typed letters for its shortcuts.
      { class: "studio", onkeydown: (event) => event.key.length === 1 && event.stopPropagation() },
      html("div", { class: "side" }, part("score"), this.editor.element, part("tabbar"), part("evidence")),
      html("div", { class: "side" }, this.finder.element, part("notice"), this.trees.element),
    );
    parent.append(this.element);
    // A poll that crosses a click on a link would bring Streamlit back to this page.
    addEventListener("pointerdown", (event) => (this.away = !event.composedPath().includes(this.element)), true);
    this.element.addEventListener("pointermove", () => this.poll({ back: true }));
  }

  /** Actions are sent again until Python confirms them, since Streamlit keeps only the latest value. */
  send(type, details = {}) {
    this.pending.push({ type, number: ++this.sent, ...details });
    this.setStateValue("actions", { client: this.client, queue: [...this.pending] });
    this.element.setAttribute("aria-busy", String(this.busy));
  }

  get busy() {
    return this.pending.some(({ type }) => type !== "poll");
  }

  update(view) {
    const pageWasRedrawn = view.page_run !== this.view?.page_run;
    this.view = view;
    if (view.confirmed.client === this.client) this.pending = this.pending.filter(({ number }) => number > view.confirmed.number);
    this.editor.update(view);
    this.redraw("score", [view.score, view.tests], () => put(this.score, drawScore(view)));
    this.redraw("finder", view.list, () => this.finder.update(view));
    this.redraw("trees", view.sentence, () => this.trees.update(view));
    this.redraw("tab", [view.evidence.tab, view.proposal], () => (this.evidence.scrollTop = 0));
    this.redraw("evidence", [view.evidence, view.proposal, view.tests], () => {
      put(this.tabbar, drawTabs(this));
      put(this.evidence, drawEvidence(this));
    });
    put(this.notice, view.notice && html("div", { class: "message error", role: "alert" }, view.notice));
    this.element.setAttribute("aria-busy", String(this.busy));
    this.poll({ back: pageWasRedrawn });
  }

  /** Ask again for what Python is still working out. */
  poll({ back }) {
    this.away &&= !back;
    if (this.view.evidence.waiting && !this.pending.length && !this.away) this.send("poll");
  }

  /** Parts whose data is unchanged are left alone, with their focus and scroll position. */
  redraw(name, data, draw) {
    const key = JSON.stringify(data);
    if (this.drawn[name] !== key) draw();
    this.drawn[name] = key;
  }
}

export default function render({ data, parentElement, setStateValue }) {
  if (parentElement.studio?.view.key !== data.key) {
    parentElement.studio?.element.remove();
    parentElement.studio = new Studio(parentElement);
  }
  parentElement.studio.setStateValue = setStateValue;
  parentElement.studio.update(data);
}
