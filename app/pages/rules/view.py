"""All that the browser needs to draw the studio, as plain data."""

from collections.abc import Iterator

from app.pages.rules.actions import Controller
from app.pages.rules.channel import Json
from app.pages.rules.check_view import check_view
from app.pages.rules.evidence_view import evidence_view, offer_view
from app.pages.rules.keywords import help_for
from app.pages.rules.sentence_view import sentence_view
from reorder.scheme import known_schemes
from workbench.studio.evaluation import Evaluation
from workbench.studio.studio import Studio


def studio_view(controller: Controller) -> Json:
    controller.studio.follow_files()
    studio, evaluation = controller.studio, controller.studio.evaluation
    evaluation.reread_corrections()
    scheme = known_schemes()[evaluation.score.rule_set.scheme or evaluation.sentences.schemes[0]]
    entries = studio.selection.entries
    return {
        "key": str(studio.document.file),
        "rules": studio.document.name,
        "channel": controller.channel.view(),
        "controller": controller.id,
        "blank": studio.document.blank,
        **help_for(evaluation.sentences.language.code, scheme),
        "glossary": {
            label: meaning for table in scheme.labels.values() for label, meaning in table.items()
        },
        "editor": {
            "tried": studio.tried,
            "conflict": controller.conflict,
            "problems": list(_problems(studio)),
            "marks": [] if studio.error else list(_marks(evaluation)),
        },
        "score": _score(evaluation),
        "check": check_view(controller),
        "tests": [
            {"source": " ".join(tree.forms), "expected": test.expected, "actual": got, "passed": ok}
            for test, tree, got, ok in evaluation.verdicts
        ],
        "list": {
            "title": studio.selection.title,
            "position": studio.position,
            "count": len(entries),
        },
        "sentence": studio.pair and sentence_view(evaluation, studio.pair),
        "evidence": evidence_view(controller),
        "proposal": controller.offer and offer_view(evaluation, controller.offer),
        "notice": controller.notice,
    }


def _score(evaluation: Evaluation) -> Json | None:
    if evaluation.score.tau is None:
        return None
    return {
        "original": evaluation.unchanged.tau,
        "previous": evaluation.previous and evaluation.previous.tau,
        "now": evaluation.score.tau,
        "ceiling": evaluation.unchanged.ceiling,
        "fuzzy": evaluation.score.fuzzy,
        "sentences": evaluation.score.scored,
    }


def _problems(studio: Studio) -> Iterator[Json]:
    for error in [studio.error] if studio.error else studio.evaluation.remarks:
        here = error.file == studio.document.file
        yield {
            "kind": "error" if studio.error else "warning",
            "message": error.message if here else str(error),
            "line": error.line if here else None,
            "column": error.column,
        }


def _marks(evaluation: Evaluation) -> Iterator[Json]:
    """What each rule did, and whether each test passes."""
    for effect in evaluation.score.effects if evaluation.sentences.trees else ():
        if effect.rule.file == evaluation.score.rule_set.file:
            notes = {"faint": f"in {len(effect.matched):,}"}
            if evaluation.score.tau is not None:
                notes |= {"good": f"▲ {len(effect.helped):,}", "bad": f"▼ {len(effect.hurt):,}"}
            counts = [{"kind": kind, "note": note} for kind, note in notes.items()]
            yield {"line": effect.rule.line, "counts": counts}
    for verdict in evaluation.verdicts:
        yield {"line": verdict.example.line, "passed": verdict.passed}
