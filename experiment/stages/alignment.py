"""The stages that link the words of the real pairs."""

from dataclasses import dataclass
from pathlib import Path

from corpus.files import write_lines
from corpus.languages import Language
from corpus.links import Links, format_links, read_links, swap_links
from corpus.text import read_lines
from experiment.text.prepared import Bitext, ParallelText, read_tokens, write_tokens
from experiment.workspace.corrections import Corrections
from lexicon import alignment
from lexicon.morphology import Morphology
from lexicon.segmentation import learn_morphology, links_to_morphs
from runtime.cache import Cache, Work, one_file, stage


@dataclass(frozen=True)
class AlignedPairs:
    bitext: Bitext
    """From the language to the bridge. With a morphology, the language is in morphs."""
    links: Path
    """Language-bridge."""
    morphs: Path | None

    def read(self) -> tuple[list[alignment.Pair], list[Links]]:
        """The pairs and their links, with the bridge first, as `lexicon` takes them."""
        return list(self.bitext.turned().pairs()), list(map(swap_links, read_links(self.links)))

    def morphology(self) -> Morphology | None:
        return Morphology.load(self.morphs) if self.morphs else None


def aligned_pairs(
    cache: Cache,
    text: ParallelText,
    corrections: Corrections,
    aligner: alignment.Aligner,
    in_morphs: Language | None,
) -> AlignedPairs:
    """A person's links overrule the aligner's. Nothing here depends on rules or trees."""
    bitext, morphs, found = text.bitext, None, text.links
    if in_morphs:
        morphs = learn_morphs(cache, bitext, in_morphs)
        bitext = Bitext(cut_into_morphs(cache, bitext.source, morphs), bitext.target)
    if morphs or not all(read_lines(text.links)):
        found = align(cache, bitext, aligner, "intersection")
    by_people = Corrections(links=corrections.links)
    links = settle_links(cache, text.bitext, morphs, found, text.links, by_people)
    return AlignedPairs(bitext, links, morphs)


@stage(one_file, version=3)
def align(
    work: Work[Path],
    bitext: Bitext,
    model: alignment.Aligner,
    symmetrisation: alignment.Symmetrisation,
) -> None:
    """Links from the source to the target."""
    pairs: list[alignment.Pair] = list(bitext.turned().pairs())
    found = alignment.align(
        pairs, model=model, symmetrisation=symmetrisation, progress=work.progress
    )
    write_lines(work.out, (format_links(swap_links(links)) for links in found))


@stage(one_file, version=1)
def learn_morphs(work: Work[Path], bitext: Bitext, language: Language) -> None:
    learn_morphology(list(bitext.turned().pairs()), language).save(work.out)


@stage(one_file, version=2)
def cut_into_morphs(work: Work[Path], text: Path, morphs: Path) -> None:
    write_tokens(work.out, map(Morphology.load(morphs).segment, read_tokens(text)))


@stage(one_file, version=1)
def settle_links(
    work: Work[Path],
    words: Bitext,
    morphs: Path | None,
    found: Path,
    given: Path,
    corrections: Corrections,
) -> None:
    """With `morphs`, the links that were `found` count morphs, and people's count words."""
    morphology, settled = Morphology.load(morphs) if morphs else None, []
    turned = (map(swap_links, read_links(file)) for file in (found, given))
    for (language, bridge), automatic, own in zip(words.pairs(), *turned, strict=True):
        chosen = corrections.links_for(bridge, language, own or automatic)
        if morphology and chosen is not automatic:
            sizes = [len(morphology.segment([word])) for word in language]
            chosen = links_to_morphs(chosen, automatic, sizes)
        settled.append(swap_links(chosen))
    write_lines(work.out, map(format_links, settled))
