// A precedence rule as Xu et al. print it: a label, a weight and an order type in each row.

import { button, hint, html } from "./dom.js";

export function precedenceTables(studio, { tables }) {
  if (!tables.length) {
    const add = () => studio.editor.send("add", { rule: 'rule "Verb follows its object"\n  at VB*\n  order ... > dobj > self\n  barrier punct cc\n' });
    return [hint("Each rule with an ", html("code", {}, "order"), " line appears here as a table."), button("Add one for verbs", add)];
  }
  return [
    hint("Heavier children come first. REVERSE flips those of equal weight. ", html("code", {}, "..."), " is all that is not listed."),
    html("datalist", { id: "labels" }, ["self", "...", ...Object.keys(studio.view.glossary)].map((value) => html("option", { value }))),
    tables.map((each, table) => drawTable(studio, each, table)),
  ];
}

function drawTable(studio, { name, at, line, rows }, table) {
  const submit = (changed) => studio.editor.send("table", { table, rows: changed });
  const cell = (tag, index, field, attributes, ...children) => {
    const onchange = ({ target }) => {
      const value = field === "weight" ? Number(target.value) : field === "reverse" ? target.value === "REVERSE" : target.value;
      // Rows of one weight share their order type.
      const follows = (row, other) => other === index || (field === "reverse" && row.weight === rows[index].weight);
      submit(rows.map((row, other) => (follows(row, other) ? { ...row, [field]: value } : row)));
    };
    return html("td", {}, html(tag, { "aria-label": `${field} of ${rows[index].label}`, onchange, ...attributes }, children));
  };
  const drawRow = ({ label, weight, reverse }, index) =>
    html(
      "tr",
      {},
      cell("input", index, "label", { value: label, list: "labels" }),
      cell("input", index, "weight", { value: weight, type: "number", step: "any" }),
      cell("select", index, "reverse", {}, html("option", {}, "NORMAL"), html("option", { selected: reverse }, "REVERSE")),
      html("td", {}, button("×", () => submit(rows.toSpliced(index, 1)), { class: "link", "aria-label": `Remove ${label}` })),
    );
  const onchange = ({ target }) => submit([...rows, { label: target.value, weight: 0, reverse: false }]);
  return html(
    "table",
    { class: "precedence" },
    html("caption", {}, button(name, () => studio.editor.goTo(line), { class: "link" }), " ", html("code", {}, at)),
    html("tr", {}, ["Label", "Weight", "Order", ""].map((title) => html("th", {}, title))),
    rows.map(drawRow),
    html("tr", {}, html("td", {}, html("input", { placeholder: "Add a label", list: "labels", onchange }))),
  );
}
