"""The stages that carry numbers and names through a model, in dev and test."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from corpus.files import write_lines
from corpus.text import read_lines
from corpus.tokenise import Tokeniser
from experiment.stages.lexicons import LexiconFolder
from experiment.text.prepared import ParallelText, SideText, read_tokens, write_tokens
from lexicon.verbatim.verbatim import Verbatim, learn_verbatim
from runtime.cache import Cache, Work, one_file, stage

LINES_READ = 50_000


@stage(one_file, version=2)
def numbers_and_names(
    work: Work[Path],
    source: Path,
    target: Path,
    monolingual: Path,
    readers: tuple[Tokeniser, Tokeniser],
) -> None:
    """From cased text: the sides of the real pairs, and more of the target."""
    pairs = islice(zip(read_tokens(source), read_tokens(target), strict=True), LINES_READ)
    learn_verbatim(pairs, *readers, list(islice(read_tokens(monolingual), LINES_READ))).save(
        work.out
    )


def with_stand_ins(
    cache: Cache, text: ParallelText, verbatim: Path, *, is_dev: bool
) -> ParallelText:
    """Models are tuned on dev, so its references get the stand-ins too. Test's are never read."""
    made = put_stand_ins(cache, text.language, text.bridge if is_dev else None, verbatim)
    language = replace(text.language, folded=made.language.folded, cased=made.language.cased)
    bridge = replace(text.bridge, folded=made.bridge.folded, cased=made.bridge.cased)
    return replace(
        text, language=language, bridge=bridge if is_dev else text.bridge, links=made.links
    )


@stage(lambda folder: ParallelText.within(folder, "text"), version=1)
def put_stand_ins(
    work: Work[ParallelText], source: SideText, target: SideText | None, verbatim: Path
) -> None:
    """A line that came with a tree stays as it is, or the tree would no longer fit."""
    known, sources = Verbatim.load(verbatim), list(read_tokens(source.cased))
    trees = zip(read_lines(source.trees), read_lines((target or source).trees), strict=True)
    found = [[] if any(own) else known.find(s) for s, own in zip(sources, trees, strict=True)]
    _write(work.out.language, list(map(known.with_stand_ins, sources, found)), known.source)
    if target:
        references = map(known.reference_with_stand_ins, read_tokens(target.cased), found)
        _write(work.out.bridge, list(references), known.target)
    write_lines(work.out.links, ("" for _ in sources))


@stage(one_file, version=1)
def restore_numbers_and_names(
    work: Work[Path], verbatim: Path, lexicon: LexiconFolder, source: Path, translations: Path
) -> None:
    """`source` is cased, and has no stand-ins."""
    known, entries = Verbatim.load(verbatim), lexicon.load()
    lines = zip(read_tokens(translations), read_tokens(source), strict=True)
    write_tokens(work.out, (" ".join(known.restore(*each, entries)).split() for each in lines))


def _write(side: SideText, sentences: list[list[str]], reader: Tokeniser) -> None:
    write_tokens(side.cased, sentences)
    write_tokens(side.folded, map(reader.fold, sentences))
