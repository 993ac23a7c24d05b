// Draws one tree as SVG. All styling is in attributes, so that an exported picture looks the same.

import { svg } from "./dom.js";
import { LABEL_SIZE, MARGIN, WORD_SIZE, chipWidth, heights, layOut, textWidth, wordsUnder } from "./layout.js";

// Okabe and Ito's colours, which suit colour-blind readers, and light and dark pages alike.
const COLOURS = ["#2f8fd0", "#e08a00", "#009e73", "#cc79a7", "#8a6fdf", "#a08a2c", "#2aa9b8"];
const CROSSING = "#d55e00";
const TIER = 14;

export const stepColour = (step) => COLOURS[step % COLOURS.length];

const line = (x1, y1, x2, y2, attributes) =>
  svg("line", { x1, y1, x2, y2, stroke: "currentColor", "stroke-opacity": 0.4, ...attributes });

const text = (x, y, size, content, attributes) =>
  svg("text", { x, y, "font-size": size, "text-anchor": "middle", fill: "currentColor", "unicode-bidi": "plaintext", ...attributes }, content);

/** The colour of the last rule that moved this box, or else the nearest phrase around it. */
function colourOf(box) {
  if (!box) return null;
  return box.node.step != null ? stepColour(box.node.step) : colourOf(box.parent);
}

function explanation(box, { glossary, steps }) {
  const { relation, category, lemma, features, entity, step, done = "Moved" } = box.node;
  const labels = [...new Set([...(relation ?? "").split(":"), relation, category])].filter(Boolean);
  return [
    ...labels.map((label) => (Object.hasOwn(glossary, label) ? `${label}: ${glossary[label]}` : label)),
    box.isHead && "self: the head of its phrase",
    lemma && `lemma: ${lemma}`,
    features && `features: ${features.replaceAll("|", ", ")}`,
    entity && `entity: ${entity}`,
    step != null && `${done} by “${steps[step].name}”`,
  ].filter(Boolean).join("\n");
}

function drawBranch(box, at, { view, font }, close) {
  if (!box.parent || box.node.inserted || (view === "dependencies" && box.isHead)) return null;
  const stroke = colourOf(box) ?? "currentColor";
  const bold = box.isHead || box.node.step != null;
  const [x1, y1, x2, y2] = [at(box.parent.x), box.parent.y + 9, at(box.x), box.y - 9];
  const bend = Math.min(y2, y1 + 12);
  const side = x1 + Math.sign(x2 - x1) * Math.max(9, chipWidth(box.parent.label, font) / 2);
  const d = close // with no room below its parent's label, a branch leaves from the side
    ? `M${side} ${y1 - 9} H${x2} V${y2}`
    : `M${x1} ${y1} C${x1} ${bend} ${x2} ${y1} ${x2} ${bend} V${y2}`;
  return svg("path", { d, fill: "none", stroke, "stroke-opacity": bold ? 0.9 : 0.45, "stroke-width": bold ? 1.8 : 1.1 });
}

function drawChip(box, at, options) {
  const width = Math.max(18, chipWidth(box.label, options.font));
  const colour = box.node.step != null ? stepColour(box.node.step) : "currentColor";
  const frame = { x: at(box.x) - width / 2, y: box.y - 9, width, height: 18, rx: 9 };
  const paint = { fill: colour, stroke: colour, "fill-opacity": box.node.step != null ? 0.28 : 0.07, "stroke-opacity": 0.45 };
  const selected = options.selected === box.id && { "stroke-opacity": 1, "stroke-width": 2.5 };
  return svg(
    "g",
    { class: "chip", "data-node": box.id },
    svg("title", {}, explanation(box, options)),
    svg("rect", { ...frame, ...paint, ...selected }),
    text(at(box.x), box.y + 4, LABEL_SIZE, box.label),
  );
}

function drawWord(box, at, baseline, options) {
  const { inserted, dropped } = box.node;
  const x = at(box.x);
  const reach = (box.right - box.left) / 2 - 5;
  const triangle = `${x},${box.y + 9} ${x - reach},${baseline - 15} ${x + reach},${baseline - 15}`;
  const look = {
    class: "form",
    fill: colourOf(box) ?? "currentColor",
    "font-style": inserted && "italic",
    "text-decoration": dropped && "line-through",
    opacity: dropped && 0.5,
  };
  return svg(
    "g",
    { class: "word", "data-node": box.id },
    svg("title", {}, explanation(box, options)),
    box.folded
      ? svg("polygon", { points: triangle, fill: "currentColor", "fill-opacity": 0.12 })
      : !inserted && line(x, box.y + 9, x, baseline - 15, { "stroke-dasharray": "1.5 3" }),
    svg("rect", { x: x - reach - 3, y: baseline - 16, width: 2 * reach + 6, height: 34, rx: 4, fill: "transparent", class: options.selected === box.id && "selected" }),
    text(x, baseline, WORD_SIZE, box.text, look),
    box.tag && text(x, baseline + 13, LABEL_SIZE - 1.5, box.tag, { opacity: 0.6 }),
  );
}

