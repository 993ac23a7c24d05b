"""The recipe of `reorder-plus`, in either direction and with whatever monolingual text there is."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from experiment.pipeline import Pipeline, RuleTrial
from experiment.stages.models import ModelFolder, TrainedSystem
from experiment.stages.training_text import first_lines
from experiment.text.prepared import Bitext, SideText
from nmt.combination.tuning import BOTH

WORDS_TAG, PHRASES_TAG, BACK_TAG = "<by-words>", "<by-phrases>", "<back>"
QUICK_LINES = 10_000


class Synthetic(NamedTuple):
    pairs: list[Bitext]
    examples: Path | None = None


def reorder_plus(steps: Pipeline) -> TrainedSystem:
    pairs, examples = (_into_language if steps.opposite else _into_bridge)(steps)
    # An epoch holds as many synthetic pairs as there are lines, of whichever kinds.
    synthetic = [replace(each, weight=1 / len(pairs)) for each in pairs]
    real, *_ = steps.beside_real(usual_weight=2) if pairs else [steps.real]
    real = replace(real, morphs=steps.towards_bridge().lexicon().morphs)
    model = steps.train([real, *synthetic], finish=steps.real if pairs else None)
    neural = TrainedSystem(model, steps.lexicon(), examples)
    system, scores = steps.combined(neural, _phrase_based(steps))
    return replace(system, summary=f"{_on_engines(scores)}, and {_on_rules(steps)}.")


def with_rules_if_they_help(steps: Pipeline) -> Pipeline:
    """They must make a phrase-based model better at translating the bridge into the language."""
    if not steps.rules.rules:
        return steps
    plain = steps.without_rules()
    trial = RuleTrial(*(each.towards_bridge().drawing_score() for each in (steps, plain)))
    if not trial.helps:
        return replace(plain, trial=trial)
    return replace(steps.preordered() if steps.opposite else steps, trial=trial)


def _phrase_based(steps: Pipeline) -> ModelFolder:
    return steps.adapted_model(steps.lexicon())


def _into_bridge(steps: Pipeline) -> Synthetic:
    if not steps.corpus.monolingual.lines:
        return Synthetic([])
    lexicon, steps = steps.lexicon(), _drawing_from(steps, _enough(steps, steps.monolingual))
    target = steps.monolingual.folded
    drawn = {} if steps.settings.preset == "quick" else {WORDS_TAG: steps.chunk_draws(lexicon)}
    drawn[PHRASES_TAG] = steps.phrase_draws(lexicon)
    pairs = [Bitext(each.draws, target, tag=tag) for tag, each in drawn.items()]
    return Synthetic(pairs, drawn[PHRASES_TAG].examples)


def _into_language(steps: Pipeline) -> Synthetic:
    """The language's text is translated back, and the bridge's forward."""
    own, bridge = (
        _enough(steps, t) for t in (steps.corpus.monolingual, steps.corpus.language_text)
    )
    usual, pairs = steps.towards_bridge(), []
    if own.lines:
        pairs.append(Bitext(usual.back_draws(own, usual.lexicon()), own.folded, tag=BACK_TAG))
    if not bridge.lines:
        return Synthetic(pairs)
    drawn = _drawing_from(usual, bridge).phrase_draws(usual.lexicon())
    source = steps.folded(steps.reordered(bridge), bridge)
    return Synthetic([*pairs, Bitext(source, drawn.draws, tag=PHRASES_TAG)], drawn.examples)


def _enough(steps: Pipeline, text: SideText) -> SideText:
    """With `quick`, the rest of the text serves only the language models."""
    if steps.settings.preset != "quick" or text.lines <= QUICK_LINES:
        return text
    return first_lines(replace(steps.cache, builds=True), text, QUICK_LINES)  # for a forecast too


def _drawing_from(steps: Pipeline, text: SideText) -> Pipeline:
    return replace(steps, corpus=replace(steps.corpus, monolingual=text))


def _on_engines(scores: dict[str, float]) -> str:
    (winner, best), *others = scores.items()
    names = {name: "both together" if name == BOTH else f"the {name} engine" for name in scores}
    rest = " and ".join(f"{score:.1f} for {names[name]}" for name, score in others)
    won = "the two engines together" if winner == BOTH else f"{names[winner]} alone"
    why = " (the higher score came from overlong output)" * (best < max(scores.values()))
    return f"{won} won on dev, with a score of {best:.1f} against {rest}{why}"


def _on_rules(steps: Pipeline) -> str:
    if not steps.trial:
        return "no rules were used"
    language, bridge = steps.towards_bridge().tokenisers.languages
    test = f"a phrase-based trial from {bridge.name} into {language.name}"
    scores = f"from {steps.trial.without:.1f} to {steps.trial.with_rules:.1f}"
    if steps.trial.helps:
        return f"the rules raised {test} {scores}"
    return f"the rules were left out, since they took {test} {scores}"


def _towards_bridge(step: Callable[[Pipeline], object], steps: Pipeline) -> None:
    step(steps.towards_bridge())


SIDE_BY_SIDE = (
    _phrase_based,
    partial(_towards_bridge, Pipeline.drawing_model),
    partial(_towards_bridge, Pipeline.reordered_links),
)
