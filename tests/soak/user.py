"""The workbench for the soak to kill: `user.py FOLDER RUN FIRST_EDIT`.

Beside the real server, threads make the calls that the pages make. One launches a run. The other,
from the first line on stdin, saves edit after edit and prints the number of each that is done.
"""
# ruff: noqa: T201

import sys
from itertools import count
from pathlib import Path
from threading import Thread

from experiment.config import load_experiment
from experiment.jobs.job import Placement
from experiment.jobs.launch import launch
from experiment.workspace.corrections import correct_links, read_corrections
from experiment.workspace.folder import Workspace
from experiment.workspace.user_lexicon import edit, lexicon_settings
from workbench.comparisons.judgments import Item, Study
from workbench.studio.document import RuleDocument


def rule_text(number):
    return f'rule "Edit {number}"\n  at VB*\n  head last\n'


def study(workspace):
    return Study(workspace.path("judgments", "soak"), design=None)


def make_edit(workspace, number):
    document = RuleDocument(workspace, "mine")
    document.edit(rule_text(number))
    document.save(overwrite=True)
    edit(workspace, "ja", f"word{number}", f"語{number}")
    item = Item(line=number, source=None, reference="a", baseline="b", system="c")
    study(workspace).record("judge", item, "equal")
    correct_links(workspace.root / "corrections", [f"word{number}"], ["語"], [(0, 0)])


def lost_edits(workspace, numbers):
    """Which of the edits with these numbers are missing. A file that is not whole raises."""
    document = RuleDocument(workspace, "mine")
    versions = {version.text for version in document.versions()}
    words = lexicon_settings(workspace, "ja").edits
    judged = study(workspace).answers("judge").lines
    links = read_corrections(workspace.root / "corrections", "spacy").links
    kept = {
        "rules": lambda n: rule_text(n) in versions,
        "lexicon edit": lambda n: words.get(f"word{n}") == f"語{n}",
        "judgment": lambda n: judged.get(n) == 0,
        "correction": lambda n: links.get((f"word{n}", "語")) == [(0, 0)],
    }
    lost = [f"{what} {n}" for what, is_kept in kept.items() for n in numbers if not is_kept(n)]
    if numbers and document.saved_text() not in map(rule_text, (numbers[-1], numbers[-1] + 1)):
        lost.append("the saved rule file")
    return lost


def start_run(folder, name):
    workspace, experiment = Workspace.open(folder / "workspace"), folder / "experiment.toml"
    return launch(workspace, name, load_experiment(experiment), placement=Placement(cores=2))


def main(folder, run, first):
    from app.server.launch import serve

    workspace = Workspace.open(folder / "workspace")

    def keep_editing():
        input()
        for number in count(first):
            make_edit(workspace, number)
            print(number, flush=True)

    Thread(target=keep_editing, daemon=True).start()
    print("ready", flush=True)
    Thread(target=start_run, args=(folder, run), daemon=True).start()
    serve(workspace.root, None)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
