"""The stages that link the words of the real pairs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from corpus.files import write_lines
from corpus.languages import Language
from corpus.links import Links, format_links, read_links, swap_links
from corpus.ngrams import Pair
from corpus.text import read_lines
from experiment.text.prepared import Bitext, ParallelText, read_tokens, write_tokens
from experiment.workspace.corrections import Corrections
from lexicon import alignment
from lexicon.morphology import Morphology
from lexicon.segmentation import learn_morphology, links_to_morphs, links_to_words
from runtime.cache import Cache, Work, one_file, stage


@dataclass(frozen=True)
class AlignedPairs:
    bitext: Bitext
    """From the language to the bridge. With a morphology, the language is in morphs."""
    links: Path
    """Language-bridge."""
    morphs: Path | None

    def read(self) -> tuple[list[Pair], list[Links]]:
        """The pairs and their links, with the bridge first, as `lexicon` takes them."""
        return list(self.bitext.turned().pairs()), list(map(swap_links, read_links(self.links)))

    def morphology(self) -> Morphology | None:
        return Morphology.load(self.morphs) if self.morphs else None

    def word_links(self, words: Bitext) -> Iterator[Links]:
        """The links over the `words` that were aligned. A word has the links of all its morphs."""
        morphology = self.morphology()
        for links, sentence in zip(read_links(self.links), read_tokens(words.source), strict=True):
            yield (
                links_to_words(links, morphology.morphs_per_word(sentence)) if morphology else links
            )


def aligned_pairs(
    cache: Cache,
    text: ParallelText,
    corrections: Corrections,
    aligner: alignment.Aligner,
    in_morphs: Language | None,
) -> AlignedPairs:
    """A person's links overrule the aligner's. Nothing here depends on rules or trees."""
    found = AlignedPairs(text.bitext, text.links, None)
    if in_morphs or not all(read_lines(text.links)):
        found = align_units(cache, text.bitext, aligner, in_morphs)
    links = settle_links(
        cache, text.bitext, found, text.links, Corrections(links=corrections.links)
    )
    return replace(found, links=links)


def align_units(
    cache: Cache,
    bitext: Bitext,
    aligner: alignment.Aligner,
    in_morphs: Language | None,
    symmetrisation: alignment.Symmetrisation = "intersection",
) -> AlignedPairs:
    """Align words, or the morphs of the language `in_morphs`."""
    morphs = learn_morphs(cache, bitext, in_morphs) if in_morphs else None
    bitext = Bitext(as_units(cache, bitext.source, morphs), bitext.target)
    return AlignedPairs(bitext, align(cache, bitext, aligner, symmetrisation), morphs)


def as_units(cache: Cache, text: Path, morphs: Path | None) -> Path:
    return cut_into_morphs(cache, text, morphs) if morphs else text


@stage(one_file, version=3)
def align(
    work: Work[Path],
    bitext: Bitext,
    model: alignment.Aligner,
    symmetrisation: alignment.Symmetrisation,
) -> None:
    """Links from the source to the target."""
    pairs = list(bitext.turned().pairs())
    found = alignment.align(
        pairs, model=model, symmetrisation=symmetrisation, progress=work.progress
    )
    write_lines(work.out, (format_links(swap_links(links)) for links in found))


@stage(one_file, version=2)
def learn_morphs(work: Work[Path], bitext: Bitext, language: Language) -> None:
    learn_morphology(list(bitext.turned().pairs()), language).save(work.out)


@stage(one_file, version=2)
def cut_into_morphs(work: Work[Path], text: Path, morphs: Path) -> None:
    write_tokens(work.out, map(Morphology.load(morphs).segment, read_tokens(text)))


@stage(one_file, version=1)
def settle_links(
    work: Work[Path], words: Bitext, found: AlignedPairs, own_links: Path, corrections: Corrections
) -> None:
    """People's links count words, even where those that were `found` count morphs."""
    morphology, settled = found.morphology(), []
    turned = (map(swap_links, read_links(file)) for file in (found.links, own_links))
    for (language, bridge), automatic, own in zip(words.pairs(), *turned, strict=True):
        chosen = corrections.links_for(bridge, language, own or automatic)
        if morphology and chosen is not automatic:
            chosen = links_to_morphs(chosen, automatic, morphology.morphs_per_word(language))
        settled.append(swap_links(chosen))
    write_lines(work.out, map(format_links, settled))
