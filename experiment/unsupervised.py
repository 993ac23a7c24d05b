"""The recipe of `unsup`: mapped embeddings, denoising and back-translation, with no pairs.

After Artetxe et al. (2018). Their encoder is shared through fixed, mapped embeddings, and ours
reads each word's nearest neighbour. They back-translate all the time, and we once.
"""

from dataclasses import replace

from experiment.pipeline import Pipeline
from experiment.stages.models import TrainedSystem
from experiment.stages.unpaired import take_pairs_apart
from experiment.text.prepared import Bitext
from nmt.engines import NEURAL


def without_pairs(steps: Pipeline) -> Pipeline:
    """Nor has it a pretrained model, which may have seen some."""
    corpus, cache = steps.corpus, replace(steps.cache, builds=True)  # for a forecast too
    made = take_pairs_apart(cache, corpus.train, corpus.language_text, corpus.monolingual)
    made = replace(made, dev=corpus.dev, test=corpus.test, held_out=corpus.held_out)
    settings = replace(steps.settings, pretrained=None)
    return replace(steps, corpus=made, engine=NEURAL, settings=settings)


def unsupervised(steps: Pipeline) -> TrainedSystem:
    into_language, into_bridge = steps.noisy_pairs()
    model = steps.train([into_language.train], dev=into_language.dev)
    text = into_bridge.train.target
    back = Bitext(steps.translated_in_bulk(TrainedSystem(model, into_language.lexicon), text), text)
    model = steps.train([into_bridge.train, back], dev=into_bridge.dev)
    return TrainedSystem(model, into_bridge.lexicon)
