// One sentence before and after the rules, and what can be done to it with the mouse.

import { button, choice, download, gain, hint, html, once, put, tau } from "./dom.js";
import { drawTree, measureTree, stepColour } from "./drawing.js";
import { arrowPreview, listen, movePreview, moveTo } from "./gestures.js";
import { EXPORT_FONT, FONT } from "./layout.js";

const SMALLEST_FIT = 0.8; // any smaller, and labels cannot be read
const ROOMY = { tallest: 200, linkHeight: 46 };
const SIZES = [1, 0.85, 0.7, 0.6, 0.5, 0.4, 0.3].map((share) => ({ tallest: share * ROOMY.tallest, linkHeight: Math.max(20, share * ROOMY.linkHeight) }));
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}\p{Script=Adlam}]/gu;
const MODES = { rules: "Write rules", parse: "Correct the parse", links: "Correct links" };
const HINTS = {
  rules: "Drag a word or label to where it belongs. Click a label for its pattern; double-click to fold.",
  parse: "Drag a word or phrase onto the one it should hang from. Click a label to change it.",
  links: "Click a word, then a word of the translation, to add or remove their link.",
};

function readsRightToLeft(words) {
  const text = words.join("");
  return 2 * (text.match(RIGHT_TO_LEFT)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0);
}

export class Trees {
  constructor(studio) {
    this.studio = studio;
    this.element = html("section", { class: "trees" });
    this.look = { mode: "rules", view: null, zoom: null, inRows: false, flipped: false, wide: false };
    new ResizeObserver(() => this.sentence && this.fill()).observe(this.element);
  }

  update({ sentence }) {
    const same = sentence?.text === this.sentence?.text;
    this.sentence = sentence;
    this.change({ step: null, pinning: false, forgetting: false, selected: null, ...(same || { folded: new Set() }) }, same);
  }

  change(look, keepScroll = true) {
    Object.assign(this.look, look);
    this.element.classList.toggle("wide", this.look.wide);
    const { scrollTop } = this.element;
    const scrolls = [...this.element.querySelectorAll(".canvas")].map(({ scrollLeft }) => scrollLeft);
    put(this.element, this.sentence ? this.draw() : hint("No sentence to show. Type one above, or search for something else."));
    if (this.sentence) this.fill();
    this.element.scrollTop = keepScroll ? scrollTop : 0;
    this.element.querySelectorAll(".canvas").forEach((canvas, index) => (canvas.scrollLeft = keepScroll ? (scrolls[index] ?? 0) : 0));
    const step = this.element.querySelector(".step[aria-pressed=true]");
    if (step) step.parentElement.scrollLeft = step.getBoundingClientRect().right - step.parentElement.getBoundingClientRect().right + 2;
    this.element.querySelector("[autofocus]")?.focus();
  }

  /** Nodes go by their addresses, since a correction that gets there first changes their numbers. */
  about(nodes, details = {}) {
    const { text, translation, addresses } = this.sentence;
    const address = (id) => addresses[id] ?? addresses.at(-1); // the top over inserted words is the root
    return { sentence: [text, translation], ...details, ...Object.fromEntries(Object.entries(nodes).map(([name, id]) => [name, address(id)])) };
  }

  correct(type, nodes = {}, details = {}) {
    this.studio.editor.correct(type, this.about(nodes, details));
  }

  get mode() {
    return this.look.mode === "links" && !this.sentence.translation.length ? "rules" : this.look.mode;
  }

  get view() {
    return this.look.view ?? (this.sentence.kind === "phrase" ? "phrases" : "dependencies");
  }

  /** Both rows of words must run the same way, or crossing lines would mean the opposite. */
  get rightToLeft() {
    const { text, translation } = this.sentence;
    return (readsRightToLeft([text]) || readsRightToLeft(translation)) !== this.look.flipped;
  }

  draw() {
    const { stages, steps, translation, corrected } = this.sentence;
    const shown = this.look.step ?? steps.length;
    this.panels = [];
    const modes = Object.fromEntries(Object.entries(MODES).filter(([mode]) => mode !== "links" || translation.length));
    const forget = button("Forget my corrections", () => this.change({ forgetting: true }), { class: "link" });
    return [
      html("div", { class: "bar wrap" }, choice(modes, this.mode, (mode) => this.change({ mode, selected: null })), this.viewControls()),
      hint(HINTS[this.mode], " ", corrected && forget),
      this.look.forgetting && this.forgetQuestion(),
      this.look.selected != null && this.mode === "parse" && this.labelForm(stages[0].nodes[this.look.selected]),
      this.panel("Before", stages[0]),
      html("div", { class: "bar steps" }, !this.look.pinning && this.stepper(shown), this.pinControls(stages.at(-1).text)),
      this.panel("After", stages[shown]),
    ];
  }

