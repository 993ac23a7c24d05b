"""Learning from the real pairs which words are names: those that the other side has too."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from corpus.ngrams import Sentences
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
_MOST_NAMES = 30_000
_NEARLY_ALWAYS = 0.65
_FEWEST_STEMS, _SUFFIXED = 3, 10  # one name in so many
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


def learn_names(pairs: Sequence[tuple[Sentence, Sentence]], target_text: Sentences) -> Names:
    counts = Counter(chain.from_iterable(source.words for source, _ in pairs))
    script = usual_script([word for _, target in pairs for word in target.words])
    uses = list(_uses(pairs))
    known = _known(uses, counts)
    inside = Counter(use.word for use in uses if use.place == INSIDE)
    found = [(use.word, use.translation[1]) for use in uses if use.translation]
    if usual_script(list(counts)) != script:
        found += _loans(pairs)
    across = [(a, b) for a, b in dict.fromkeys(found) if script_of(a) != script == script_of(b)]
    stems = {name for word, name in found if word != name and word.startswith(name)}
    names = Names(
        script=script,
        known=known,
        words={word: count for word, count in counts.items() if word not in known},
        capitalised=[word for word in inside if word not in known],
        takes_suffixes=_SUFFIXED * len(stems) > max(len(known), _SUFFIXED * _FEWEST_STEMS),
        target_names=_target_names(target_text),
        transliteration=learn_transliteration(across),
    )
    # A word that occurs once shows how a new one will look.
    new = [u for u in uses if counts[u.word] == 1 or (u.place == INSIDE and inside[u.word] == 1)]
    examples = [
        (names.clues(use.sentence, use.at, use.place, own_uses=1), bool(use.translation))
        for use in sample(new, _MOST_EXAMPLES)
    ]
    # The target's side of a pair has that pair's names, so that clue cannot be weighed here.
    examples = [([c for c in clues if "in the target" not in c], own) for clues, own in examples]
    return replace(names, weights=fit(examples, USUAL_WEIGHTS))


def _uses(pairs: Sequence[tuple[Sentence, Sentence]]) -> Iterator[_Use]:
    lower = Counter(form for _, target in pairs for form in target.forms if form.islower())
    with_capitals = sum(
        "".join(target.forms) != "".join(target.forms).lower() for _, target in pairs
    )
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
    """The words that nearly always have one translation that is a name, but for its suffixes."""
    translations, forms, known = defaultdict[str, Counter[str]](Counter), {}, {}
    for use in uses:
        if use.translation:
            translations[use.word][use.translation[0]] += 1
            forms[use.word] = use.sentence.forms[use.at]
    for word, own in translations.items():
        stems = [*own, *([forms[word]] if any(t.lower().startswith(word) for t in own) else [])]
        times = {
            s: sum(n for t, n in own.items() if t.lower().startswith(s.lower())) for s in stems
        }
        best = max(stems, key=lambda stem: (times[stem], -len(stem)))
        if times[best] >= _NEARLY_ALWAYS * counts[word]:
            known[word] = KnownName(forms[word], best, times[best], own[best])
    return dict(sorted(known.items(), key=lambda each: -each[1].times))


def _target_names(sentences: Sentences) -> list[str]:
    counts = Counter(form for each in sentences for form in each[1:])
    names = (f for f, n in counts.most_common() if f[0].isupper() and n > counts[f.lower()])
    return list(islice(names, _MOST_NAMES))


def _loans(pairs: Sequence[tuple[Sentence, Sentence]]) -> Iterator[tuple[str, str]]:
    for source, target in sample(pairs, _MOST_EXAMPLES // 3):
        for word in source.words:
            alike = counterparts(word, target.words, fewest_sounds=_LOAN_SOUNDS)
            yield from ((word, target.words[at]) for at in alike)
