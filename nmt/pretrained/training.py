"""From a published model and a stream of examples to a folder."""

from dataclasses import replace
from pathlib import Path

import torch

from corpus.errors import InputError
from corpus.progress import Note, Progress, Step
from nmt.device import choose_device, choose_dtype, memory_guard
from nmt.engine import Amount, Training
from nmt.neural.checkpoint import CHECKPOINT_FILE
from nmt.pretrained.adapters import Adapted, add_embeddings
from nmt.pretrained.hub import fetch
from nmt.pretrained.loop import FineTuning
from nmt.pretrained.model import PretrainedModel, using_threads
from nmt.pretrained.schedule import choose_schedule
from nmt.pretrained.storage import open_network, save
from nmt.pretrained.vocabulary import Extension, Vocabulary, tagged_vocabulary

_LETTERS_SHOWN = 12
_PAIRS_MEASURED = 1_000


def store_untuned(training: Training, folder: Path) -> None:
    model = _published(training, is_tuned=False)
    add_embeddings(model.network, model.vocabulary)
    _say_what_is_new(model.vocabulary, training.progress)
    save(model.network, model.vocabulary, folder)


def fine_tune(training: Training, folder: Path) -> None:
    """Leave the model that does best on dev. It goes on from the folder's checkpoint, if any."""
    settings, seed = training.settings, training.seed
    device = choose_device(settings.device)
    if not (pairs := [pair for pair in training.examples(seed, 0) if all(pair)]):
        raise InputError("There is nothing to train on. Give pairs with words on both sides.")
    amount = Amount(len(pairs), sum(len(target) + 1 for _, target in pairs))
    schedule = choose_schedule(settings, amount)
    if left_out := sum(max(map(len, pair)) > schedule.max_length for pair in pairs):
        too_long = f"pairs of more than {schedule.max_length} words"
        training.progress(Note(f"Training leaves out {left_out:,} {too_long}."))
    remedy = "The last checkpoint is kept. Free some and run this again, or lower batch_tokens."
    with using_threads(training.threads), memory_guard(remedy):
        model = _published(training, is_tuned=True)
        different = dict.fromkeys((tuple(source), tuple(target)) for source, target in pairs)
        model = replace(model, vocabulary=model.vocabulary.extended(different))
        sample = map(model.numbered, pairs[:: len(pairs) // _PAIRS_MEASURED + 1])
        read, written = (sum(map(len, side)) for side in zip(*sample, strict=True))
        extension = replace(model.vocabulary.extension, length_ratio=written / read)
        model = replace(model, vocabulary=replace(model.vocabulary, extension=extension))
        _say_what_is_new(model.vocabulary, training.progress)
        torch.manual_seed(seed)
        add_embeddings(model.network, model.vocabulary)
        adapted = Adapted(model.network, extension.first).to(device)
        dtype = choose_dtype(settings.precision, device)
        FineTuning(model, adapted, training, schedule, dtype, folder).run()
        save(adapted.merged(), model.vocabulary, folder)
    (folder / CHECKPOINT_FILE).unlink(missing_ok=True)


def _published(training: Training, *, is_tuned: bool) -> PretrainedModel:
    if not (training.settings.pretrained and training.conventions):
        raise InputError("This engine needs `pretrained`, and the conventions of both languages.")
    folder = fetch(training.settings.pretrained, training.progress)
    training.progress(Step("Opening the pretrained model", 0, 1))
    network, tokeniser = open_network(folder)
    training.progress(Step("Opening the pretrained model", 1, 1))
    first = len(network.get_input_embeddings().weight)
    extension = Extension(*training.conventions, first, is_tuned=is_tuned)
    return PretrainedModel(network, tagged_vocabulary(tokeniser, network.config, extension))


def _say_what_is_new(vocabulary: Vocabulary, progress: Progress) -> None:
    extension = vocabulary.extension
    for side, tag in zip((extension.source, extension.target), extension.tags or (), strict=False):
        name = side.reader.language.name
        known, new = f"knows {name} as {tag}", f"has no tag for {name}, and is given a new one"
        progress(Note(f"The pretrained model {new if tag in extension.new_tags else known}."))
    if letters := extension.new_letters[1:]:
        shown = " ".join(letters[:: len(letters) // _LETTERS_SHOWN + 1])
        added = f"Letters and marks added to the pretrained model: {len(letters):,}"
        progress(Note(f"{added}, such as {shown}"))