  forgetQuestion() {
    return html(
      "div",
      { class: "message warning", role: "alert" },
      "Forget your corrections of this sentence's parse and links? Undo brings them back. ",
      once("Yes, forget them", () => this.correct("forget_corrections")),
      button("Cancel", () => this.change({ forgetting: false })),
    );
  }

  viewControls() {
    const zoom = (factor) => this.change({ zoom: Math.min(3, Math.max(0.2, this.scaleNow * factor)) });
    const direction = this.rightToLeft ? "← right to left" : "left to right →";
    return html(
      "div",
      { class: "bar push" },
      choice({ dependencies: "Dependencies", phrases: "Phrases" }, this.view, (view) => this.change({ view })),
      (this.rightToLeft || this.look.flipped) && button(direction, () => this.change({ flipped: !this.look.flipped }), { title: "Both rows of words run this way. Click to turn them round." }),
      html(
        "div",
        { class: "choice" },
        button("−", () => zoom(1 / 1.2), { "aria-label": "Zoom out" }),
        button("Fit", () => this.change({ zoom: null, inRows: !this.look.inRows || this.look.zoom != null }), { "aria-pressed": String(this.look.inRows), title: "Show the whole sentence, a long one in rows" }),
        button("+", () => zoom(1.2), { "aria-label": "Zoom in" }),
        button("Wide", () => this.change({ wide: !this.look.wide }), { "aria-pressed": String(this.look.wide), title: "Give the trees the whole window" }),
      ),
    );
  }

  /** Draws both trees into the room that the rest leaves: first closer, then smaller. */
  fill() {
    const { element, look, panels } = this;
    const total = (measure) => panels.reduce((sum, panel) => sum + measure(panel), 0);
    const across = element.clientWidth - 22;
    const content = element.lastChild.getBoundingClientRect().bottom - element.firstChild.getBoundingClientRect().top;
    const room = element.clientHeight - (content - total(({ frame }) => frame.offsetHeight)) - 30; // for scroll bars
    const rowWidth = look.inRows ? across / (look.zoom ?? SMALLEST_FIT) : Infinity;
    const byWidth = Math.max(SMALLEST_FIT, across / Math.max(...panels.map(({ width }) => width)));
    const byHeight = (size) => room / total(({ width, height }) => height(size) * Math.max(1, Math.ceil(width / rowWidth)));
    const size = SIZES.find((each) => look.zoom || byHeight(each) >= Math.min(0.9, byWidth)) ?? SIZES.at(-1);
    this.scaleNow = look.zoom ?? Math.min(1.2, byWidth, Math.max(SMALLEST_FIT, byHeight(size)));
    for (const { paint } of panels) paint({ ...size, rowWidth });
    for (const picture of element.querySelectorAll(".canvas svg")) picture.style.width = `${picture.viewBox.baseVal.width * this.scaleNow}px`;
  }

  stepper(shown) {
    const { steps } = this.sentence;
    if (!steps.length) return hint("No rule changes this sentence.");
    const go = (step) => this.change({ step: Math.max(0, Math.min(steps.length, step)) });
    const chip = ({ name, line }, index) =>
      button(name, () => go(index + 1), {
        class: `step ${index < shown ? "" : "later"}`,
        style: `--colour: ${stepColour(index)}`,
        "aria-pressed": String(index + 1 === shown),
        title: "Show the tree after this rule. Double-click to go to the rule.",
        onmousedown: ({ detail }) => detail === 2 && line && setTimeout(() => this.studio.editor.goTo(line)),
      });
    return html(
      "div",
      { class: "bar" },
      html("div", { class: "choice" }, button("◂", () => go(shown - 1), { "aria-label": "Previous rule" }), button("▸", () => go(shown + 1), { "aria-label": "Next rule" })),
      html("div", { class: "bar step-names" }, steps.map(chip)),
    );
  }

  panel(title, stage) {
    const { kind, links, translation, glosses, steps, stages } = this.sentence;
    const { folded, selected } = this.look;
    const options = { kind, links, translation, glosses, steps, folded, selected, font: FONT, view: this.view, rightToLeft: this.rightToLeft, glossary: this.studio.view.glossary };
    const frame = html("div");
    const paint = (size) => {
      const drawn = drawTree(stage, { ...options, ...size });
      put(frame, html("div", { class: "canvas", dir: this.rightToLeft && "rtl", onscroll: ({ target }) => this.scrollWith(target) }, drawn.pictures));
      if (this.mode !== "parse" || title === "Before") listen(drawn, this[`${this.mode}Gestures`](drawn));
    };
    this.panels.push({ frame, paint, ...measureTree(stage, { ...options, ...ROOMY }) });
    const name = title.toLowerCase();
    const whole = { ...options, ...ROOMY, selected: null, font: EXPORT_FONT, rowWidth: Infinity };
    const picture = () => new XMLSerializer().serializeToString(drawTree(stage, whole).pictures[0]);
    return html(
      "figure",
      { "data-panel": name },
      html(
        "figcaption",
        { class: "bar" },
        html("b", {}, title),
        html("bdi", { class: "text" }, stage.text),
        stage.tau != null && html("span", { class: "faint push", title: "This sentence's tau" }, `τ ${tau(stage.tau)}`),
        stage.tau != null && stage !== stages[0] && gain(stage.tau - stages[0].tau),
        button("SVG", () => download(`${name}.svg`, picture(), "image/svg+xml"), { class: `link ${stage.tau == null ? "push" : ""}`, title: "Download this picture" }),
        button("Brackets", () => download(`${name}.ptb`, `${stage.brackets}\n`, "text/plain"), { class: "link", title: "Download this tree as bracketed text" }),
      ),
      frame,
    );
  }

