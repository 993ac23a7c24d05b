"""Tables as HTML, LaTeX and CSV. Users' text stays text in each."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping
from html import escape

from app.report.summary import CsvRow
from app.report.tables import ScoreTable, TableCell
from corpus.tables.delimited import no_formula
from eval.comparison import Comparison

_MINUS = re.compile(r"(?<![\w-])-(?=\d)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"$<$", ">": r"$>$", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}
    | {"≥": r"$\geq$", "≤": r"$\leq$", "±": r"$\pm$", "–": "--", "·": r"$\cdot$"}
)
# With its default fonts, pdfLaTeX stops at any other character.
_SET_BY_PDFLATEX = r"[ -~\n‘’“”—…]|(?![«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų])[\xa0-žȘ-ț]"
_OTHER_SCRIPT = re.compile(rf"(?:(?!{_SET_BY_PDFLATEX}).)+(?: (?:(?!{_SET_BY_PDFLATEX}).)+)*")
_OTHER_SCRIPT_MACRO = (
    r"% \otherscript shows its text if you load fontspec and a font for it, and else its number.",
    r"\providecommand{\otherscript}[2]{\ifdefined\setmainfont#1\else(\#{}#2)\fi}",
)


def as_html(table: ScoreTable, colours: Mapping[str, str]) -> str:
    """Each system's name has its colour before it."""
    # Asides have a column of their own, so that the figures line up whatever stands after them.
    split = [n > 0 and any(row[n].aside for row in table.rows) for n in range(len(table.header))]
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


def signatures_html(comparison: Comparison) -> str:
    lines = map(escape, signature_lines(comparison))
    return f'<p class="signatures">{"<br>".join(lines)}</p>'


def signature_lines(comparison: Comparison) -> list[str]:
    both = filter(None, [comparison, comparison.cased])
    return [f"{each.label(m)}: {text}" for each in both for m, text in each.signatures.items()]


def as_latex(tables: Iterable[ScoreTable], comparison: Comparison) -> str:
    head = [r"% Needs \usepackage{booktabs,graphicx}."]
    head += [f"% {' '.join(note.split())}" for note in comparison.notes]
    head += [f"% {line}" for line in signature_lines(comparison)]
    lines = []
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
            _latex_row(map(TableCell, table.header)),
            r"\midrule",
            *map(_latex_row, table.rows),
            r"\bottomrule",
            r"\end{tabular}}",
            rf"\caption{{{caption}}}",
            rf"\end{{{environment}}}",
        ]
    numbers: dict[str, int] = {}

    def numbered(found: re.Match[str]) -> str:
        return rf"\otherscript{{{found[0]}}}{{{numbers.setdefault(found[0], len(numbers) + 1)}}}"

    body = _OTHER_SCRIPT.sub(numbered, "\n".join(lines))
    head += _OTHER_SCRIPT_MACRO if numbers else ()
    return "\n".join([*head, body, ""])


def as_csv(rows: Iterable[CsvRow]) -> str:
    """It has the byte-order mark that Excel needs, and an apostrophe before a likely formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_no_formula(cell) for cell in row] for row in rows)
    return f"\ufeff{text.getvalue()}"


def _no_formula(cell: str | float | None) -> str | float | None:
    return no_formula(cell) if isinstance(cell, str) else cell


def _html_cell(cell: TableCell, split: bool) -> str:
    text = f"<b>{escape(cell.text)}</b>" if cell.bold else escape(cell.text)
    return f"<td>{text}</td>" + f'<td class="aside">{escape(cell.aside)}</td>' * split


def _latex(text: str) -> str:
    composed = unicodedata.normalize("NFC", _CONTROL.sub(" ", text))
    return _MINUS.sub("$-$", composed.translate(_LATEX))


def _latex_row(cells: Iterable[TableCell]) -> str:
    def typeset(cell: TableCell) -> str:
        text = _latex(cell.text)
        aside = rf" {{\scriptsize {_latex(cell.aside)}}}" if cell.aside else ""
        return (rf"\textbf{{{text}}}" if cell.bold else text) + aside

    return " & ".join(map(typeset, cells)) + r" \\"
