// What the corpus says about the rules, and what to try next.

import { drawCheck } from "./check.js";
import { button, choice, counted, gain, hint, html, once, tau } from "./dom.js";
import { highlighted } from "./highlight.js";
import { precedenceTables } from "./table.js";

const TABS = {
  suggestions: ["Suggestions", drawSuggestions],
  edit: ["This edit", drawEdit],
  rules: ["Each rule", drawRules],
  remaining: ["Remaining", drawRemaining],
  tests: ["Tests", drawTests],
  tables: ["Tables", precedenceTables],
  help: ["Help", drawHelp],
  check: ["Translation", drawCheck],
};

const code = (studio, text) => highlighted(text, Object.keys(studio.view.keywords));

export function drawTabs(studio) {
  const { tab, tabs } = studio.view.evidence;
  const labels = Object.fromEntries(tabs.map((name) => [name, TABS[name][0]]));
  return choice(labels, studio.view.proposal ? null : tab, (name) => studio.send("tab", { name }), { class: "choice tabs" });
}

export function drawEvidence(studio) {
  const { proposal, evidence } = studio.view;
  return proposal ? drawProposal(studio, proposal) : TABS[evidence.tab][1](studio, evidence);
}

/** A count that opens those sentences beside the editor. */
const opener = (studio, label, count, list, kind) =>
  count ? button(label, () => studio.send("open", list), { class: `link ${kind}` }) : html("span", { class: "faint" }, label);

function drawSentences(studio, { rows, count, list }) {
  const drawRow = ({ text, value, change }, position) =>
    button(
      [change == null ? html("span", { class: "gain" }, tau(value)) : gain(change), html("bdi", {}, text)],
      () => studio.send("open", { ...list, position }),
      { class: "sentence-row" },
    );
  return [rows.map(drawRow), count > rows.length && opener(studio, `Page through all ${count}`, count, list)];
}

function drawCandidate(studio, { rule, gain: change, matches, helped, hurt, example }, ...actions) {
  const effect = change == null
    ? matches != null && `changes ${counted(matches, "sentence")}`
    : [
        gain(change),
        opener(studio, `helps ${helped.toLocaleString("en")}`, helped, { name: "candidate", rule, effect: "helped" }, "good"),
        opener(studio, `hurts ${hurt}`, hurt, { name: "candidate", rule, effect: "hurt" }, "bad"),
      ];
  const add = once("Add", () => studio.editor.add(rule), { class: "primary push" });
  return html(
    "article",
    { class: "card" },
    code(studio, rule),
    example && html("p", { class: "example" }, html("bdi", {}, example[0]), html("br"), "→ ", html("bdi", {}, example[1])),
    html("div", { class: "bar" }, effect, add, actions),
  );
}

function drawPattern(studio, [pattern, count]) {
  const start = () => studio.editor.add(`rule "New rule"\n  at ${pattern}\n  `, { apply: false });
  const found = opener(studio, `found in ${counted(count, "sentence")}`, count, { name: "pattern", query: pattern });
  const actions = html("div", { class: "bar" }, found, once("Start a rule", start, { class: "primary push" }));
  return html("article", { class: "card" }, code(studio, `at ${pattern}`), actions);
}

function drawProposal(studio, { title, patterns, candidates }) {
  const close = button("×", () => studio.send("tab", { name: studio.view.evidence.tab }), { class: "link push", "aria-label": "Close" });
  return [
    html("div", { class: "bar" }, html("b", {}, title), close),
    hint("From general to specific."),
    patterns.map((pattern) => drawPattern(studio, pattern)),
    candidates.map((candidate) => drawCandidate(studio, candidate)),
  ];
}

function drawSuggestions(studio, { suggestions }) {
  if (!suggestions) return hint("Looking for rules that would help…");
  if (!suggestions.length) return hint("No further rule is sure to help. See Remaining for what is still out of order.");
  const dismiss = (rule) => once("Dismiss", () => studio.send("dismiss", { rule }));
  return suggestions.map((each) => drawCandidate(studio, each, dismiss(each.rule)));
}

