"""The studio's translation check. It runs in the background, and remembers the rules it checked."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from corpus.errors import InputError
from corpus.progress import Progress
from experiment.check.change import Change, change_between
from experiment.check.translation import TranslationCheck
from experiment.settings import read_settings, write_settings
from reorder.language.loader import parse_rules
from reorder.language.syntax import RuleSet
from runtime.cache import Cache
from runtime.sections import Section
from workbench.studio.background import Background
from workbench.studio.evaluation import Evaluation

FILE = "checked.toml"

Baseline = Literal["last", "none"]
BASELINES: dict[Baseline, str] = {"last": "the last version", "none": "no rules"}


class _Checked(Section):
    texts: tuple[str, ...] = ()
    """The last two different versions, the newer first."""


@dataclass(frozen=True)
class CheckResult:
    method: str
    changes: dict[Baseline, Change]


class RunningCheck:
    """Of the rules that are in use now. `history` is the folder of their versions."""

    def __init__(self, check: TranslationCheck, evaluation: Evaluation, history: Path) -> None:
        self._inputs = _inputs(evaluation)
        rules = evaluation.score.rule_set
        self.work = Background(partial(_compare, check, rules, history / FILE))

    def is_for(self, evaluation: Evaluation) -> bool:
        return self._inputs == _inputs(evaluation)


def _inputs(evaluation: Evaluation) -> object:
    return _effect(evaluation.score.rule_set), evaluation.corrections.trees


def _effect(rules: RuleSet) -> object:
    """What decides the output. Names, comments and tests do not."""
    return rules.rules, rules.parser


def _compare(
    check: TranslationCheck, rules: RuleSet, record: Path, progress: Progress
) -> CheckResult:
    cache, earlier = Cache(progress=progress), _checked_before(rules, record)
    now, changes = check.translated(cache, rules), dict[Baseline, Change]()
    if earlier and earlier.rules:
        with suppress(InputError):  # those rules may have been for another corpus's trees
            before = check.translated(cache, earlier)
            if before.references == now.references:
                changes["last"] = change_between(before, now)
    changes["none"] = change_between(check.translated(cache, rules, apply=False), now)
    write_settings(record, _Checked(texts=(rules.text, earlier.text) if earlier else (rules.text,)))
    return CheckResult(now.method, changes)


def _checked_before(rules: RuleSet, record: Path) -> RuleSet | None:
    """The last version that differs, so that a second click gives the same answer."""
    with suppress(InputError):  # there is no record, or a file that it includes has gone
        for text in read_settings(record, _Checked).texts:
            earlier = parse_rules(text, rules.file, likely=[rules.scheme])
            if _effect(earlier) != _effect(rules):
                return earlier
    return None
