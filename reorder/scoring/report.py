"""All that is known of a score, as plain data. Sentences count from 1 here, as lines do."""

from dataclasses import asdict
from typing import Any

from corpus.progress import Progress, silent
from eval.order import fuzzy_reordering_score, mean_score
from reorder.language.checks import check_rules, idle_rules
from reorder.scoring.disorder import remaining_disorder
from reorder.scoring.score import Score
from reorder.scoring.scorer import ablation

CONSTRUCTIONS = 10


def report(score: Score, *, ablate: bool = False, progress: Progress = silent) -> dict[str, Any]:
    targets, rule_set = score.targets, score.rule_set
    rules: list[dict[str, Any]] = [
        {
            "name": effect.rule.name,
            "line": effect.rule.line,
            "matches": effect.matches,
            "helped": [number + 1 for number in effect.helped],
            "hurt": [number + 1 for number in effect.hurt],
            "gain": effect.gain,
        }
        for effect in score.effects
    ]
    for rule, loss in zip(rules, ablation(score, progress=progress), strict=True) if ablate else ():
        rule["lost_without"] = loss
    remarks = check_rules(rule_set, (target.tree for target in targets))
    remarks += idle_rules(rule_set, (effect.matches for effect in score.effects))
    return {
        "sentences": len(targets),
        "scored": score.scored,
        "tau_before": mean_score(target.tau(target.agreement) for target in targets),
        "tau": score.tau,
        "ceiling": score.ceiling,
        "fuzzy_before": mean_score(
            fuzzy_reordering_score(target.start.order, target.places) for target in targets
        ),
        "fuzzy": score.fuzzy,
        "rules": rules,
        "disorder": [
            asdict(each) | {"name": each.name, "sentences": [n + 1 for n in each.sentences]}
            for each in remaining_disorder(score, limit=CONSTRUCTIONS)
        ],
        "remarks": list(map(str, remarks)),
    }