  /** Both trees show the same stretch of a long sentence. The one under the pointer leads. */
  scrollWith(leader) {
    if (!leader.matches(":hover")) return;
    for (const canvas of this.element.querySelectorAll(".canvas:not(:hover)")) canvas.scrollLeft = leader.scrollLeft;
  }

  rulesGestures(drawn) {
    return {
      preview: (box, place) => movePreview(drawn, box, place),
      drop: (box, { x }) => {
        const move = moveTo(box, x);
        if (!move) return;
        this.studio.send("demonstrate", this.about({ node: move.moved.id, sibling: move.sibling.id }, { side: move.side }));
        this.change({ wide: false }); // the rules on offer appear beside the trees
      },
      click: (box, { timeStamp }) => {
        const node = this.standingFor(box);
        const twice = this.lastClick?.node === node && timeStamp - this.lastClick.timeStamp < 400;
        this.lastClick = twice ? null : { node, timeStamp };
        if (twice && !this.look.folded.delete(node)) this.look.folded.add(node);
        if (!twice) this.studio.send("describe", this.about({ node }));
        this.change({ selected: node });
      },
    };
  }

  parseGestures(drawn) {
    return {
      preview: (box, place) => arrowPreview(drawn, box, place),
      drop: (box, { target }) => target && this.correct("attach", { node: this.standingFor(box), to: this.standingFor(target) }),
      click: (box) => this.change({ selected: this.standingFor(box) }),
    };
  }

  linksGestures({ pictures }) {
    pictures[0].parentElement.addEventListener("click", ({ target }) => {
      const [word, translated] = [this.look.selected, Number(target.dataset.translated)];
      if (word == null || Number.isNaN(translated)) return;
      const linked = !this.sentence.links.some(([from, to]) => from === word && to === translated);
      this.correct("link", {}, { word, translated, linked });
    });
    const wordOf = (box) => (box.children.length ? wordOf(box.children.find(({ isHead }) => isHead) ?? box.children[0]) : box);
    const click = (box) => !wordOf(box).folded && this.change({ selected: wordOf(box).id });
    return { preview: () => [], drop: click, click };
  }

  /** In the dependency view a word stands for the whole phrase that it heads. */
  standingFor(box) {
    return this.view === "dependencies" && box.isHead ? this.standingFor(box.parent) : box.id;
  }

  labelForm({ relation, category }) {
    const node = this.look.selected;
    const field = (label, name, value, attributes) => html("label", {}, `${label} `, html("input", { name, value, list: "known-labels", ...attributes }));
    const onsubmit = (event) => {
      event.preventDefault();
      const typed = [...new FormData(event.target)].map(([name, label]) => [name, label.trim()]);
      this.correct("relabel", { node }, Object.fromEntries(typed.filter(([name, label]) => label !== { relation, category }[name])));
    };
    const known = Object.entries(this.studio.view.glossary).map(([value, meaning]) => html("option", { value }, meaning));
    return html(
      "form",
      { class: "bar card", onsubmit },
      field("Relation", "relation", relation, { autofocus: true }),
      field(this.sentence.kind === "phrase" ? "Category" : "Tag", "category", category),
      html("datalist", { id: "known-labels" }, known),
      html("button", { class: "primary" }, "Correct"),
      once("Make it the head", () => this.correct("promote", { node }), { title: "It becomes the head of the phrase that it stands in" }),
    );
  }

  pinControls(output) {
    const pin = (expected) => this.studio.editor.send("pin", this.about({}, { expected, shown: output }));
    if (!this.look.pinning) {
      return [
        once("Pin as test", () => pin(output), { class: "push", title: "Add an expect line, so that you notice if a later edit changes this order" }),
        button("Pin another order…", () => this.change({ pinning: true })),
      ];
    }
    const input = html("input", { value: output, dir: "auto", autofocus: true, "aria-label": "The order it should have" });
    const onsubmit = (event) => {
      event.preventDefault();
      pin(input.value);
    };
    return html("form", { class: "bar", onsubmit }, input, html("button", { class: "primary" }, "Pin"), button("Cancel", () => this.change({ pinning: false })));
  }
}
