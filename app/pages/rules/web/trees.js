// One sentence before and after the rules, and what can be done to it with the mouse.

import { button, choice, download, gain, hint, html, put, tau } from "./dom.js";
import { drawTree, stepColour } from "./drawing.js";
import { arrowPreview, listen, movePreview, moveTo } from "./gestures.js";

const SMALLEST_FIT = 0.8;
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
    this.look = { mode: "rules", view: null, zoom: null, flipped: false, wide: false };
    new ResizeObserver(() => this.scale()).observe(this.element);
  }

  update({ sentence }) {
    const same = sentence?.text === this.sentence?.text;
    this.sentence = sentence;
    this.change({ step: null, pinning: false, selected: null, ...(same || { folded: new Set() }) }, same);
  }

  change(look, keepScroll = true) {
    Object.assign(this.look, look);
    this.element.classList.toggle("wide", this.look.wide);
    const scrolls = [...this.element.querySelectorAll(".canvas")].map(({ scrollLeft }) => scrollLeft);
    put(this.element, this.sentence ? this.draw() : hint("No sentence to show. Type one above, or search for something else."));
    this.scale();
    this.element.querySelectorAll(".canvas").forEach((canvas, index) => (canvas.scrollLeft = keepScroll ? (scrolls[index] ?? 0) : 0));
    this.element.querySelector("[autofocus]")?.focus();
  }

  /** Node numbers mean something only in the sentence that they were drawn for. */
  send(type, details = {}) {
    this.studio.send(type, { sentence: this.sentence.text, ...details });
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
    const modes = Object.fromEntries(Object.entries(MODES).filter(([mode]) => mode !== "links" || translation.length));
    const forget = button("Forget my corrections", () => this.send("forget_corrections"), { class: "link" });
    return [
      html("div", { class: "bar wrap" }, choice(modes, this.mode, (mode) => this.change({ mode, selected: null })), this.viewControls()),
      hint(HINTS[this.mode], " ", corrected && forget),
      this.look.selected != null && this.mode === "parse" && this.labelForm(stages[0].nodes[this.look.selected]),
      this.panel("Before", stages[0]),
      html("div", { class: "bar steps" }, !this.look.pinning && this.stepper(shown), this.pinControls(stages.at(-1).text)),
      this.panel("After", stages[shown]),
    ];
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
        button("Fit", () => this.change({ zoom: this.fit }), { title: "Show the whole sentence" }),
        button("+", () => zoom(1.2), { "aria-label": "Zoom in" }),
        button("Wide", () => this.change({ wide: !this.look.wide }), { "aria-pressed": String(this.look.wide), title: "Give the trees the whole window" }),
      ),
    );
  }

  scale() {
    const pictures = [...this.element.querySelectorAll(".canvas svg")];
    const widest = Math.max(...pictures.map((picture) => picture.viewBox.baseVal.width));
    const total = (measure) => pictures.reduce((sum, picture) => sum + measure(picture), 0);
    const content = this.element.lastChild?.getBoundingClientRect().bottom - this.element.firstChild?.getBoundingClientRect().top;
    const room = this.element.clientHeight - (content - total((picture) => picture.clientHeight)) - 8;
    const byHeight = Math.max(SMALLEST_FIT, room / total((picture) => picture.viewBox.baseVal.height));
    this.fit = Math.min(1.2, byHeight, (this.element.clientWidth - 22) / widest);
    this.scaleNow = this.look.zoom ?? Math.max(SMALLEST_FIT, this.fit);
    for (const picture of pictures) picture.style.width = `${picture.viewBox.baseVal.width * this.scaleNow}px`;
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
      { class: "bar wrap" },
      html("div", { class: "choice" }, button("◂", () => go(shown - 1), { "aria-label": "Previous rule" }), button("▸", () => go(shown + 1), { "aria-label": "Next rule" })),
      steps.map(chip),
    );
  }

  panel(title, stage) {
    const { kind, links, translation, steps, stages } = this.sentence;
    const { folded, selected } = this.look;
    const options = { kind, links, translation, steps, folded, selected, view: this.view, rightToLeft: this.rightToLeft, glossary: this.studio.view.glossary };
    const drawn = drawTree(stage, options);
    const editable = this.mode !== "parse" || title === "Before";
    if (editable) listen(drawn, this[`${this.mode}Gestures`](drawn));
    const name = title.toLowerCase();
    const picture = () => new XMLSerializer().serializeToString(drawTree(stage, { ...options, selected: null }).picture);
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
      html("div", { class: "canvas", dir: this.rightToLeft && "rtl" }, drawn.picture),
    );
  }

  rulesGestures(drawn) {
    return {
      preview: (box, place) => movePreview(drawn, box, place),
      drop: (box, { x }) => {
        const move = moveTo(box, x);
        if (!move) return;
        this.send("demonstrate", { node: move.moved.id, sibling: move.sibling.id, side: move.side });
        this.change({ wide: false }); // the rules on offer appear beside the trees
      },
      click: (box, { timeStamp }) => {
        const node = this.standingFor(box);
        const twice = this.lastClick?.node === node && timeStamp - this.lastClick.timeStamp < 400;
        this.lastClick = twice ? null : { node, timeStamp };
        if (twice && !this.look.folded.delete(node)) this.look.folded.add(node);
        if (!twice) this.send("describe", { node });
        this.change({ selected: node });
      },
    };
  }

  parseGestures(drawn) {
    return {
      preview: (box, place) => arrowPreview(drawn, box, place),
      drop: (box, { target }) => target && this.send("attach", { node: this.standingFor(box), to: this.standingFor(target) }),
      click: (box) => this.change({ selected: this.standingFor(box) }),
    };
  }

  linksGestures({ picture }) {
    picture.addEventListener("click", ({ target }) => {
      const { selected } = this.look;
      if (target.dataset.foreign && selected != null) this.send("link", { word: selected, foreign: Number(target.dataset.foreign) });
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
      this.send("relabel", { node, ...Object.fromEntries(new FormData(event.target)) });
    };
    const known = Object.entries(this.studio.view.glossary).map(([value, meaning]) => html("option", { value }, meaning));
    return html(
      "form",
      { class: "bar card", onsubmit },
      field("Relation", "relation", relation, { autofocus: true }),
      field(this.sentence.kind === "phrase" ? "Category" : "Tag", "category", category),
      html("datalist", { id: "known-labels" }, known),
      html("button", { class: "primary" }, "Correct"),
      button("Make it the head", () => this.send("promote", { node }), { title: "It becomes the head of the phrase that it stands in" }),
    );
  }

  pinControls(output) {
    const pin = (expected) => this.studio.editor.send("pin", { sentence: this.sentence.text, expected });
    if (!this.look.pinning) {
      return [
        button("Pin as test", () => pin(output), { class: "push", title: "Add an expect line, so that you notice if a later edit changes this order" }),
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
