"""The cells of an experiment's grid, each with its training data made."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.text import read_lines
from experiment.cache import Cache
from experiment.config import Experiment
from experiment.corrections import read_corrections
from experiment.data import HELD_OUT, prepared
from experiment.models import Bitext
from experiment.systems import SYSTEMS, Diet, Ingredients
from experiment.training_text import training_text
from nmt.settings import Settings
from reorder.language.loader import load_rules
from reorder.language.syntax import RuleSet
from reorder.parsers.parse import find_parser


@dataclass(frozen=True)
class Plan:
    system: str
    pairs: int
    rules: str | None
    rule_files: dict[str, str]
    """The name and text of each file of the rule set."""
    seed: int
    label: str
    """Tells this cell from the others of its grid."""
    text: Path
    diet: Diet
    held_out: dict[str, Bitext]
    settings: Settings

    @property
    def training(self) -> tuple[list[Bitext], Bitext, Settings, int]:
        """The arguments of its `train` stage."""
        return self.diet.bitexts, self.held_out["dev"], self.settings, self.seed

    @property
    def work(self) -> float:
        return sum(each.weight * each.target.stat().st_size for each in self.diet.bitexts)


@dataclass(frozen=True)
class Trained:
    plan: Plan
    model: Path
    translations: Path


def rule_sets(experiment: Experiment) -> dict[str, RuleSet]:
    """The experiment's rule sets by name. This finds their mistakes before any work is done."""
    language = find_language(experiment.data.target_language)
    schemes = find_parser(experiment.parser).schemes if experiment.parser else ()
    found: dict[str, RuleSet] = {}
    for source in dict.fromkeys(experiment.rules):
        rules, name = load_rules(source, schemes=schemes), Path(source).stem
        if name in found:
            raise InputError(f"Two rule sets are called '{name}'. Rename one.")
        reorders = any(SYSTEMS[system].uses_rules for system in experiment.systems)
        if reorders and rules.language and find_language(rules.language) != language:
            cause = f"these rules are for '{rules.language}', but the target is {language.name}."
            raise InputError(f"{cause} Choose other rules.", rules.file)
        found[name] = rules
    return found


def plan_grid(cache: Cache, experiment: Experiment) -> Iterator[Plan]:
    """The cells in order: by amount of data, then by system, rule set and seed."""
    named_rules, seeds = rule_sets(experiment), list(dict.fromkeys(experiment.seeds))
    sizes = list(dict.fromkeys(experiment.pairs))
    settings = experiment.model
    if settings.subwords is None:
        suffixing = find_language(experiment.data.source_language).suffixing
        settings = replace(settings, subwords=suffixing)
    everything = prepared(cache, experiment.data)
    held_out = {s: Bitext(everything / f"{s}.source", everything / f"{s}.target") for s in HELD_OUT}
    amounts: list[int | None] = [*sizes] or [None]
    lines = experiment.monolingual_lines
    texts = [training_text(cache, experiment.data, pairs, lines) for pairs in amounts]

    for text, name in product(texts, dict.fromkeys(experiment.systems)):
        system = SYSTEMS[name]
        pairs = sum(1 for _ in read_lines(text / "real.target"))
        for rules_name, rules in list(named_rules.items())[: None if system.uses_rules else 1]:
            given = ingredients(cache, experiment, text, rules)
            diet = system.recipe(given)
            used = (rules_name, _files(rules)) if system.uses_rules else (None, {})
            for seed in seeds:
                varying = {
                    f"{pairs} pairs": len(sizes) > 1,
                    rules_name: system.uses_rules and len(named_rules) > 1,
                    f"seed {seed}": len(seeds) > 1,
                }
                label = ", ".join([name, *(part for part, varies in varying.items() if varies)])
                yield Plan(name, pairs, *used, seed, label, text, diet, held_out, settings)


def ingredients(cache: Cache, experiment: Experiment, text: Path, rules: RuleSet) -> Ingredients:
    return Ingredients(
        cache,
        experiment.data,
        text,
        rules,
        experiment.parser,
        read_corrections(experiment.corrections, rules.scheme),
        experiment.lexicon,
        experiment.real_weight,
    )


def _files(rules: RuleSet) -> dict[str, str]:
    files = filter(None, [rules.file, *rules.included])
    return {file.name: "".join(f"{line}\n" for line in read_lines(file)) for file in files}
