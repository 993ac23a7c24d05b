"""Training a model: from a stream of examples to a folder."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpus.errors import InputError
from corpus.progress import Note, Progress, Step, silent
from nmt.device import choose_device, choose_dtype, memory_guard
from nmt.learner import Learner
from nmt.loop import Loop, Phase
from nmt.preparation import design_model, number_pairs
from nmt.settings import Settings
from nmt.shortlist import learn_shortlist
from nmt.stream import Examples, Pair
from nmt.threads import workers
from nmt.validation import DevSet

_FINISHING_EPOCHS = 5
_FINISHING_RATE = 0.25
_PRESET = Settings()


def train(
    examples: Examples,
    dev: Sequence[Pair],
    folder: Path,
    settings: Settings = _PRESET,
    *,
    seed: int = 1,
    finish: Examples | None = None,
    threads: int | None = None,
    progress: Progress = silent,
) -> None:
    """Leave in `folder` the model that does best on `dev`, and its learning curve.

    Training goes on from the folder's checkpoint, if there is one. After `examples`, the best
    model so far has a few gentler epochs on `finish`. The result is the same for all `threads`.
    """
    device = choose_device(settings.device)
    dtype = choose_dtype(settings.precision, device)
    kept = f"The last good checkpoint is kept in {folder}."
    remedy = f"{kept} Free some memory and run this again, or lower batch_tokens."
    with workers(device, threads) as share, memory_guard(remedy):
        progress(Step("Training", 0))
        model, amount = design_model(examples(seed, 0), settings, seed)
        longest = model.recipe.max_length
        first = number_pairs(examples(seed, 0), model, longest=longest)
        if left_out := amount.pairs - len(first.sources.lengths()):
            progress(Note(f"Training leaves out {left_out:,} pairs of more than {longest} words."))
        phases = [Phase(examples, first, model.recipe.epochs)]
        if finish is not None:
            last = number_pairs(finish(seed, 0), model, longest=longest)
            phases.append(Phase(finish, last, _FINISHING_EPOCHS, _FINISHING_RATE))
        if model.recipe.shortlist:
            shortlist = learn_shortlist(first, model.source.size, model.target.size)
            model = replace(model, shortlist=shortlist)
        model.network.to(device)
        learner = Learner(model, dtype, first, share)
        try:
            Loop(learner, phases, DevSet(dev, model, share), folder, seed, progress).run()
        except FloatingPointError:
            cause = f"The loss stopped being a number. {kept} Lower the learning_rate."
            raise InputError(cause) from None
