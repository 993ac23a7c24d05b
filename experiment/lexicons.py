"""The stages from real pairs to a lexicon."""

from pathlib import Path

from corpus.files import write_lines
from corpus.links import Links, format_links, read_links, swap_links
from experiment.cache import Cache, Work, stage
from experiment.corrections import Corrections
from experiment.data import read_tokens
from experiment.settings import Section
from experiment.trees import read_shards
from lexicon import alignment
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon
from lexicon.linked import linked_entries, marker_entries
from reorder.engine.reorderer import Reorderer
from reorder.language.syntax import RuleSet


class LexiconSettings(Section):
    aligner: alignment.Model = "eflomal"
    markers: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it
    """Particles for markers such as `_va0`, in place of those learned from the links."""


def lexicon_for(
    cache: Cache,
    text: Path,
    trees: list[Path],
    rules: RuleSet,
    settings: LexiconSettings,
    corrections: Corrections,
) -> Path:
    """The lexicon's folder, from the real pairs in `text` and the `trees` of their English."""
    source, target, links = (text / f"real.{part}" for part in ("source", "target", "links"))
    if not links.exists():
        links = align(cache, source, target, settings.aligner, "intersection") / "links"
    return build_lexicon(cache, source, target, links, trees, rules, settings, corrections)


@stage(version=1)
def align(
    work: Work,
    source: Path,
    target: Path,
    model: alignment.Model,
    symmetrisation: alignment.Symmetrisation,
) -> None:
    """Writes `links`, source-target."""
    pairs = list(zip(read_tokens(target), read_tokens(source), strict=True))
    found = alignment.align(
        pairs, model=model, symmetrisation=symmetrisation, progress=work.progress
    )
    write_lines(work.out / "links", (format_links(swap_links(links)) for links in found))


@stage(version=1)
def build_lexicon(
    work: Work,
    source: Path,
    target: Path,
    links: Path,
    trees: list[Path],
    rules: RuleSet,
    settings: LexiconSettings,
    corrections: Corrections,
) -> None:
    pairs = list(zip(read_tokens(target), read_tokens(source), strict=True))
    linked: list[Links] = [
        corrections.links_for(english, foreign, swap_links(found))
        for (english, foreign), found in zip(pairs, read_links(links), strict=True)
    ]
    parsed = list(read_shards(trees, corrections))
    relations = ([relation for _, relation in tree.dependencies()] for tree in parsed)
    reorderer = Reorderer(rules)
    entries = [
        *(Entry(marker.lower(), word, Origin.EDIT) for marker, word in settings.markers.items()),
        *marker_entries(pairs, linked, (reorderer.apply(tree).slots for tree in parsed)),
        *linked_entries(pairs, linked, relations=relations),
    ]
    Lexicon(entries).save(work.out)
