"""The cells of an experiment's grid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import find_language
from corpus.progress import Note
from corpus.text import read_whole
from experiment.config import CEILING, Experiment
from experiment.pipeline import Pipeline, Side
from experiment.stages.learned_rules import LEARNED, UNLEARNED
from experiment.stages.training_text import training_text
from experiment.stages.treebanks import sample_trees
from experiment.systems import SYSTEMS
from experiment.text.data import Data, prepared
from experiment.workspace.corrections import Corrections, read_corrections
from nmt.engines import ENGINES, engine_for
from nmt.settings import Settings
from reorder.language.syntax import RuleSet
from reorder.parsers.choice import choose_trees, find_parser, rules_for
from runtime.cache import Cache


@dataclass(frozen=True)
class Plan:
    system: str
    pairs: int
    rules: str | None
    rule_files: dict[str, str]
    """The name and text of each file of the rule set, its own first. Empty until it is learned."""
    label: str
    """Tells this cell from the others of its grid."""
    pipeline: Pipeline

    @property
    def wants_gpu(self) -> bool:
        return ENGINES[self.pipeline.engine].uses_gpu and self.pipeline.settings.device != "cpu"

    def with_learned_rules(self, cache: Cache) -> "Plan":
        """With the file of the rules that its pairs teach, if its rules are to be learned."""
        side = SYSTEMS[self.system].parses
        if self.rule_files or not (self.rules and side):
            return self
        learned = replace(self.pipeline, cache=cache).with_learned_rules(side)
        return replace(self, rule_files=_files(learned.rules))


def rule_sets(experiment: Experiment) -> dict[str, RuleSet]:
    """The experiment's rule sets by name. This finds their mistakes before any work is done."""
    bridge = experiment.data.languages.bridge
    found: dict[str, RuleSet] = {}
    for source in dict.fromkeys(experiment.rules):
        rules = UNLEARNED if source == LEARNED else rules_for(source, bridge, experiment.parser)
        name = Path(source).stem
        if name in found:
            raise InputError(f"Two rule sets are called '{name}'. Rename one.")
        for system in experiment.systems:
            _check_language(rules, system, experiment)
        found[name] = rules
    return found


def plan_grid(cache: Cache, experiment: Experiment) -> Iterator[Plan]:
    """The cells in order: by amount of data, then by system, rule set and seed."""
    named_rules = rule_sets(experiment)
    if any(SYSTEMS[system].uses_rules for system in experiment.systems):
        for text in dict.fromkeys(text for each in named_rules.values() for text in each.notes):
            cache.progress(Note(text))
    for size in experiment.sizes:
        by_rules = {n: pipeline_for(cache, experiment, size, r) for n, r in named_rules.items()}
        for system in dict.fromkeys(_systems(cache, experiment, size)):
            used = list(by_rules) if SYSTEMS[system].uses_rules else list(by_rules)[:1]
            for rules in used:
                engine = engine_for(SYSTEMS[system].engine, experiment.model)
                pipeline = replace(by_rules[rules], engine=engine)
                if side := SYSTEMS[system].parses:
                    pipeline = for_side(pipeline, side, experiment.corrections)
                for seed in dict.fromkeys(experiment.seeds):
                    yield _plan(experiment, system, rules, replace(pipeline, seed=seed))


def _systems(cache: Cache, experiment: Experiment, size: int | None) -> Sequence[str]:
    if size or not experiment.pairs:
        return experiment.systems
    is_listed = prepared(cache, experiment.data).train.bridge.lines in experiment.pairs
    return [] if is_listed else [CEILING]


def _plan(experiment: Experiment, system: str, rules: str, pipeline: Pipeline) -> Plan:
    pairs, uses_rules = pipeline.corpus.train.bridge.lines, SYSTEMS[system].uses_rules
    axes = [
        (f"{pairs} pairs", experiment.sizes),
        (rules, experiment.rules if uses_rules else ()),
        (f"seed {pipeline.seed}", experiment.seeds),
    ]
    label = ", ".join([system, *(part for part, values in axes if len(set(values)) > 1)])
    files = _files(pipeline.rules) if uses_rules else {}
    return Plan(system, pairs, rules if uses_rules else None, files, label, pipeline)


def pipeline_for(
    cache: Cache, experiment: Experiment, pairs: int | None, rules: RuleSet
) -> Pipeline:
    data, lines = experiment.data, experiment.monolingual_lines
    from_bridge = _reorders_source(rules, experiment)
    return Pipeline(
        cache=cache,
        corpus=training_text(cache, data, pairs, lines, reverse=experiment.reverse),
        tokenisers=experiment.directed.tokenisers,
        encoding=data.encoding,
        rules=rules,
        parser=experiment.parser,
        corrections=Corrections(),
        lexicon_settings=experiment.lexicon,
        real_weight=experiment.real_weight,
        settings=settings_for(experiment.model, data),
        opposite=training_text(cache, data, pairs, lines) if from_bridge else None,
    )


def settings_for(settings: Settings, data: Data) -> Settings:
    """Left to us, a model reads subwords if either language has many forms of a word."""
    suffixing = any(each.language.suffixing for each in data.tokenisers)
    return replace(settings, subwords=suffixing) if settings.subwords is None else settings


def for_side(pipeline: Pipeline, side: Side, corrections: Path | None) -> Pipeline:
    """With the rules, parser and corrections for the trees of the source or of the target."""
    corpus, languages = pipeline.corpus, pipeline.tokenisers.languages
    side = "source" if pipeline.opposite else side
    own = sample_trees(corpus.train.bridge, corpus.monolingual) if side == "target" else []
    language = languages.bridge if side == "target" else languages.language
    rules, parser, scheme = choose_trees(pipeline.rules, language, pipeline.parser, own)
    corrected = read_corrections(corrections, scheme)
    return replace(pipeline, rules=rules, parser=parser, corrections=corrected)


def _reorders_source(rules: RuleSet, experiment: Experiment) -> bool:
    """With `reverse`, rules are for the bridge still, unless they or the parser say otherwise."""
    if not experiment.reverse:
        return False
    parsed = find_parser(experiment.parser).language if experiment.parser else ""
    return (rules.language or parsed) != experiment.data.languages.language.code


def _check_language(rules: RuleSet, system: str, experiment: Experiment) -> None:
    if (side := SYSTEMS[system].parses) is None:
        return
    side = "source" if _reorders_source(rules, experiment) else side
    source, target = experiment.directed.languages
    language = source if side == "source" else target
    works = f"{system} works on the {side}, {language.name}"
    if rules.language not in ("", language.code):
        cause = f"these rules are for '{rules.language}', but {works}."
        raise InputError(f"{cause} Choose other rules.", rules.file)
    parser = find_parser(experiment.parser) if experiment.parser else None
    if parser and parser.language not in ("", language.code):
        cause = f"The parser {parser.name} reads {find_language(parser.language).name}"
        raise InputError(f"{cause}, but {works}. Choose another parser.")


def _files(rules: RuleSet) -> dict[str, str]:
    files: dict[str, str] = {}
    for file in filter(None, [rules.file, *rules.included]):
        if file.name in files:
            cause = f"these rules are made of two files called {file.name}, and a run keeps both"
            raise InputError(f"{cause} in one folder. Rename one.", rules.file)
        files[file.name] = read_whole(file)
    return files
