"""The time to translate a document of each format, by its length, beside the bare sentences'.

    python benchmarks/documents.py RUN SENTENCES

SENTENCES has a different sentence of the run's source language on each of 10,000 lines or more.
"""

import argparse
import csv
import time
import zipfile
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus.documents.reading import read_document
from corpus.tables.workbook import workbook_bytes
from corpus.text import read_lines
from experiment.translating.documents import glosses_of, translate_document
from experiment.translating.translator import open_translator

SIZES = (1_000, 10_000)
FORMATS = ("txt", "md", "sfm", "docx", "csv", "xlsx")
WORD = '<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'


def write_document(path: Path, sentences: list[str]) -> None:
    """Five sentences to a paragraph, with its first word in bold where the format has that."""
    rows = [" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5)]
    parts = [row.partition(" ")[::2] for row in rows]
    if path.suffix == ".docx":
        form = '<p><r><rPr><b/></rPr><t>{}</t></r><r><t xml:space="preserve"> {}</t></r></p>'
        body = "".join(form.format(*map(escape, each)) for each in parts)
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("word/document.xml", f"{WORD}<body>{body}</body></document>")
    elif path.suffix == ".xlsx":
        path.write_bytes(workbook_bytes(enumerate(rows)))
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(enumerate(rows))
    else:
        forms = {".txt": "{} {}\n", ".md": "**{}** {}\n\n", ".sfm": "\\v 1 \\bd {}\\bd* {}\n"}
        path.write_text("".join(forms[path.suffix].format(*each) for each in parts), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("sentences", type=Path)
    arguments = parser.parse_args()
    translator = open_translator(arguments.run, device="cpu")
    lines, facts = list(dict.fromkeys(read_lines(arguments.sentences))), translator.facts
    translator.translate(lines[:100], threads=1)
    print("Processor seconds", *(f"{size:,}" for size in SIZES), sep="\t")
    for form in ("bare sentences", *FORMATS):
        seconds = []
        for size in SIZES:
            with TemporaryDirectory() as folder:
                if form in FORMATS:
                    write_document(path := Path(folder) / f"text.{form}", lines[:size])
                start = time.process_time()
                if form in FORMATS:
                    document = read_document(path, facts.source, facts.target)
                    found = translate_document(translator, document, threads=1)
                    document.write([each.text for each in found], glosses_of(translator))
                else:
                    translator.translate(lines[:size], threads=1)
                seconds.append(time.process_time() - start)
        print(form, *(f"{each:.2f}" for each in seconds), sep="\t")


if __name__ == "__main__":
    main()
