// Joins each word of a translation to the same word of the reference. Lines are drawn from where
// the browser really put the words, so they hold in any script and direction.

const GAP = 38;
const SVG = "http://www.w3.org/2000/svg";

function drawLines(card, translation) {
  const words = translation.querySelector(".words");
  const linked = [...words.querySelectorAll("[data-link]")];
  const place = (word) => card.querySelector(`.reference [data-place="${word.dataset.link}"]`);
  const reference = linked.length ? place(linked[0]).parentNode : card.querySelector(".reference p");
  const above = reference.cloneNode(true);
  const below = words.cloneNode(true);
  const lines = document.createElementNS(SVG, "svg");
  lines.setAttribute("height", GAP);
  const drawing = document.createElement("div");
  drawing.append(above, lines, below);
  const frame = Object.assign(document.createElement("div"), { className: "order", dir: words.dir });
  frame.append(drawing);
  words.before(frame);
  // Long sentences shrink a little to fit, and beyond that they scroll.
  const fit = (0.98 * frame.clientWidth) / drawing.offsetWidth;
  drawing.style.fontSize = `${Math.min(1.03, Math.max(0.72, fit))}em`;

  // Measured again whenever the drawing changes size, as when a font arrives.
  new ResizeObserver(() => {
    const origin = lines.getBoundingClientRect().left;
    const middle = (word) => {
      const box = word.getBoundingClientRect();
      return box.left + box.width / 2 - origin;
    };
    const paths = [...below.querySelectorAll("[data-link]")].map((word) => {
      const from = middle(above.querySelector(`[data-place="${word.dataset.link}"]`));
      const to = middle(word);
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("d", `M${from} 1 C${from} ${GAP / 3} ${to} ${(2 * GAP) / 3} ${to} ${GAP - 1}`);
      path.classList.add(word.classList[0]);
      path.dataset.link = word.dataset.link;
      return path;
    });
    lines.replaceChildren(...paths);
  }).observe(drawing);
}

function showLines(card, shown) {
  card.querySelector(".lines").setAttribute("aria-pressed", shown);
  card.querySelectorAll(".order").forEach((frame) => frame.remove());
  if (shown) card.querySelectorAll(".translation").forEach((row) => drawLines(card, row));
}

function connect(root, withLines) {
  for (const card of root.querySelectorAll(".sentence")) {
    const button = card.querySelector(".lines");
    button.onclick = () => showLines(card, button.getAttribute("aria-pressed") !== "true");
    card.onmouseover = ({ target }) => {
      const pointed = target.dataset.link ?? target.dataset.place;
      for (const word of card.querySelectorAll("[data-link], [data-place]")) {
        word.classList.toggle("pointed", (word.dataset.link ?? word.dataset.place) === pointed);
      }
    };
    showLines(card, withLines);
  }
}
