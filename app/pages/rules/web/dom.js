// Elements are built from text nodes only, so a user's words can never become markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return put(element, children);
}

export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** A button that ignores the second click of a double one, which may land on its successor. */
export const once = (label, action, attributes = {}) =>
  button(label, ({ detail }) => detail < 2 && action(), { onmousedown: (event) => event.detail > 1 && event.preventDefault(), ...attributes });

/** Buttons of which one is pressed. `options` maps each value to its label. */
export const choice = (options, chosen, onchoose, attributes = {}) =>
  html(
    "div",
    { class: "choice", role: "group", ...attributes },
    Object.entries(options).map(([value, label]) =>
      button(label, () => onchoose(value), { "aria-pressed": String(value === chosen) }),
    ),
  );

export const hint = (...text) => html("p", { class: "hint" }, text);

export const tau = (value) => (value == null ? "–" : value.toFixed(3).replace("-", "−"));

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A change in tau, signed and coloured. */
export function gain(value) {
  const sign = Math.sign(Math.round(value * 1000));
  const [mark, kind] = [["−", "bad"], ["±", "faint"], ["+", "good"]][sign + 1];
  return html("span", { class: `gain ${kind}` }, mark + tau(Math.abs(value)));
}

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
