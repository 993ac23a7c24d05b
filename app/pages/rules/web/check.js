// Whether the rules help translation: a line under tau, and the details in the panel.

import { button, hint, html, once } from "./dom.js";

const COLOURS = { better: "good", worse: "bad", noise: "faint", same: "faint" };
const OUTDATED = "This result is for an earlier state: the rules or trees have been edited since. Check again.";

const signed = (value) => value.toLocaleString("en", { signDisplay: "exceptZero", minimumFractionDigits: 2, maximumFractionDigits: 2 }).replace("-", "−");
const figure = (value, outcome) => html("span", { class: `gain ${COLOURS[outcome]}` }, signed(value));

/** Text that is typed but not applied yet is known only here. */
export const isOutdated = ({ view, editor }) => Boolean(view.check?.changes) && (view.check.outdated || editor.text !== view.editor.tried);

export function drawCheckLine(studio) {
  const { check } = studio.view;
  if (!check) return null;
  const title = "Train a quick model on the reordered pairs, and score it on dev. This takes up to half a minute, and you can go on editing.";
  const start = once("Does it help translation?", () => studio.editor.send("check"), { title });
  const details = (...label) => button(label, () => studio.send("tab", { name: "check" }), { class: "link" });
  if (check.running) return [start, html("span", { class: "faint" }, `${check.running}…`)];
  if (check.error) return [start, details("The check failed")];
  if (!check.changes) return start;
  if (isOutdated(studio)) return [start, details("Edited since the last check")];
  const [{ change, outcome, against }] = check.changes;
  return [start, details(figure(change, outcome), ` chrF++ against ${against}`, outcome === "noise" && ": within noise")];
}

function drawSentence(studio, each) {
  const row = (label, text) => [html("dt", { class: "faint" }, label), html("dd", {}, html("bdi", {}, text))];
  const open = button(html("bdi", {}, each.sentence), () => studio.send("visit", { text: each.sentence }), { class: "link", title: "Show its tree" });
  return html(
    "article",
    { class: "card" },
    html("div", { class: "bar" }, figure(each.change, each.change > 0 ? "better" : "worse"), open),
    html("dl", {}, row("Before", each.reordered_before), row("→", each.translation_before), row("Now", each.reordered), row("→", each.translation), row("Reference", each.reference)),
  );
}

function drawVerdict({ verdict, change, outcome, interval, baseline, score }) {
  const range = interval ? `95% interval ${interval.map(signed).join(" to ")}` : "too few sentences for an interval";
  return html("p", { class: "verdict" }, html("b", {}, verdict), html("br"), figure(change, outcome), ` chrF++ (${range}), from ${baseline.toFixed(2)} to ${score.toFixed(2)}`);
}

export function drawCheck(studio) {
  const { running, error, changes, method } = studio.view.check;
  if (error) return html("div", { class: "message error", role: "alert" }, error);
  if (running) return hint("Translating the dev sentences with these rules and without. You can go on editing.");
  const [{ against, improved, worsened }] = changes;
  const list = (title, sentences) => sentences.length > 0 && [html("h4", {}, `${title}, against ${against}`), sentences.map((each) => drawSentence(studio, each))];
  return [
    isOutdated(studio) && html("div", { class: "message" }, OUTDATED),
    changes.map(drawVerdict),
    hint(method),
    list("Most worsened", worsened),
    list("Most improved", improved),
  ];
}
