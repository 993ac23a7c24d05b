"""Tables as HTML, LaTeX and CSV. Users' text stays text in each."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from html import escape

from app.report.summary import Row
from app.report.tables import Cell, Table
from eval.comparison import Comparison
from eval.metrics import METRICS

_MINUS = re.compile(r"(?<![\w-])-(?=\d)")
_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"$<$", ">": r"$>$", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}
    | {"≥": r"$\geq$", "≤": r"$\leq$", "±": r"$\pm$", "–": "--", "·": r"$\cdot$", "\n": " "}
)


def as_html(table: Table, colours: Mapping[str, str]) -> str:
    """With a system's colour before its name."""
    # Asides have a column of their own, so that the figures line up whatever stands after them.
    split = [any(row[n].aside for row in table.rows) for n in range(len(table.header))]
    header = "".join(
        f'<th scope="col" colspan="{1 + wide}"><bdi>{escape(text)}</bdi></th>'
        for text, wide in zip(table.header, split, strict=True)
    )
    rows = "".join(
        f'<tr><th scope="row">{named(name.text, colours, name.aside)}</th>'
        f"{''.join(map(_html_cell, cells, split[1:]))}</tr>"
        for name, *cells in table.rows
    )
    return (
        f'<figure class="scores"><h4>{escape(table.title)}</h4><div><table>'
        f"<thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table></div>"
        f"<figcaption>{escape(table.caption)}</figcaption></figure>"
    )


def named(name: str, colours: Mapping[str, str], caveat: str = "") -> str:
    swatch = f'<i class="swatch" style="background:{colours[name]}"></i>' if name in colours else ""
    return f"{swatch}<bdi>{escape(name)}</bdi>" + f" <small>{escape(caveat)}</small>" * bool(caveat)


def signatures_html(signatures: Mapping[str, str]) -> str:
    lines = (escape(f"{METRICS[metric].label}: {text}") for metric, text in signatures.items())
    return f'<p class="signatures">{"<br>".join(lines)}</p>'


def as_latex(tables: Iterable[Table], comparison: Comparison) -> str:
    lines = [r"% Needs \usepackage{booktabs,graphicx}."]
    lines += [f"% {' '.join(note.split())}" for note in comparison.notes]
    lines += [f"% {metric}: {signature}" for metric, signature in comparison.signatures.items()]
    for table in tables:
        caption = _latex(f"{table.title}. {table.caption}".strip())
        environment = "table*" if len(table.header) > 3 else "table"
        lines += [
            "",
            rf"\begin{{{environment}}}[t]",
            r"\centering\small",
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            rf"\begin{{tabular}}{{l{'r' * (len(table.header) - 1)}}}",
            r"\toprule",
            _latex_row(map(Cell, table.header)),
            r"\midrule",
            *map(_latex_row, table.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            rf"\caption{{{caption}}}",
            rf"\end{{{environment}}}",
        ]
    return "\n".join(lines) + "\n"


def as_csv(rows: Iterable[Row]) -> str:
    """With the byte-order mark that Excel needs, and an apostrophe before any likely formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_no_formula(cell) for cell in row] for row in rows)
    return f"\ufeff{text.getvalue()}"


def _no_formula(cell: str | float | None) -> str | float | None:
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def _html_cell(cell: Cell, split: bool) -> str:
    text = f"<b>{escape(cell.text)}</b>" if cell.bold else escape(cell.text)
    return f"<td>{text}</td>" + f'<td class="aside">{escape(cell.aside)}</td>' * split


def _latex(text: str) -> str:
    return _MINUS.sub("$-$", text.translate(_LATEX))


def _latex_row(cells: Iterable[Cell]) -> str:
    def typeset(cell: Cell) -> str:
        text = _latex(cell.text)
        aside = rf" {{\scriptsize {_latex(cell.aside)}}}" if cell.aside else ""
        return (rf"\textbf{{{text}}}" if cell.bold else text) + aside

    return " & ".join(map(typeset, cells)) + r" \\"