function drawEdit(studio, { groups }) {
  const filled = groups.filter(({ count }) => count);
  if (!filled.length) return hint("No sentence changed. Edit a rule and apply it to see which sentences it improves and breaks.");
  return filled.map((group) => [html("h4", {}, `${group.title}: ${group.count}`), drawSentences(studio, group)]);
}

function drawRules(studio, { rules, weighed }) {
  if (!rules.length) return hint("There are no rules yet.");
  const scored = studio.view.score != null;
  const drawRow = ({ name, line, matches, helped, hurt, loss }, index) => {
    const cell = (count, effect, kind) => html("td", {}, opener(studio, count, count, { name: "rule", index, effect }, kind));
    return html(
      "tr",
      {},
      html("td", {}, line ? button(name, () => studio.editor.goTo(line), { class: "link" }) : name),
      cell(matches, "matched"),
      scored && [cell(helped, "helped", "good"), cell(hurt, "hurt", "bad"), html("td", {}, loss != null && gain(-loss))],
    );
  };
  const weigh = button("Without it?", () => studio.send("weigh"), { title: "Score the set once without each rule" });
  const titles = ["Rule", "Sentences", ...(scored ? ["Helped", "Hurt", weighed == null ? weigh : weighed < 1 ? `${Math.round(100 * weighed)}%` : "Without it"] : [])];
  return html("table", { class: "figures-table" }, html("tr", {}, titles.map((title) => html("th", {}, title))), rules.map(drawRow));
}

function drawRemaining(studio, { constructions, worst }) {
  const drawRow = ({ name, share, count }, index) =>
    html(
      "tr",
      {},
      html("td", {}, html("code", {}, name)),
      html("td", {}, opener(studio, count, count, { name: "construction", index })),
      html("td", {}, gain(share)),
    );
  const header = html("tr", {}, ["Out of order", "Sentences", "Tau to gain"].map((title) => html("th", {}, title)));
  return [html("table", { class: "figures-table" }, header, constructions.map(drawRow)), html("h4", {}, "Worst sentences"), drawSentences(studio, worst)];
}

function drawTests(studio) {
  const { tests } = studio.view;
  if (!tests.length) return hint("A test keeps a sentence right while you change the rules. Add one with “Pin as test” between the trees.");
  const row = (label, text) => html("div", {}, html("span", { class: "faint" }, label), " ", html("bdi", {}, text));
  const drawTest = ({ source, expected, actual, passed, index }) =>
    html(
      "article",
      { class: `card ${passed ? "passed" : "failed"}` },
      button([passed ? "✓ " : "✗ ", html("bdi", {}, source)], () => studio.send("open", { name: "tests", position: index }), { class: `link ${passed ? "good" : "bad"}` }),
      row("expected", expected),
      !passed && row("but got", actual),
    );
  return tests.map((test, index) => ({ ...test, index })).sort((one, other) => one.passed - other.passed).map(drawTest);
}

function drawHelp(studio) {
  const list = (entries) => html("dl", {}, Object.entries(entries).map(([term, meaning]) => [html("dt", {}, html("code", {}, term)), html("dd", {}, meaning)]));
  const keys = {
    "drag a word": "Rules that would move it there",
    "click a label": "A pattern that finds it",
    "double-click": "Fold or unfold a phrase",
    "Ctrl+Enter": "Apply the rules",
    "Ctrl+S": "Save a version",
    "Ctrl+Z": "Take the last change or correction back",
    "Ctrl+/": "Switch the selected lines off or on",
    Esc: "Leave the editor",
  };
  return [list(keys), html("h4", {}, "The rule language"), list(studio.view.keywords), html("h4", {}, "Labels in these trees"), list(studio.view.glossary)];
}
