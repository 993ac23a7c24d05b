"""The stages of the check. The weights are not tuned and the aligner does not sample, so no chance
enters the training, and two versions of the rules differ only by what they do."""

from pathlib import Path

from corpus.files import write_lines
from corpus.links import read_links
from corpus.text import read_lines
from corpus.token import is_marker
from experiment.text.prepared import Bitext, ParallelText, read_tokens, write_tokens
from nmt.phrase_based.training import untuned_model
from runtime.cache import Work, one_file, stage

BEAM = 16


@stage(lambda folder: ParallelText.within(folder, "pairs"), version=1)
def chosen_pairs(work: Work[ParallelText], pairs: ParallelText, numbers: list[int]) -> None:
    wanted = set(numbers)
    for made, whole in zip(work.out.files, pairs.files, strict=True):
        write_lines(made, (line for n, line in enumerate(read_lines(whole)) if n in wanted))


@stage(one_file, version=2)
def translate_untuned(work: Work[Path], pairs: Bitext, links: Path, text: Path) -> None:
    model = untuned_model(list(pairs.pairs()), list(read_links(links)))
    found = model.translate(list(read_tokens(text)), beam=BEAM, progress=work.progress)
    write_tokens(work.out, ([word for word in each if not is_marker(word)] for each in found))
