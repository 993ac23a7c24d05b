"""Which of several entries for one word comes first: by layer, and then by weight."""

from collections.abc import Iterable, Sequence

from lexicon.entries import Entry, Origin

_RANK = {origin: rank for rank, origin in enumerate(Origin)}


def turned_entries(entries: Iterable[Entry]) -> dict[str, Entry]:
    """The best entry from the language into the bridge, for each translation."""
    return {word: best for word, (best, *_) in turned_layers(entries).items()}


def turned_layers(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    return winning_layers(Entry(entry.translation, entry.bridge, *entry[2:]) for entry in entries)


def layer_rank(choices: Sequence[Entry]) -> int:
    return _RANK[choices[0].origin]


def winning_layers(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    """For each bridge side, the translations of its best layer, summed over labels and ranked."""
    by_bridge: dict[str, list[Entry]] = {}
    for entry in entries:
        by_bridge.setdefault(entry.bridge, []).append(entry)
    return {bridge: ranked(rivals) for bridge, rivals in by_bridge.items()}


def ranked(rivals: list[Entry]) -> list[Entry]:
    if len(rivals) == 1:
        return rivals
    origin = min((entry.origin for entry in rivals), key=_RANK.__getitem__)
    merged: dict[str, Entry] = {}
    for entry in rivals:
        if entry.origin is origin:
            first = merged.get(entry.translation)
            weight = entry.weight + (first.weight if first else 0)
            merged[entry.translation] = Entry(*entry[:3], weight, "", (first or entry).source)
    # Most words are linked only once or twice, so a lower layer often has to break a tie.
    seconded = {entry.translation for entry in rivals if entry.origin is not origin}
    return sorted(merged.values(), key=lambda e: (-e.weight, e.translation not in seconded))
