"""Changing how a corpus's language is cut, without losing the links that count its tokens."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from corpus.errors import InputError
from corpus.languages import Language
from corpus.links import moved_links, swap_links
from experiment.text.data import Data, located_parts
from experiment.text.given_links import counting_tokeniser
from experiment.text.language import Cutting
from experiment.text.mixture import PairSource
from experiment.text.sources import Pairs, located, read_pairs
from experiment.workspace.corrections import correct_links, corrections_lock, read_corrections
from runtime.cache import Cache
from workbench.corpora.edits import with_language
from workbench.corpora.language import edited_settings


def recut(
    data: Data, corrections: Path, changes: Mapping[str, Any], language: Language | None = None
) -> Data:
    """With `changes` to the language's settings, and perhaps as another `language`."""
    after = with_links_pinned(data)
    after = after.model_copy(update={"language": edited_settings(after, changes)})
    after = with_language(after, language) if language else after
    with suppress(InputError):  # a corpus that cannot be read must still be open to change
        _carry_corrections(corrections, data, after)
    return after


def with_links_pinned(data: Data) -> Data:
    """With a record, beside each file of links, of the tokens that it counts."""

    def pinned(pairs: Pairs) -> Any:
        if not pairs.links or pairs.links_count:
            return pairs
        own = located(Cache(), pairs, data.encoding)
        readers = own.readers(data.tokenisers) if isinstance(own, PairSource) else data.tokenisers
        counting = readers.language
        with suppress(InputError):
            lines, encoding = read_pairs(own, data.languages), own.encoding or data.encoding
            counting = counting_tokeniser(lines, Path(own.links or ""), encoding, readers)
        return pairs.model_copy(update={"links_count": Cutting.of(counting.language)})

    held_out = {name: pinned(pairs) for name, pairs in data.held_out.items()}
    return data.with_sources(list(map(pinned, data.sources))).model_copy(update=held_out)


def _carry_corrections(folder: Path, before: Data, after: Data) -> None:
    """Corrected links are found by their sentence's tokens. The old ones stay for other corpora."""
    old, new = before.tokenisers.language, after.tokenisers.language
    if Cutting.of(old.language) == Cutting.of(new.language) or not folder.exists():
        return
    with corrections_lock(folder):
        known = read_corrections(folder, "")
        for pairs in located_parts(Cache(), before).values() if known.links else ():
            for line in read_pairs(pairs, before.languages):
                was, bridge = line.split(before.tokenisers)
                if (words := new.words(line.sides[0])) == old.fold(was):
                    continue
                bridge = before.tokenisers.bridge.fold(bridge)
                if links := known.links_for(old.fold(was), bridge, []):
                    moved = moved_links(links, was, new.split(line.sides[0]))
                    correct_links(folder, bridge, words, swap_links(moved))
