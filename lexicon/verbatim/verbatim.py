"""Carrying numbers and names through any model.

A model writes 7 for 47, because it has seen 47 too seldom. So it reads a stand-in, a number or name
that the pairs have often, and the real one then takes the stand-in's place in the translation.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from corpus.errors import InputError
from corpus.languages import Language
from corpus.ngrams import Pair, Sentences
from corpus.tokenise import Tokeniser
from lexicon.lexicon import Lexicon
from lexicon.verbatim.counterparts import script_of
from lexicon.verbatim.learning_names import learn_names
from lexicon.verbatim.names import KnownName, Names, Sentence
from lexicon.verbatim.numbers import Numbers, learn_numbers, numbers_in
from lexicon.verbatim.repair import Draft, Kept

VERBATIM_FILE = "verbatim.json"
_MOST_STAND_INS = 12


@dataclass(frozen=True)
class Verbatim:
    source: Tokeniser
    target: Tokeniser
    numbers: Numbers
    names: Names
    lookalikes: list[str]
    """Ordinary words of the target that begin as a name does."""

    @classmethod
    def unlearned(cls, source: Language, target: Language) -> "Verbatim":
        """For a model that has stored none. It keeps the numbers that few languages spell out."""
        numbers = Numbers(idiomatic=list(map(str, range(13))))
        return cls(Tokeniser(source), Tokeniser(target), numbers, Names(), [])

    @classmethod
    def load(cls, path: Path) -> "Verbatim":
        try:
            return TypeAdapter(cls).validate_json(path.read_bytes())
        except ValidationError:
            raise InputError("this is damaged. Train again.", path) from None

    def save(self, path: Path) -> None:
        path.write_bytes(TypeAdapter(Verbatim).dump_json(self) + b"\n")

    def find(self, forms: Sequence[str], lexicon: Lexicon | None = None) -> list[Kept]:
        """In a sentence's cased tokens. The `lexicon` decides only how names are translated."""
        sentence = Sentence(forms, self.source.fold(forms))
        found = sorted([*self._numbers_in(sentence), *self._names_in(sentence, lexicon)])
        taken = {*sentence.words, *(each.text for each in numbers_in(sentence.words))}
        chosen: dict[str, tuple[str, str]] = {}
        for at, kept in enumerate(found):
            text = " ".join(sentence.words[kept.start : kept.end])
            if text not in chosen:
                free = (
                    pair for pair in self._stand_ins(kept, text) if pair[0].lower() not in taken
                )
                chosen[text] = next(free, ("", ""))
                taken.add(chosen[text][0].lower())
            found[at] = kept._replace(
                stand_in=chosen[text][0], stand_in_translation=chosen[text][1]
            )
        return found

    def with_stand_ins(self, forms: Sequence[str], found: Sequence[Kept]) -> list[str]:
        tokens, numbers = list(forms), {n.start: n for n in numbers_in(self.source.fold(forms))}
        for kept in reversed([each for each in found if each.stand_in]):
            text = numbers[kept.start].written(kept.stand_in) if kept.is_number else kept.stand_in
            tokens[kept.start : kept.end] = text.split()
        return tokens

    def reference_with_stand_ins(self, forms: Sequence[str], found: Sequence[Kept]) -> list[str]:
        """What a model should write when it reads the stand-ins, so that it can be tuned."""
        draft = Draft(words := self.target.fold(forms), self._lookalikes)
        for kept in (each for each in found if each.stand_in):
            first, *others = [kept.folded] if kept.is_number else kept.folded.split()
            if draft.replace(kept, first, kept.stand_in_translation):
                for other in others:
                    draft.replace(kept, other, "")
        slots = zip(forms, words, draft.slots, strict=False)
        return " ".join(form if word == slot else slot for form, word, slot in slots).split()

    def restore(
        self, words: Sequence[str], forms: Sequence[str], lexicon: Lexicon | None = None
    ) -> list[str]:
        """What each of the `words` that a model wrote for `forms` becomes: none, one or more."""
        found, source = self.find(forms, lexicon), self.source.fold(forms)
        draft = Draft([self._in_own_script(word, source) for word in words], self._lookalikes)
        missing = list({each.folded: each for each in reversed(found)}.values())[::-1]
        missing = [
            kept
            for kept in missing
            if not (kept.stand_in and draft.replace(kept, kept.stand_in_translation, kept.folded))
        ]
        for kept in [each for each in missing if not draft.has(each)]:
            kind = self._number_words if kept.is_number else self._target_names
            if not draft.replace_stray(kept, kind, kept.start / len(forms)):
                draft.insert(kept, source, lexicon.to_bridge if lexicon else lambda _: None)
        return draft.slots

    def new_names(self, forms: Sequence[str], lexicon: Lexicon | None = None) -> list[str]:
        """The words of a sentence's names that the pairs lack, as the target is to write them."""
        found = self._names_in(Sentence(forms, self.source.fold(forms)), lexicon)
        words = [word for each in found for word in self.target.split(each.translation)]
        return [word for word in words if word.lower() not in self._target_names]

    def _numbers_in(self, sentence: Sentence) -> Iterator[Kept]:
        for each in numbers_in(sentence.words):
            if each.text not in self.numbers.idiomatic:
                words = self.numbers.spelled.get(each.text, ())
                yield Kept(each.start, each.end, True, each.text, each.text, words)

    def _names_in(self, sentence: Sentence, lexicon: Lexicon | None) -> Iterator[Kept]:
        """New names that stand together are one, as a given name and a family name are."""

        def translation(at: int) -> str:
            listed = lexicon and lexicon.listed(sentence.words[at])
            own = self.names.translation(sentence.forms[at], sentence.words[at])
            return listed.title() if listed and listed != own.lower() else own

        def group(numbered: tuple[int, int]) -> float:
            order, at = numbered
            return at + 0.5 if self.names.is_well_known(sentence.words[at]) else at - order

        for _, run in groupby(enumerate(self.names.within(sentence)), group):
            places = [at for _, at in run]
            text = " ".join(map(translation, places))
            yield Kept(places[0], places[-1] + 1, False, text, " ".join(self.target.words(text)))

    def _stand_ins(self, kept: Kept, text: str) -> Iterable[tuple[str, str]]:
        if not kept.is_number:
            return () if self.names.is_well_known(text) else self._stand_in_names
        number = next(numbers_in(text.split())).text
        alike = () if self.numbers.is_known(number) else self.numbers.stand_ins(number)
        return ((each, each) for each in alike)

    def _in_own_script(self, word: str, source: Sequence[str]) -> str:
        """A word that the model copied for want of a translation."""
        is_copied = word in source and word.isalpha() and script_of(word) != self.names.script
        return (is_copied and self.names.transliteration.apply(word)) or word

    @cached_property
    def _stand_in_names(self) -> list[tuple[str, str]]:
        """The best have no suffix on either side, which the real name would inherit."""

        def flaws(name: KnownName) -> tuple[bool, bool, int]:
            has_suffix = name.form.startswith(name.translation, 0, -1) or 2 * name.bare < name.times
            return has_suffix, name.form.isupper(), -name.bare

        known = (name for word, name in self.names.known.items() if self.names.is_well_known(word))
        by_translation: dict[str, str] = {}
        for name in sorted(known, key=flaws):
            by_translation.setdefault(self.target.fold([name.translation])[0], name.form)
        return [(form, word) for word, form in by_translation.items()][:_MOST_STAND_INS]

    @cached_property
    def _target_names(self) -> set[str]:
        return set(self.target.fold(name.translation for name in self.names.known.values()))

    @cached_property
    def _number_words(self) -> set[str]:
        return {word for words in self.numbers.spelled.values() for word in words}

    @cached_property
    def _lookalikes(self) -> set[str]:
        return set(self.lookalikes)


def learn_verbatim(
    pairs: Iterable[Pair], source: Tokeniser, target: Tokeniser, monolingual: Sentences = ()
) -> Verbatim:
    """From cased tokens. `monolingual` text of the target shows how it spells names."""
    both = [(Sentence(a, source.fold(a)), Sentence(b, target.fold(b))) for a, b in pairs]
    numbers = learn_numbers([(a.words, b.words) for a, b in both])
    names = learn_names(both, [*(b.forms for _, b in both), *monolingual])
    unnamed = (b for a, b in both if not any(word in names.known for word in a.words))
    starts = tuple({word[:3] for word in target.fold(n.translation for n in names.known.values())})
    lookalikes = sorted(w for w in {w for b in unnamed for w in b.words} if w.startswith(starts))
    return Verbatim(source, target, numbers, names, lookalikes)
