"""The cells of an experiment's grid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.progress import Note
from corpus.text import read_lines, read_whole
from experiment.cache import Cache
from experiment.config import CEILING, Experiment
from experiment.ingredients import Built, Ingredients
from experiment.systems import SYSTEMS
from experiment.text.data import prepared, sizes_in
from experiment.text.training_text import divide, training_text, turn_round
from experiment.workspace.corrections import read_corrections
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.parse import find_parser


@dataclass(frozen=True)
class Plan:
    system: str
    pairs: int
    rules: str | None
    rule_files: dict[str, str]
    """The name and text of each file of the rule set, its own first."""
    label: str
    """Tells this cell from the others of its grid."""
    given: Ingredients

    @property
    def preorders(self) -> bool:
        return SYSTEMS[self.system].reorders == "source"


@dataclass(frozen=True)
class Trained:
    plan: Plan
    built: Built
    translations: Path


def rule_sets(experiment: Experiment) -> dict[str, RuleSet]:
    """The experiment's rule sets by name. This finds their mistakes before any work is done."""
    schemes = find_parser(experiment.parser).schemes if experiment.parser else ()
    found: dict[str, RuleSet] = {}
    for source in dict.fromkeys(experiment.rules):
        rules, name = load_rules(source, schemes=schemes), Path(source).stem
        if name in found:
            raise InputError(f"Two rule sets are called '{name}'. Rename one.")
        for system in experiment.systems:
            _check_language(rules, system, experiment)
        found[name] = rules
    return found


def plan_grid(cache: Cache, experiment: Experiment) -> Iterator[Plan]:
    """The cells in order: by amount of data, then by system, rule set and seed."""
    named_rules = rule_sets(experiment)
    if any(SYSTEMS[system].reorders for system in experiment.systems):
        for text in dict.fromkeys(text for each in named_rules.values() for text in each.notes):
            cache.progress(Note(text))
    for size in experiment.sizes:
        by_rules = {n: ingredients(cache, experiment, size, r) for n, r in named_rules.items()}
        for system in dict.fromkeys(_systems(cache, experiment, size)):
            used = list(by_rules) if SYSTEMS[system].reorders else list(by_rules)[:1]
            for rules, seed in product(used, dict.fromkeys(experiment.seeds)):
                yield _plan(experiment, system, rules, replace(by_rules[rules], seed=seed))


def _systems(cache: Cache, experiment: Experiment, size: int | None) -> Sequence[str]:
    if size or not experiment.pairs:
        return experiment.systems
    is_listed = sizes_in(prepared(cache, experiment.data))["train"] in experiment.pairs
    return [] if is_listed else [CEILING]


def _plan(experiment: Experiment, system: str, rules: str, given: Ingredients) -> Plan:
    if SYSTEMS[system].copies and given.monolingual.stat().st_size == 0:
        raise InputError(
            f"There is no monolingual text for {system}. Name some under `monolingual`, or set "
            "`pairs` lower, so that the rest of the training text serves as such."
        )
    pairs, uses_rules = sum(1 for _ in read_lines(given.real.target)), SYSTEMS[system].reorders
    axes = [
        (f"{pairs} pairs", experiment.sizes),
        (rules, experiment.rules if uses_rules else ()),
        (f"seed {given.seed}", experiment.seeds),
    ]
    label = ", ".join([system, *(part for part, values in axes if len(set(values)) > 1)])
    files = _files(given.rules) if uses_rules else {}
    return Plan(system, pairs, rules if uses_rules else None, files, label, given)


def ingredients(
    cache: Cache, experiment: Experiment, pairs: int | None, rules: RuleSet
) -> Ingredients:
    data, lines, settings = experiment.data, experiment.monolingual_lines, experiment.model
    everything = prepared(cache, data)
    if experiment.reverse:
        everything = turn_round(cache, everything)
        text = divide(cache, everything, pairs, lines)
    else:
        text = training_text(cache, data, pairs, lines)
    if settings.subwords is None:
        settings = replace(settings, subwords=any(t.language.suffixing for t in data.tokenisers))
    return Ingredients(
        cache,
        experiment.directed,
        text,
        everything,
        rules,
        experiment.parser,
        read_corrections(experiment.corrections, rules.scheme),
        experiment.lexicon,
        experiment.real_weight,
        settings,
        experiment.seeds[0],
    )


def _check_language(rules: RuleSet, system: str, experiment: Experiment) -> None:
    side = SYSTEMS[system].reorders or ("target" if SYSTEMS[system].parses else None)
    if side is None:
        return
    language = find_language(getattr(experiment.directed, f"{side}_language"))
    if rules.language and find_language(rules.language) != language:
        cause = f"these rules are for '{rules.language}', but {system} works on the {side}"
        raise InputError(f"{cause}, {language.name}. Choose other rules.", rules.file)


def _files(rules: RuleSet) -> dict[str, str]:
    files = filter(None, [rules.file, *rules.included])
    return {file.name: read_whole(file) for file in files}
