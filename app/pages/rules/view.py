"""All that the browser needs to draw the studio, as plain data."""

from collections.abc import Iterator

from app.pages.rules.actions import Studio
from app.pages.rules.evidence_view import evidence_view, offer_view
from app.pages.rules.keywords import KEYWORDS
from app.pages.rules.sentence_view import Json, sentence_view
from corpus.errors import InputError
from experiment.studio.desk import Desk
from experiment.studio.trial import Trial
from reorder.scheme import known_schemes


def studio_view(studio: Studio) -> Json:
    desk, trial = studio.desk, studio.desk.trial
    labels = known_schemes()[trial.score.rule_set.scheme or trial.bench.schemes[0]].labels
    entries = desk.selection.entries
    return {
        "key": str(desk.sheet.file),
        "confirmed": {"client": studio.client, "number": studio.confirmed},
        "keywords": KEYWORDS,
        "glossary": {
            label: meaning for table in labels.values() for label, meaning in table.items()
        },
        "editor": {
            "revision": studio.revision,
            "text": desk.sheet.text,
            "tried": desk.tried,
            "saved": desk.sheet.is_saved,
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


def _score(trial: Trial) -> Json | None:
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


def _problems(desk: Desk) -> Iterator[Json]:
    errors = [desk.error] if desk.error else [InputError(*each) for each in desk.trial.remarks]
    for error in errors:
        here = error.file == desk.sheet.file
        yield {
            "kind": "error" if desk.error else "warning",
            "message": error.message if here else str(error),
            "line": error.line if here else None,
            "column": error.column,
        }


def _marks(trial: Trial) -> Iterator[Json]:
    """Notes for the ends of lines: what each rule did, and whether each test passes."""
    scored = trial.score.tau is not None
    for effect in trial.score.effects if trial.bench.trees else ():
        if effect.rule.file == trial.score.rule_set.file:
            line = effect.rule.line
            yield {"line": line, "kind": "faint", "note": f"in {len(effect.matched):,}"}
            if scored:
                yield {"line": line, "kind": "good", "note": f"▲ {len(effect.helped):,}"}
                yield {"line": line, "kind": "bad", "note": f"▼ {len(effect.hurt):,}"}
    for verdict in trial.verdicts:
        kind, note = ("good", "✓") if verdict.passed else ("bad", "✗")
        yield {"line": verdict.example.line, "kind": kind, "note": note, "failed": kind == "bad"}
