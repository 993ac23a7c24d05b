"""Processor time of the Translate page's work on 1,000 and 10,000 lines, beside bare translation.

python benchmarks/postediting.py RUN TEXT
"""

import json
import sys
from itertools import islice
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from time import process_time

from app.pages.translate.exchange import exchange
from corpus.files import write_lines
from corpus.text import read_lines
from experiment.translating.documents import translate_document
from experiment.workspace.folder import Workspace
from workbench.comparisons.runs import named_run, translator_of
from workbench.translations import starting
from workbench.translations.accepting import place_to_accept


def measure(workspace: Workspace, text: Path, lines: int) -> str:
    run, file = named_run(workspace, "run"), workspace.root / f"{lines}.txt"
    write_lines(file, islice(dict.fromkeys(read_lines(text)), lines))
    started = process_time()
    translation = starting.start_translation(workspace, file, run, run.results.best)
    drafted = process_time()
    translate_document(translator_of(run, run.results.best), translation.document(), threads=1)
    bare = process_time() - drafted

    sources = [draft.source for draft in translation.drafts.sentences]
    translation.edit_now(dict(enumerate(sources)))
    (store := place_to_accept(translation)).accept(zip(sources, sources, strict=True))
    edit = {"key": translation.origin.key, "changes": {0: {"text": "", "typed": 0}}, "shown": [0]}
    saving = process_time()
    exchange(workspace, json.dumps(edit).encode())
    saved = process_time() - saving
    store.remove_all()
    return (
        f"{lines:,} lines: drafts {drafted - started:.1f} s, bare translation {bare:.1f} s, "
        f"saving an edit once all are edited and accepted {1000 * saved:.0f} ms"
    )


if __name__ == "__main__":
    starting.SENTENCES_AT_ONCE = sys.maxsize  # so that no job takes the work out of this process
    with TemporaryDirectory() as folder:
        home = Workspace.open(Path(folder))
        copytree(sys.argv[1], home.path("runs", "run"))
        measure(home, Path(sys.argv[2]), 10)  # loads the model
        for size in 1_000, 10_000:
            print(measure(home, Path(sys.argv[2]), size))
