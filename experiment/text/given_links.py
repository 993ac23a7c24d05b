"""A user's word links, which count tokens, under settings that may cut the language otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpus.cleaning import Line
from corpus.languages import find_language
from corpus.links import format_links, moved_links, read_links, read_links_for
from corpus.progress import Note, Progress
from corpus.tokenise import Tokeniser, Tokenisers
from experiment.text.language import Cutting

_TOLERATED_SHARE = 0.05


def with_links(
    lines: list[Line],
    path: Path,
    counted_by: Cutting | None,
    encoding: str,
    readers: Tokenisers,
    progress: Progress,
) -> list[Line]:
    """`counted_by` is how the language was cut when the links were made, if that is known."""
    now = readers.language
    if counted_by:
        then = replace(now, language=now.language.changed(counted_by.stated))
    else:
        then = counting_tokeniser(lines, path, encoding, readers)
    counted = _bridge_as_counted(lines, path, encoding, then, readers.bridge)
    tokens = [(own, bridge) for own, bridge in (n.split([then, counted]) for n in lines)]
    sides = now.language.name, readers.bridge.language.name
    found = read_links_for(tokens, path, sides=sides, encoding=encoding, progress=progress)
    if counted != readers.bridge:
        cut = readers.bridge.contractions
        found = [
            links if line.tree else cut.spread(links, written)
            for links, (_, written), line in zip(found, tokens, lines, strict=True)
        ]
    if then != now and not now.tokenized:
        rows = zip(found, tokens, lines, strict=True)
        moved = [
            moved_links(links, own, now.split(line.sides[0])) for links, (own, _), line in rows
        ]
        if changed := sum(old != new for old, new in zip(found, moved, strict=True)):
            cause = f"the links of {changed:,} pairs were made for {sides[0]} as it was cut before"
            progress(Note(f"{path.name}: {cause}, and now follow its letters and separators."))
        found = moved
    return [line._replace(links=format_links(n)) for line, n in zip(lines, found, strict=True)]


def counting_tokeniser(
    lines: Sequence[Line], path: Path, encoding: str, readers: Tokenisers
) -> Tokeniser:
    """The present one, or the one without the corpus's settings, as the links fit."""
    now = readers.language
    listed = Cutting.of(find_language(now.language.code))
    plain = replace(now, language=now.language.changed(listed.stated))
    return _fitting(lines, path, encoding, readers, readers._replace(language=plain)).language


def _bridge_as_counted(
    lines: Sequence[Line], path: Path, encoding: str, own: Tokeniser, bridge: Tokeniser
) -> Tokeniser:
    """Links count `del` as one token, unless they reach as far as those of `align`, with two."""
    whole = replace(bridge, language=replace(bridge.language, contractions=False))
    return _fitting(lines, path, encoding, Tokenisers(own, bridge), Tokenisers(own, whole)).bridge


def _fitting(lines: Sequence[Line], path: Path, encoding: str, *ways: Tokenisers) -> Tokenisers:
    """Of two ways to cut, the one with fewer tokens, unless the links reach past its sentences."""
    if ways[0] == ways[1]:
        return ways[0]
    given = list(read_links(path, encoding=encoding))
    start = min((min(link) for links in given for link in links), default=0) > 0
    linked = [(line, links) for line, links in zip(lines, given, strict=False) if links]
    reach = [[max(side) - start for side in zip(*links, strict=True)] for _, links in linked]
    sizes = {way: [[*map(len, line.split(way))] for line, _ in linked] for way in ways}

    def misfits(way: Tokenisers) -> int:
        """The file may name either side first."""
        rows = list(zip(reach, sizes[way], strict=True))
        return min(
            sum(last[first] >= size[0] or last[1 - first] >= size[1] for last, size in rows)
            for first in (0, 1)
        )

    coarse, fine = sorted(ways, key=lambda way: sum(map(sum, sizes[way])))
    differing = sum(a != b for a, b in zip(*sizes.values(), strict=True))
    return fine if misfits(coarse) - misfits(fine) > _TOLERATED_SHARE * differing else coarse
