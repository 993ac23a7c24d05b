"""A user's word links, which count tokens, under settings that may cut the language otherwise."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corpus.cleaning import Line
from corpus.languages import find_language
from corpus.links import Links, format_links, moved_links, read_links, read_links_for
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


def _bridge_as_counted(
    lines: Sequence[Line], path: Path, encoding: str, own: Tokeniser, bridge: Tokeniser
) -> Tokeniser:
    """Links count `del` as one token, unless they reach as far as those of `align`, with two."""
    if not bridge.contractions.contracted:
        return bridge
    whole = replace(bridge, language=replace(bridge.language, contractions=False))
    given = list(read_links(path, encoding=encoding))
    start = min((min(link) for links in given for link in links), default=0) > 0
    beyond, differing = [0, 0], 0
    for line, links in zip(lines, given, strict=False):
        size, written = map(len, line.split([own, whole]))
        if links:
            differing += written != len(line.split([own, bridge])[1])
            last = [max(side) - start for side in zip(*links, strict=True)]
            for order, (i, j) in enumerate((last, last[::-1])):
                beyond[order] += i >= size or j >= written
    return bridge if min(beyond) > _TOLERATED_SHARE * differing else whole


def counting_tokeniser(
    lines: Sequence[Line], path: Path, encoding: str, readers: Tokenisers
) -> Tokeniser:
    """The present one, unless the links only fit text that is cut without the corpus's settings."""
    now = readers.language
    listed = Cutting.of(find_language(now.language.code))
    plain = replace(now, language=now.language.changed(listed.stated))
    if plain == now or now.tokenized:
        return now
    given = list(read_links(path, encoding=encoding))
    start = min((min(link) for links in given for link in links), default=0) > 0

    def misfits(links: Links, own: int, bridge: int) -> list[bool]:
        """With the language first, and with the bridge first."""
        last = [max(side) - start for side in zip(*links, strict=True)]
        return [last[0] >= own or last[1] >= bridge, last[1] >= own or last[0] >= bridge]

    before, after, differing = [0, 0], [0, 0], 0
    for line, links in zip(lines, given, strict=False):
        own, bridge = map(len, line.split(readers))
        if links:
            differing += (old := len(plain.split(line.sides[0]))) != own
            before = [n + bad for n, bad in zip(before, misfits(links, old, bridge), strict=True)]
            after = [n + bad for n, bad in zip(after, misfits(links, own, bridge), strict=True)]
    return plain if min(after) - min(before) > _TOLERATED_SHARE * differing else now
