// Clicking and dragging on a drawn tree.

import { svg } from "./dom.js";

const DRAG_DISTANCE = 6;

/**
 * What dropping `box` at `x` means: the smallest phrase around it that gets there by changing
 * places with its siblings, and the sibling that it passes last.
 */
export function moveTo(box, x) {
  let moved = box;
  while (moved.parent?.parent && (x < moved.parent.left || x > moved.parent.right)) moved = moved.parent;
  const siblings = moved.parent?.children.filter((each) => !each.node.inserted) ?? [];
  const middle = (each) => (each.left + each.right) / 2;
  const index = siblings.indexOf(moved);
  const before = siblings.slice(0, Math.max(0, index)).find((each) => x < middle(each));
  const after = siblings.slice(index + 1).findLast((each) => x > middle(each));
  if (before) return { moved, sibling: before, side: "before", x: before.left };
  return after && { moved, sibling: after, side: "after", x: after.right };
}

/** Calls `click(box)` and `drop(box, {x, target})`. While dragging, shows `preview` of the same. */
export function listen({ pictures, boxes, at }, { click, drop, preview }) {
  const boxAt = (element) => boxes.find((box) => String(box.id) === element?.closest("[data-node]")?.dataset.node);
  const overlay = svg("g", { "pointer-events": "none" });

  function placeOf({ clientX, clientY }) {
    const picture = pictures.find((row) => clientY < row.getBoundingClientRect().bottom) ?? pictures.at(-1);
    const point = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
    return { picture, point, x: at(point.x), target: boxAt(picture.getRootNode().elementFromPoint(clientX, clientY)) };
  }

  const canvas = pictures[0].parentElement;
  canvas.addEventListener("pointerdown", (start) => {
    const box = boxAt(start.target);
    if (!box || box.node.inserted || start.button !== 0) return;
    const gesture = new AbortController();
    const on = (name, handler) => addEventListener(name, handler, { signal: gesture.signal });
    const isDrag = (event) => Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_DISTANCE;
    const end = () => {
      gesture.abort();
      overlay.remove();
    };
    on("pointermove", (event) => {
      if (!isDrag(event)) return;
      scrollTowards(canvas, event.clientX);
      const place = placeOf(event);
      place.picture.appendChild(overlay).replaceChildren(...preview(box, place));
    });
    on("pointerup", (event) => {
      end();
      if (isDrag(event)) drop(box, placeOf(event));
      else click(box, start);
    });
    on("pointercancel", end);
    on("keydown", (event) => event.key === "Escape" && end());
  });
}

function scrollTowards(frame, x) {
  const { left, right } = frame.getBoundingClientRect();
  frame.scrollLeft += x < left + 30 ? -20 : x > right - 30 ? 20 : 0;
}

export function movePreview({ at, height }, box, place) {
  const move = moveTo(box, place.x);
  const { left, right } = move?.moved ?? box;
  const shade = svg("rect", { class: "lifted", x: Math.min(at(left), at(right)), width: right - left, y: 2, height: height - 4, rx: 6 });
  return move ? [shade, svg("line", { class: "caret", x1: at(move.x), x2: at(move.x), y1: 2, y2: height - 2 })] : [shade];
}

export const arrowPreview = ({ at }, box, { point }) => [
  svg("line", { class: "caret", x1: at(box.x), y1: box.y, x2: point.x, y2: point.y }),
];
