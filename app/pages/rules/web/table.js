// A precedence rule as Xu et al. print it: a label, a weight and an order type in each row.

import { button, hint, html, once } from "./dom.js";

/** A table is not drawn anew while a cell is typed in, or while its changes are on their way. */
export function isBeingEdited({ evidence, editor, view }) {
  const cell = evidence.querySelector(".precedence input:focus");
  const unsettled = editor.waiting > 0 || (cell && cell.value !== cell.defaultValue);
  return unsettled && view.evidence.tab === "tables" && evidence.querySelector(".precedence") && !view.proposal;
}

export function precedenceTables(studio, { tables }) {
  if (!tables.length) {
    const add = () => studio.editor.add(studio.view.examples.table);
    return [hint("Each rule with an ", html("code", {}, "order"), " line appears here as a table."), once("Add one for verbs", add)];
  }
  return [
    hint("Heavier children come first. REVERSE flips those of equal weight. ", html("code", {}, "..."), " is all that is not listed."),
    html("datalist", { id: "labels" }, ["self", "...", ...Object.keys(studio.view.glossary)].map((value) => html("option", { value }))),
    tables.map((each, table) => drawTable(studio, each, table)),
  ];
}

function drawTable(studio, { name, at, line, rows: drawn }, table) {
  let rows = drawn.map((row) => ({ ...row })); // they change with the cells, ahead of Python's answer
  const submit = () => studio.editor.send("table", { table, name, rows: structuredClone([...rows, spare]) });
  const cell = (tag, row, field, attributes, ...children) => {
    const onchange = ({ target }) => {
      if (field === "weight" && target.value === "") return void (target.value = target.defaultValue);
      const value = field === "weight" ? Number(target.value) : field === "reverse" ? target.value === "REVERSE" : target.value;
      // Rows of one weight share their order type.
      for (const other of field === "reverse" ? rows.filter(({ weight }) => weight === row.weight) : [row]) other[field] = value;
      target.defaultValue = target.value;
      submit();
    };
    return html("td", {}, html(tag, { "aria-label": `${field} of ${row.label}`, onchange, ...attributes }, children));
  };
  const remove = (row) => {
    rows = rows.filter((other) => other !== row);
    submit();
  };
  const drawRow = (row) =>
    html(
      "tr",
      {},
      cell("input", row, "label", { value: row.label, list: "labels" }),
      cell("input", row, "weight", { value: row.weight, type: "number", step: "any" }),
      cell("select", row, "reverse", {}, html("option", {}, "NORMAL"), html("option", { selected: row.reverse }, "REVERSE")),
      html("td", {}, once("×", () => remove(row), { class: "link", "aria-label": `Remove ${row.label}` })),
    );
  const spare = { label: "", weight: 0, reverse: false };
  return html(
    "table",
    { class: "precedence" },
    html("caption", {}, button(name, () => studio.editor.goTo(line), { class: "link" }), " ", html("code", {}, at)),
    html("tr", {}, ["Label", "Weight", "Order", ""].map((title) => html("th", {}, title))),
    rows.map(drawRow),
    html("tr", {}, cell("input", spare, "label", { placeholder: "Add a label", list: "labels", "aria-label": "Add a label" })),
  );
}
