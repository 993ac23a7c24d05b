"""The systems. Each is a short recipe over the steps of a pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from experiment.pipeline import Pipeline, Side
from experiment.stages.models import SYNTHETIC_TAG, HeldOutTranslations, TrainedSystem
from experiment.text.prepared import Bitext
from nmt.engines import NEURAL, PHRASE_BASED
from reorder.language.syntax import RuleSet

RECOMMENDED = "reorder-plus"
WORDS_TAG, PHRASES_TAG = "<by-words>", "<by-phrases>"

PipelineStep = Callable[[Pipeline], object]


@dataclass(frozen=True)
class SystemRecipe:
    description: str
    recipe: Callable[[Pipeline], TrainedSystem]
    engine: str = NEURAL
    parses: Side | None = None
    """The side that it needs trees of. A source is reordered before the recipe sees it."""
    is_control: bool = False
    """It takes only the kind of tree from the rules, and leaves the words in their order."""
    side_by_side: Sequence[PipelineStep] = ()
    """Steps of the recipe that keep only one core busy each."""

    @property
    def uses_rules(self) -> bool:
        return self.parses is not None and not self.is_control

    def set_up(self, pipeline: Pipeline) -> Pipeline:
        """The pipeline as the recipe gets it."""
        pipeline = pipeline.with_stand_ins()
        if self.is_control:
            own = pipeline.rules
            header = RuleSet(language=own.language, kind=own.kind, scheme=own.scheme)
            pipeline = replace(pipeline, rules=header)
        elif self.parses:
            pipeline = pipeline.with_learned_rules(self.parses)
        return pipeline.preordered() if self.parses == "source" else pipeline

    def build(self, pipeline: Pipeline) -> tuple[TrainedSystem, HeldOutTranslations]:
        steps = self.set_up(pipeline)
        trained = self.recipe(steps)
        translations = pipeline.restored(trained, steps.held_out_translations(trained))
        return replace(trained, verbatim=pipeline.verbatim()), translations


def supervised(steps: Pipeline) -> TrainedSystem:
    return TrainedSystem(steps.train([steps.real]), steps.plain_lexicon())


def back(steps: Pipeline) -> TrainedSystem:
    model = steps.train(steps.beside_real(steps.back_translated(SYNTHETIC_TAG)), finish=steps.real)
    return steps.reranked(TrainedSystem(model, steps.plain_lexicon()), steps.reverse_model())


def back_smt(steps: Pipeline) -> TrainedSystem:
    return TrainedSystem(steps.train([steps.real, steps.back_translated()]), steps.plain_lexicon())


def reorder(steps: Pipeline, *, move: bool = True) -> TrainedSystem:
    lexicon = steps.lexicon()
    pseudo = steps.word_by_word(lexicon, move=move)
    model = steps.train(steps.beside_real(Bitext(pseudo.draws, steps.monolingual.folded)))
    return TrainedSystem(model, lexicon, pseudo.examples)


def reorder_plus(steps: Pipeline) -> TrainedSystem:
    lexicon, target = steps.lexicon(), steps.monolingual.folded
    drawn = {WORDS_TAG: steps.chunk_draws(lexicon), PHRASES_TAG: steps.phrase_draws(lexicon)}
    pseudo = [Bitext(each.draws, target, tag=tag) for tag, each in drawn.items()]
    model = steps.train(steps.beside_real(*pseudo, usual_weight=4), finish=steps.real)
    system = TrainedSystem(model, lexicon, drawn[PHRASES_TAG].examples)
    return steps.reranked(system, steps.reverse_model())


_PLUS_STEPS = (
    Pipeline.reverse_model,
    Pipeline.lexicon,
    Pipeline.drawing_model,
    Pipeline.reordered_links,
)

SYSTEMS = {
    "sup": SystemRecipe("The real pairs alone", supervised),
    "sup-smt": SystemRecipe(
        "The real pairs alone, with the phrase-based engine", supervised, PHRASE_BASED
    ),
    "back": SystemRecipe(
        "Adds monolingual text translated back by a model of the real pairs", back
    ),
    "back-smt": SystemRecipe("The same, with the phrase-based engine", back_smt, PHRASE_BASED),
    "no-reorder": SystemRecipe(
        "Adds monolingual text translated word by word, in its own order",
        reorder,
        parses="target",
        is_control=True,
    ),
    "markers": SystemRecipe(
        "A control: the rules insert and drop words, but move none",
        partial(reorder, move=False),
        parses="target",
    ),
    "reorder": SystemRecipe(
        "Adds monolingual text reordered by the rules, then translated", reorder, parses="target"
    ),
    "no-reorder-plus": SystemRecipe(
        "A control: reorder-plus without the rules",
        reorder_plus,
        parses="target",
        is_control=True,
        side_by_side=_PLUS_STEPS,
    ),
    "reorder-plus": SystemRecipe(
        "Reorder with fluent pseudo-source, drawn afresh each epoch, and reranking",
        reorder_plus,
        parses="target",
        side_by_side=_PLUS_STEPS,
    ),
    "preorder": SystemRecipe(
        "The real pairs, with their source reordered", supervised, parses="source"
    ),
    "preorder-smt": SystemRecipe(
        "The same, with the phrase-based engine", supervised, PHRASE_BASED, parses="source"
    ),
}
