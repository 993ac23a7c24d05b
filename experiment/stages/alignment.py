"""The stages that link the words of the real pairs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from corpus.files import write_lines
from corpus.glosses import read_glosses
from corpus.languages import Language
from corpus.links import Links, format_links, read_links, swap_links
from corpus.ngrams import Pair
from corpus.text import read_lines
from experiment.text.prepared import Bitext, Glosses, read_tokens, write_tokens
from experiment.workspace.corrections import Corrections
from lexicon import alignment
from lexicon.affixes import NO_AFFIXES, Affixes
from lexicon.glossary import Glossary, Meanings
from lexicon.glossed import glossed_links
from lexicon.morphology import Morphology
from lexicon.segmentation import learn_morphology, links_to_morphs, links_to_words, with_given_cuts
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

    def affixes(self) -> Affixes:
        return morphology.affixes if (morphology := self.morphology()) else NO_AFFIXES

    def meanings(self) -> Meanings:
        return meanings_of(self.bitext.glosses, self.morphs)

    def word_links(self, words: Bitext) -> Iterator[Links]:
        """The links over the `words` that were aligned. A word has the links of all its morphs."""
        morphology = self.morphology()
        for links, sentence in zip(read_links(self.links), read_tokens(words.source), strict=True):
            yield (
                links_to_words(links, morphology.morphs_per_word(sentence)) if morphology else links
            )


def aligned_pairs(
    cache: Cache,
    words: Bitext,
    own_links: Path,
    corrections: Corrections,
    aligner: alignment.Aligner,
    in_morphs: Language | None,
) -> AlignedPairs:
    """A person's links overrule the aligner's. Nothing here depends on rules or trees."""
    found = AlignedPairs(words, own_links, None)
    if in_morphs or not all(read_lines(own_links)):
        found = align_units(cache, words, aligner, in_morphs)
    links = settle_links(cache, words, found, own_links, Corrections(links=corrections.links))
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
    bitext = replace(bitext, source=as_units(cache, bitext.source, morphs))
    links = align(cache, bitext, aligner, symmetrisation, morphs if bitext.glosses else None)
    return AlignedPairs(bitext, links, morphs)


def glossary_of(glosses: Glosses) -> Glossary:
    return Glossary(read_glosses(glosses.file), glosses.language)


def meanings_of(glosses: Glosses | None, morphs: Path | None = None) -> Meanings:
    """Those of the language's words, or of its `morphs`."""
    return (
        glossary_of(glosses).meanings(Morphology.load(morphs) if morphs else None)
        if glosses
        else {}
    )


def as_units(cache: Cache, text: Path, morphs: Path | None) -> Path:
    return cut_into_morphs(cache, text, morphs) if morphs else text


@stage(one_file, version=3)
def align(
    work: Work[Path],
    bitext: Bitext,
    model: alignment.Aligner,
    symmetrisation: alignment.Symmetrisation,
    morphs: Path | None = None,
    stem_length: int = alignment.STEM_LENGTH,
) -> None:
    """Links from the source to the target. A glossed source that is in `morphs` must say so."""
    aligner = partial(
        alignment.align,
        model=model,
        symmetrisation=symmetrisation,
        stem_length=stem_length,
        progress=work.progress,
    )
    found = glossed_links(
        list(bitext.turned().pairs()), meanings_of(bitext.glosses, morphs), aligner
    )
    write_lines(work.out, (format_links(swap_links(links)) for links in found))


@stage(one_file, version=4)
def learn_morphs(work: Work[Path], bitext: Bitext, language: Language) -> None:
    pairs = list(bitext.turned().pairs())
    given = glossary_of(bitext.glosses).cuts() if bitext.glosses else {}
    words = [word for _, words in pairs for word in words]
    # Where a linguist has cut most of the text, guessed cuts would only bring in false affixes.
    is_mostly_cut = 2 * sum(word in given for word in words) > len(words)
    found = learn_morphology([] if is_mostly_cut else pairs, language)
    (with_given_cuts(given, words, found) if given else found).save(work.out)


@stage(one_file, version=3)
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
            chosen = links_to_morphs(chosen, automatic, language, morphology)
        settled.append(swap_links(chosen))
    write_lines(work.out, map(format_links, settled))
