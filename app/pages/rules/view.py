"""All that the browser needs to draw the studio, as plain data."""

from collections.abc import Iterator

from app.pages.rules.actions import Studio
from app.pages.rules.channel import Json
from app.pages.rules.evidence_view import evidence_view, offer_view
from app.pages.rules.keywords import KEYWORDS
from app.pages.rules.sentence_view import sentence_view
from corpus.errors import InputError
from reorder.scheme import known_schemes
from workbench.studio.editor import Editor
from workbench.studio.evaluation import Evaluation


def studio_view(studio: Studio) -> Json:
    desk, trial = studio.desk, studio.desk.trial
    trial.reread_corrections()
    labels = known_schemes()[trial.score.rule_set.scheme or trial.bench.schemes[0]].labels
    entries = desk.selection.entries
    return {
        "key": str(desk.sheet.file),
        "rules": desk.sheet.name,
        "channel": studio.channel.view(),
        "desk": studio.id,
        "keywords": KEYWORDS,
        "glossary": {
            label: meaning for table in labels.values() for label, meaning in table.items()
        },
        "editor": {
            "tried": desk.tried,
            "conflict": studio.conflict,
            "problems": list(_problems(desk)),
            "marks": [] if desk.error else list(_marks(trial)),
        },
        "score": _score(trial),
        "tests": [
            {"source": " ".join(tree.forms), "expected": test.expected, "actual": got, "passed": ok}
            for test, tree, got, ok in trial.verdicts
        ],
        "list": {"title": desk.selection.title, "position": desk.position, "count": len(entries)},
        "sentence": desk.specimen and sentence_view(trial, desk.specimen),
        "evidence": evidence_view(studio),
        "proposal": studio.offer and offer_view(trial, studio.offer),
        "notice": studio.notice,
    }


def _score(trial: Evaluation) -> Json | None:
    if trial.score.tau is None:
        return None
    return {
        "original": trial.unchanged.tau,
        "previous": trial.previous and trial.previous.tau,
        "now": trial.score.tau,
        "ceiling": trial.ceiling,
        "fuzzy": trial.score.fuzzy,
        "sentences": trial.score.scored,
    }


def _problems(desk: Editor) -> Iterator[Json]:
    errors = [desk.error] if desk.error else [InputError(*each) for each in desk.trial.remarks]
    for error in errors:
        here = error.file == desk.sheet.file
        yield {
            "kind": "error" if desk.error else "warning",
            "message": error.message if here else str(error),
            "line": error.line if here else None,
            "column": error.column,
        }


def _marks(trial: Evaluation) -> Iterator[Json]:
    """What each rule did, and whether each test passes."""
    for effect in trial.score.effects if trial.bench.trees else ():
        if effect.rule.file == trial.score.rule_set.file:
            notes = {"faint": f"in {len(effect.matched):,}"}
            if trial.score.tau is not None:
                notes |= {"good": f"▲ {len(effect.helped):,}", "bad": f"▼ {len(effect.hurt):,}"}
            counts = [{"kind": kind, "note": note} for kind, note in notes.items()]
            yield {"line": effect.rule.line, "counts": counts}
    for verdict in trial.verdicts:
        yield {"line": verdict.example.line, "passed": verdict.passed}
