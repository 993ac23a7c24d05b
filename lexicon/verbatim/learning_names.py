"""Learning from the real pairs which words are names: those that the other side has too."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from corpus.regression import fit
from corpus.scripts import sample
from lexicon.verbatim.counterparts import counterparts, script_of
from lexicon.verbatim.names import (
    CASELESS,
    INSIDE,
    USUAL_WEIGHTS,
    KnownName,
    Names,
    Sentence,
    possible_names,
    usual_script,
)
from lexicon.verbatim.transliteration import learn_transliteration

_MOST_EXAMPLES = 10_000
_FEWEST_STEMS = 3
_LOAN_SOUNDS = 3  # without a capital to go by, fewer consonants agree too often by chance


class _Use(NamedTuple):
    """A word that may be a name, and the target's form of it if it is one."""

    sentence: Sentence
    at: int
    place: str
    translation: tuple[str, str] | None

    @property
    def word(self) -> str:
        return self.sentence.words[self.at]


def learn_names(pairs: Sequence[tuple[Sentence, Sentence]]) -> Names:
    counts = Counter(chain.from_iterable(source.words for source, _ in pairs))
    script = usual_script([word for _, target in pairs for word in target.words])
    uses = list(_uses(pairs))
    known = _known(uses, counts)
    inside = Counter(use.word for use in uses if use.place == INSIDE)
    found = [(use.word, use.translation[1]) for use in uses if use.translation]
    if usual_script(list(counts)) != script:
        found += _loans(pairs)
    across = [(a, b) for a, b in dict.fromkeys(found) if script_of(a) != script == script_of(b)]
    names = Names(
        script=script,
        known=known,
        words={word: count for word, count in counts.items() if word not in known},
        capitalised=[word for word in inside if word not in known],
        suffixes=_suffixes({name.lower(): word for word, name in found}, known),
        transliteration=learn_transliteration(across),
    )
    # A word that occurs once shows how a new one will look.
    new = [u for u in uses if counts[u.word] == 1 or (u.place == INSIDE and inside[u.word] == 1)]
    examples = [
        (names.clues(use.sentence, use.at, use.place, own_uses=1), bool(use.translation))
        for use in sample(new, _MOST_EXAMPLES)
    ]
    return replace(names, weights=fit(examples, USUAL_WEIGHTS))


def _uses(pairs: Sequence[tuple[Sentence, Sentence]]) -> Iterator[_Use]:
    lower = Counter(form for _, target in pairs for form in target.forms if form.islower())
    with_capitals = sum("".join(target.forms) != "".join(target.forms).lower() for _, target in pairs)
    is_cased = 2 * with_capitals > len(pairs)
    for source, target in pairs:
        theirs = [
            (form, word)
            for at, (form, word) in enumerate(zip(*target, strict=True))
            if form[0].isalpha() and not (is_cased and (form.islower() or (not at and lower[word])))
        ]
        words = [word for _, word in theirs]
        for at, place in possible_names(source):
            if is_cased or place != CASELESS:
                found = [theirs[n] for n in counterparts(source.words[at], words)]
                best = min(found, key=lambda each: each[1] != source.words[at], default=None)
                yield _Use(source, at, place, best)


def _known(uses: Sequence[_Use], counts: Counter[str]) -> dict[str, KnownName]:
    """The words that are names in most of their uses. The shortest translation has no suffix."""
    translations, forms = defaultdict[str, Counter[str]](Counter), {}
    for use in uses:
        if use.translation:
            translations[use.word][use.translation[0]] += 1
            forms[use.word] = use.sentence.forms[use.at]
    known = {
        word: KnownName(forms[word], max(own, key=lambda t: (own[t], -len(t))), own.total())
        for word, own in translations.items()
        if 2 * own.total() > counts[word]
    }
    return dict(sorted(known.items(), key=lambda each: -each[1].times))


def _loans(pairs: Sequence[tuple[Sentence, Sentence]]) -> Iterator[tuple[str, str]]:
    for source, target in sample(pairs, _MOST_EXAMPLES // 3):
        for word in source.words:
            alike = counterparts(word, target.words, fewest_sounds=_LOAN_SOUNDS)
            yield from ((word, target.words[at]) for at in alike)


def _suffixes(found: dict[str, str], known: dict[str, KnownName]) -> list[str]:
    """Endings that several names lose in translation, and few keep. The longest come first."""
    lost = Counter(word[len(name) :] for name, word in found.items() if word.startswith(name))
    whole = [word for word, name in known.items() if name.translation.lower() == word]
    suffixes = (
        ending
        for ending, count in lost.items()
        if ending and count >= max(_FEWEST_STEMS, 2 * sum(w.endswith(ending) for w in whole))
    )
    return sorted(suffixes, key=len, reverse=True)