/** The lines under the translation: its morphs if any word is cut, and its glosses if it has any. */
function tiersOf({ glosses }) {
  const [morphs, meanings] = [0, 1].map((tier) => glosses.map((word) => word[tier]));
  return [
    morphs.some((word) => /[-=]/.test(word)) && { words: morphs, look: { class: "morphs", "font-style": "italic", opacity: 0.75 } },
    meanings.some(Boolean) && { words: meanings, look: { class: "gloss-line", opacity: 0.75 } },
  ].filter(Boolean);
}

/** Spreads the translation's words under the tree. Returns their centres and widths, and the width taken. */
function placeTranslation(options, width) {
  const { translation: words, font } = options;
  const tiers = tiersOf(options);
  const under = (position) => tiers.map((tier) => textWidth(tier.words[position], LABEL_SIZE, font));
  const widths = words.map((word, position) => Math.max(textWidth(word, WORD_SIZE, font), ...under(position)) + 8);
  const natural = widths.reduce((sum, each) => sum + each, 2 * MARGIN);
  const slack = Math.max(0, width - natural) / words.length;
  let edge = MARGIN;
  const centres = widths.map((each) => (edge += each + slack) - (each + slack) / 2);
  return { centres, widths, width: Math.max(width, natural) };
}

function drawLinks(tree, leaves, centres, at, top, options, isShown) {
  const { links, translation, linkHeight } = options;
  const xOf = new Map(leaves.flatMap((box) => wordsUnder(tree, box.id).map((word) => [word, box.x])));
  const ends = links.filter(([word]) => xOf.has(word)).map(([word, other]) => [xOf.get(word), centres[other]]);
  const crosses = ([from, to]) => ends.some(([otherFrom, otherTo]) => (from - otherFrom) * (to - otherTo) < 0);
  const lines = ends.map((end) => {
    const look = crosses(end) ? { class: "link crossing", stroke: CROSSING, "stroke-opacity": 0.75 } : { class: "link" };
    return line(at(end[0]), top, at(end[1]), top + linkHeight, { "stroke-width": 1.2, ...look });
  });
  const words = translation.map((word, position) =>
    isShown(centres[position]) && text(at(centres[position]), top + linkHeight + 17, WORD_SIZE, word, { class: "translated", "data-translated": position }),
  );
  const tiers = tiersOf(options).map(({ words, look }, tier) =>
    words.map((word, position) => word && isShown(centres[position]) && text(at(centres[position]), top + linkHeight + 18 + (tier + 1) * TIER, LABEL_SIZE, word, look)),
  );
  return [lines, words, ...tiers];
}

const heightOf = (levels, options) => heights(levels, options).baseline + 22 + (options.translation.length ? options.linkHeight + 24 + tiersOf(options).length * TIER : 0);

/** A tree's width, and its height at any closeness, without drawing it. */
export function measureTree(tree, options) {
  const { width, levels } = layOut(tree, options);
  return { width: placeTranslation(options, width).width, height: (size) => heightOf(levels, { ...options, ...size }) };
}

/**
 * Returns the pictures, their boxes, and `at`, which mirrors an x when it reads right to left.
 * A tree wider than `rowWidth` is cut into rows, like a paragraph, with a picture for each.
 */
export function drawTree(tree, options) {
  const { width: treeWidth, levels, boxes } = layOut(tree, options);
  const { baseline, close } = heights(levels, options);
  const { centres, widths: translated, width } = placeTranslation(options, treeWidth);
  const at = (x) => (options.rightToLeft ? width - x : x);
  const leaves = boxes.filter((box) => !box.children.length);
  const hasChip = (box) => !box.node.inserted && !(options.view === "dependencies" && box.isHead);
  const height = heightOf(levels, options);
  // A word stands in the row that holds its middle, so rows overlap by the widest word.
  const widths = [...leaves.map((box) => box.right - box.left), ...translated];
  const overlap = width > options.rowWidth ? Math.min(options.rowWidth / 2, Math.max(...widths)) : 0;
  const rows = overlap ? Math.ceil(width / (options.rowWidth - overlap)) : 1;
  const step = width / rows;
  const pictures = Array.from({ length: rows }, (_, row) => {
    const isShown = (x) => Math.floor(x / step) === row;
    const left = Math.min(at(row * step), at((row + 1) * step)) - overlap / 2;
    return svg(
      "svg",
      { viewBox: `${left} 0 ${step + overlap} ${height}`, width: step + overlap, height, "font-family": options.font, role: "img" },
      boxes.map((box) => drawBranch(box, at, options, close)),
      drawLinks(tree, leaves, centres, at, baseline + 19, options, isShown),
      leaves.filter(({ x }) => isShown(x)).map((box) => drawWord(box, at, baseline, options)),
      boxes.filter((box) => hasChip(box) && isShown(box.x)).map((box) => drawChip(box, at, options)),
    );
  });
  return { pictures, boxes, at, height };
}
