// How close the word order is to the other language's, beside where it began and could get to.

import { counted, gain, hint, html, tau } from "./dom.js";

const ABOUT_TAU =
  "Kendall's tau against the word links, averaged over sentences: 1 is the translation's order, " +
  "0 is unrelated to it and −1 is its reverse.";

const figure = (name, value, title) => html("div", { title }, html("small", {}, name), html("b", { "data-figure": name }, value));

export function drawScore({ score, tests }) {
  const failing = tests.filter(({ passed }) => !passed).length;
  const testing = tests.length > 0 && figure("Tests", html("span", { class: failing ? "bad" : "good" }, `${tests.length - failing}/${tests.length}`));
  if (!score) {
    return html("div", { class: "figures" }, testing, hint("With no translations there is no tau. Pin sentences as tests to keep your rules in check."));
  }
  const floor = Math.min(0, score.original, score.now);
  const place = (value) => `${(100 * (value - floor)) / (1 - floor)}%`;
  const [low, high] = [score.original, score.now].sort((one, other) => one - other);
  return [
    html(
      "div",
      { class: "figures" },
      figure("No rules", tau(score.original), ABOUT_TAU),
      figure("Before edit", tau(score.previous), ABOUT_TAU),
      html("div", { class: "main" }, figure("Tau now", tau(score.now), ABOUT_TAU), score.previous != null && gain(score.now - score.previous)),
      figure("Ceiling", tau(score.ceiling), "The best tau that any reordering of these trees could reach."),
      figure("Fuzzy", tau(score.fuzzy), "The fuzzy reordering score, 0 to 1: how few pieces the sentence must be cut into to get the translation's order."),
      testing,
    ),
    html(
      "div",
      { class: "gauge", title: `Over ${counted(score.sentences, "sentence")}` },
      html("i", { class: "reachable", style: `right: calc(100% - ${place(score.ceiling)})` }),
      html("i", { class: score.now < score.original ? "lost" : "won", style: `left: ${place(low)}; right: calc(100% - ${place(high)})` }),
      html("i", { class: "needle", style: `left: ${place(score.now)}` }),
    ),
  ];
}
