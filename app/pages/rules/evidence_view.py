"""The panel under the editor. Only the open tab is worked out."""

from collections.abc import Callable
from dataclasses import replace

from app.pages.rules.actions import Controller, Offer
from app.pages.rules.channel import Json
from reorder.engine.reorderer import Reorderer
from reorder.language.tables import table_rows, tables_in
from reorder.learning.candidate import Proposal
from workbench.studio.evaluation import Evaluation

ROWS_SHOWN = 8
NEED_LINKS = ("suggestions", "remaining")


def evidence_view(controller: Controller) -> Json:
    scored = controller.evaluation.score.tau is not None
    tabs = [name for name in TABS if scored or name not in NEED_LINKS]
    if controller.tab == "check" and controller.check:  # it opens from its own line, under tau
        return {"tab": "check", "tabs": tabs}
    if controller.tab not in tabs:
        controller.tab = "tests"
    content = {} if controller.offer else TABS[controller.tab](controller)
    return {"tab": controller.tab, "tabs": tabs, **content}


def offer_view(evaluation: Evaluation, offer: Offer) -> Json:
    candidates = [_candidate(evaluation, proposal) for proposal in offer.proposals]
    return {"title": offer.title, "patterns": offer.patterns, "candidates": candidates}


def _candidate(evaluation: Evaluation, proposal: Proposal) -> Json:
    return {
        "rule": proposal.text,
        "gain": None
        if evaluation.score.tau is None or proposal.candidate.reason
        else proposal.gain,
        "matches": len(proposal.changes) if evaluation.sentences.trees else None,
        "helped": len(proposal.helped),
        "hurt": len(proposal.hurt),
    }


def _suggestions(controller: Controller) -> Json:
    studio, score = controller.studio, controller.evaluation.score
    if (found := studio.advice.suggestions.result()) is None:
        return {"waiting": True}

    def example(proposal: Proposal) -> list[str]:
        numbers = proposal.helped or list(proposal.changes)
        helped = (score.histories[number][-1].sentence for number in numbers[:40])
        sentence = min(helped, key=lambda each: abs(len(each.tree.words) - 7))
        steps = Reorderer(replace(score.rule_set, rules=(proposal.candidate.rule,))).trace(sentence)
        return [sentence.text, steps[-1].sentence.text]

    kept = [proposal for proposal in found if proposal.text not in studio.dismissed]
    return {
        "suggestions": [{**_candidate(studio.evaluation, p), "example": example(p)} for p in kept]
    }


def _sentences(controller: Controller, **which: str) -> Json:
    evaluation = controller.evaluation
    selection = controller.studio.named_list(which["name"], effect=which.get("effect"))
    rows = []
    for number in selection.entries[:ROWS_SHOWN]:
        assert isinstance(number, int)
        tau, earlier = (
            evaluation.score.taus[number],
            (evaluation.previous or evaluation.score).taus[number],
        )
        change = None if tau is None or earlier is None or "effect" not in which else tau - earlier
        text = " ".join(evaluation.sentences.trees[number].forms)
        rows.append({"text": text, "value": tau, "change": change})
    return {"title": selection.title, "count": len(selection.entries), "rows": rows, "list": which}


def _edit(controller: Controller) -> Json:
    scored = controller.evaluation.score.tau is not None
    groups = [
        _sentences(controller, name="edit", effect=e) for e in ("broken", "improved") * scored
    ]
    if not any(group["count"] for group in groups):
        groups = [_sentences(controller, name="edit", effect="changed")]
    return {"groups": groups}


def _rules(controller: Controller) -> Json:
    score, weighing = controller.evaluation.score, controller.studio.advice.losses
    losses = weighing.result() if weighing else None
    rules = [
        {
            "name": effect.rule.name,
            "line": effect.rule.file == score.rule_set.file and effect.rule.line,
            "matches": len(effect.matched),
            "helped": len(effect.helped),
            "hurt": len(effect.hurt),
            "loss": losses[number] if losses else None,
        }
        for number, effect in enumerate(score.effects)
    ]
    weighed = None if weighing is None else 1 if losses is not None else weighing.share_done
    return {"rules": rules, "weighed": weighed, "waiting": bool(weighing) and losses is None}


def _remaining(controller: Controller) -> Json:
    constructions = [
        {"name": each.name, "share": each.loss, "count": len(each.sentences)}
        for each in controller.studio.advice.constructions
    ]
    return {"constructions": constructions, "worst": _sentences(controller, name="worst")}


def _tables(controller: Controller) -> Json:
    tables = [
        {
            "name": rule.name,
            "at": rule.pattern.text,
            "line": rule.line,
            "rows": [row._asdict() for row in table_rows(order)],
        }
        for rule, order in tables_in(controller.evaluation.score.rule_set)
    ]
    return {"tables": tables}


TABS: dict[str, Callable[[Controller], Json]] = {
    "suggestions": _suggestions,
    "edit": _edit,
    "rules": _rules,
    "remaining": _remaining,
    "tests": lambda _: {},
    "tables": _tables,
    "help": lambda _: {},
}
