// Where the nodes of a tree go. A tree is {root, nodes}; a node with no children is a word.

export const WORD_SIZE = 15;
export const LABEL_SIZE = 11.5;
export const FONT = "'Source Sans', 'Noto Sans', sans-serif";
// A picture leaves the page's font behind. These are wide, so that no stand-in makes words touch.
export const EXPORT_FONT = "Verdana, 'DejaVu Sans', sans-serif";
export const MARGIN = 12;
const STOREY = 28;
const CLOSE_STOREY = 24;
const LEAST_STOREY = { dependencies: 11, phrases: 21 }; // only a phrase's label has others right below
const GAP = 9;

const ruler = document.createElement("canvas").getContext("2d");
const measured = new Map();
document.fonts.addEventListener("loadingdone", () => measured.clear());

export function textWidth(text, size, font = FONT) {
  const key = `${size}px ${font}\n${text}`;
  if (!measured.has(key)) {
    ruler.font = `${size}px ${font}`;
    measured.set(key, ruler.measureText(text).width);
  }
  return measured.get(key);
}

export const chipWidth = (label, font) => (label ? textWidth(label, LABEL_SIZE, font) + 12 : 0);

export const wordsUnder = (tree, id) =>
  tree.nodes[id].children.length ? tree.nodes[id].children.flatMap((child) => wordsUnder(tree, child)) : [id];

function foldedText(tree, id) {
  const forms = wordsUnder(tree, id).map((word) => tree.nodes[word].form);
  return (forms.length > 3 ? [forms[0], "…", forms.at(-1)] : forms).join(" ");
}

function labelOf(node, isHead, kind, view) {
  if (node.inserted) return "";
  if (kind === "dependency") return view === "phrases" && isHead ? "self" : node.relation;
  return [node.category, node.relation].filter(Boolean).join("-");
}

/** A deep tree is drawn closer, so that its labels take no more height than `tallest` if they can. */
export function heights(levels, { view, tallest }) {
  const storey = Math.max(LEAST_STOREY[view], Math.min(STOREY, tallest / Math.max(1, levels)));
  return { storey, baseline: MARGIN + levels * storey + 32, close: view === "dependencies" && storey < CLOSE_STOREY };
}

/**
 * Returns {width, levels, boxes}. Each box has its node, parent box, x, y and left and right
 * edges. A box in the dependency view stands over its head word; one in the phrase view is centred.
 */
export function layOut(tree, { kind, view, folded, font, tallest }) {
  const boxes = [];
  let edge = MARGIN;

  function place(id, parent, widestAbove) {
    const node = tree.nodes[id];
    const isHead = parent?.node.head === id;
    const box = { id, node, parent, isHead, left: edge, folded: folded.has(id) && node.children.length > 0 };
    box.label = view === "dependencies" && isHead ? "" : labelOf(node, isHead, kind, view);
    const width = Math.max(widestAbove, chipWidth(box.label, font));
    if (box.folded || !node.children.length) {
      box.text = box.folded ? foldedText(tree, id) : node.form;
      box.tag = box.folded || (kind === "phrase" && view === "phrases") ? "" : node.category;
      edge += Math.max(width, textWidth(box.text, WORD_SIZE, font), textWidth(box.tag ?? "", LABEL_SIZE, font)) + GAP;
      Object.assign(box, { children: [], x: (box.left + edge) / 2, level: 0 });
    } else {
      const standsOver = (child) => (view === "dependencies" ? child === node.head : node.children.length === 1);
      box.children = node.children.map((child) => place(child, box, standsOver(child) ? width : 0));
      const head = box.children.find((child) => child.isHead);
      const overHead = view === "dependencies" && head;
      box.x = overHead ? head.x : (box.children[0].x + box.children.at(-1).x) / 2;
      const rise = (child) => (child.node.inserted || (overHead && child.isHead) ? 0 : 1);
      box.level = Math.max(...box.children.map((child) => child.level + rise(child)));
    }
    box.right = edge;
    boxes.push(box);
    return box;
  }

  const root = place(tree.root, null, 0);
  const { storey } = heights(root.level, { view, tallest });
  for (const box of boxes.toReversed()) {
    const mergedWithParent = view === "dependencies" && box.isHead;
    box.y = mergedWithParent ? box.parent.y : MARGIN + (root.level - box.level) * storey;
  }
  return { width: edge + MARGIN, levels: root.level, boxes };
}
