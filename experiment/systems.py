"""The systems. Each is a short recipe over the steps of a pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from experiment.pipeline import Pipeline, Side
from experiment.reorder_plus import SIDE_BY_SIDE, reorder_plus, with_rules_if_they_help
from experiment.stages.models import SYNTHETIC_TAG, HeldOutTranslations, TrainedSystem
from experiment.text.prepared import Bitext
from experiment.unsupervised import unsupervised, without_pairs
from nmt.engines import ADAPTED, DISTANCE_BASED, HIERARCHICAL, NEURAL, PHRASE_BASED, UNTUNED

RECOMMENDED = "reorder-plus"

PipelineStep = Callable[[Pipeline], object]


@dataclass(frozen=True)
class SystemRecipe:
    description: str
    recipe: Callable[[Pipeline], TrainedSystem]
    engine: str = NEURAL
    parses: Side | None = None
    """The side that it needs trees of. A source is reordered before the recipe sees it.

    The target stands for the bridge, which with `reverse` is the source.
    """
    is_control: bool = False
    """It takes only the kind of tree from the rules, and leaves the words in their order."""
    tries_rules: bool = False
    """It drops rules that do not help on dev. With `reverse`, others pre-order the source."""
    reads_pairs: bool = True
    """If not, the pairs are taken apart before any step can see them."""
    side_by_side: Sequence[PipelineStep] = ()
    """Steps of the recipe that keep only one core busy each."""

    @property
    def uses_rules(self) -> bool:
        return self.parses is not None and not self.is_control

    def set_up(self, pipeline: Pipeline) -> Pipeline:
        """The pipeline as the recipe gets it."""
        pipeline = pipeline.with_stand_ins()
        if self.is_control:
            return pipeline.without_rules()
        if self.parses:
            pipeline = pipeline.with_learned_rules(self.parses)
        if self.tries_rules:
            return with_rules_if_they_help(pipeline)
        return pipeline.preordered() if self.parses == "source" else pipeline

    def build(self, pipeline: Pipeline) -> tuple[TrainedSystem, HeldOutTranslations]:
        pipeline = pipeline if self.reads_pairs else without_pairs(pipeline)
        steps = self.set_up(pipeline)
        trained = self.recipe(steps)
        translations = pipeline.restored(trained, steps.held_out_translations(trained))
        trained = replace(trained, verbatim=pipeline.verbatim(), is_preordered=steps.is_preordered)
        return trained, translations


def supervised(steps: Pipeline) -> TrainedSystem:
    return TrainedSystem(steps.train([steps.real]), steps.plain_lexicon())


def adapted(steps: Pipeline) -> TrainedSystem:
    lexicon = steps.plain_lexicon()
    return TrainedSystem(steps.adapted_model(lexicon), lexicon)


def back(steps: Pipeline) -> TrainedSystem:
    model = steps.train(steps.beside_real(steps.back_translated(SYNTHETIC_TAG)), finish=steps.real)
    return steps.reranked(TrainedSystem(model, steps.plain_lexicon()), steps.reverse_model())


def back_smt(steps: Pipeline) -> TrainedSystem:
    return TrainedSystem(steps.train([steps.real, steps.back_translated()]), steps.plain_lexicon())


def reorder(steps: Pipeline, *, move: bool = True) -> TrainedSystem:
    usual = steps.towards_bridge()
    pseudo = usual.word_by_word(usual.lexicon(), move=move)
    pairs = Bitext(pseudo.draws, usual.monolingual.folded)
    if steps.opposite:  # the model must not end up writing pseudo-text
        pairs = replace(pairs.turned(), tag=SYNTHETIC_TAG)
    model = steps.train(steps.beside_real(pairs), finish=steps.real if steps.opposite else None)
    return TrainedSystem(model, steps.lexicon(), pseudo.examples)


SYSTEMS = {
    "sup": SystemRecipe("The real pairs alone", supervised),
    "sup-smt": SystemRecipe(
        "The real pairs alone, with the phrase-based engine", supervised, PHRASE_BASED
    ),
    "unsup": SystemRecipe(
        "No pairs: word vectors, denoising and back-translation", unsupervised, reads_pairs=False
    ),
    "untuned": SystemRecipe("The pretrained model as it is, not fine-tuned", supervised, UNTUNED),
    "adapted-smt": SystemRecipe(
        "The phrase-based side of reorder-plus alone, which needs no rules or parser",
        adapted,
        ADAPTED,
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
        side_by_side=SIDE_BY_SIDE,
    ),
    "reorder-plus": SystemRecipe(
        "Both engines combined, with fluent pseudo-source and the rules where they help",
        reorder_plus,
        parses="target",
        tries_rules=True,
        side_by_side=SIDE_BY_SIDE,
    ),
    "preorder": SystemRecipe(
        "The real pairs, with their source reordered", supervised, parses="source"
    ),
    "preorder-smt": SystemRecipe(
        "The same, with the phrase-based engine", supervised, PHRASE_BASED, parses="source"
    ),
    "sup-hiero": SystemRecipe("The real pairs, in phrases with gaps", supervised, HIERARCHICAL),
    "preorder-hiero": SystemRecipe(
        "The same, with their source reordered", supervised, HIERARCHICAL, parses="source"
    ),
    "sup-distance": SystemRecipe(
        "A control: sup-smt without its reordering model", supervised, DISTANCE_BASED
    ),
    "preorder-distance": SystemRecipe(
        "The same, with the source reordered", supervised, DISTANCE_BASED, parses="source"
    ),
}
