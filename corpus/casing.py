"""Giving folded words their capitals and their spelling back, as a language's own text has them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, pairwise

from corpus.apostrophes import APOSTROPHES
from corpus.capitals import Capitals, Sentence, learn_capitals, parts_of
from corpus.openings import Openings, learn_openings
from corpus.source_names import NAME, Source, SourceNames
from corpus.tokenise import Tokeniser

Text = Sequence[Sequence[str]]

_TYPED_VARIOUSLY = re.compile(rf"(.)(?=([\d{APOSTROPHES}]))")
_HEADLINE_WORDS = 4


@dataclass(frozen=True)
class Casing:
    """With nothing learned, it gives capitals to sentences and to the source's names."""

    openings: Openings = field(default_factory=Openings)
    capitals: Capitals | None = field(default_factory=Capitals)
    """None if the text has no capitals at all."""
    characters: dict[str, str] = field(default_factory=dict)
    """How the text types a digit or an apostrophe, alone or after a letter."""
    decomposed: bool = False
    """Its accents are typed as marks of their own."""
    lower_forms: dict[str, str] = field(default_factory=dict)
    capital_forms: dict[str, str] = field(default_factory=dict)
    """The words that are written in another way than all the above would give."""

    def restore(
        self, words: Sequence[str], reader: Tokeniser, source: Source | None = None
    ) -> list[str]:
        cut = list(map(parts_of, words))
        parts = list(chain.from_iterable(cut))
        forms = [self.lower_forms.get(part) or self._typed(part) for part in parts]
        if self.capitals:
            opening, names = self.openings.within(parts), SourceNames(source)
            for at in (at for at, part in enumerate(parts) if part.islower()):
                form = self._inside(self.capitals, parts, at, names, reader) or forms[at]
                forms[at] = _titled(form, reader) if at in opening and form.islower() else form
        ends = pairwise(accumulate(map(len, cut), initial=0))
        return ["".join(forms[start:end]) for start, end in ends]

    def _inside(
        self,
        capitals: Capitals,
        words: Sequence[str],
        at: int,
        names: SourceNames,
        reader: Tokeniser,
    ) -> str | None:
        """A word's form with capitals, if it would have any inside a sentence."""
        word = words[at]
        (had_capital, had_none), (theirs, weight) = capitals.count(word), names.evidence(word)
        is_new_name = weight >= NAME and not had_capital + had_none
        if not is_new_name and capitals.odds(words, at) + weight <= 0:
            return None
        form = self.lower_forms.get(word) or self._typed(word)
        if word in self.capital_forms or had_capital:
            return self.capital_forms.get(word) or _titled(form, reader)
        if theirs and not theirs.islower():
            return _cased_like(form, theirs, reader)
        return _upper(form, reader) if capitals.is_acronym(word) else _titled(form, reader)

    def _typed(self, word: str) -> str:
        own = self.characters
        if own:
            word = "".join(own.get(a + b) or own.get(b, b) for a, b in pairwise(f" {word}"))
        return unicodedata.normalize("NFD", word) if self.decomposed else word


def learn_casing(texts: Sequence[Text], reader: Tokeniser) -> Casing:
    """From texts as `reader` splits them."""
    texts = [[list(chain.from_iterable(map(parts_of, s))) for s in text if s] for text in texts]
    written = Counter(chain.from_iterable(chain.from_iterable(texts)))
    casing = _learn_typing(written, reader)
    sentences = _telling(texts) if reader.language.capitals else []
    if all(map(_is_lower, map("".join, sentences))):
        return replace(casing, capitals=None)
    folded = list(map(reader.fold, sentences))
    openings = learn_openings(zip(folded, sentences, strict=True))
    inside = []
    for words, forms in zip(folded, sentences, strict=True):
        shown = [form if word.islower() else None for word, form in zip(words, forms, strict=True)]
        for at in openings.within(words):
            shown[at] = None if _is_lower(forms[at][1:]) or forms[at].istitle() else forms[at]
        inside.append(Sentence(words, shown))
    named = Counter(form for each in inside for form in each.forms if form and not form.islower())
    capital_forms = {
        word: form
        for word, form in _commonest_forms(named, reader).items()
        if form != _titled(casing.lower_forms.get(word) or casing._typed(word), reader)
    }
    return replace(
        casing, openings=openings, capitals=learn_capitals(inside), capital_forms=capital_forms
    )


def _learn_typing(written: Counter[str], reader: Tokeniser) -> Casing:
    """All that folding takes from a word besides its case."""
    seen = Counter[tuple[str, str]]()
    for form, count in written.items():
        for before, char in _TYPED_VARIOUSLY.findall(f" {form}") if form != "‘" else ():
            [key] = reader.fold([before + char])
            seen[key, char] += count
            seen[key[-1], char] += count
    commonest = {key: char for (key, char), _ in reversed(seen.most_common())}
    characters = {
        key: char
        for key, char in commonest.items()
        if char != (commonest[key[-1]] if key[1:] else key)
    }
    text = " ".join(written)
    composed, decomposed = (len(unicodedata.normalize(form, text)) for form in ("NFC", "NFD"))
    casing = Casing(characters=characters, decomposed=2 * len(text) > composed + decomposed)
    lower = Counter({form: count for form, count in written.items() if _is_lower(form)})
    forms = _commonest_forms(lower, reader).items()
    return replace(casing, lower_forms={w: form for w, form in forms if form != casing._typed(w)})


def _telling(texts: Sequence[Text]) -> list[Sequence[str]]:
    """Without lower-cased lines and headlines, unless they are the rule."""
    sentences = list(chain.from_iterable(texts))
    if any(2 * sum(_is_lower("".join(s)) for s in text) < len(text) for text in texts):
        sentences = [s for s in sentences if not _is_lower_cased(s)]
    prose = [s for s in sentences if len(s) < _HEADLINE_WORDS or any(map(str.islower, s))]
    return prose if 2 * len(prose) > len(sentences) else sentences


def _is_lower_cased(sentence: Sequence[str]) -> bool:
    """One that opens with a number, or with a letter such as +, may simply need no capital."""
    first = next((word for word in sentence if any(map(str.isalnum, word))), "")
    return first[:1].islower() and _is_lower("".join(sentence))


def _commonest_forms(counts: Counter[str], reader: Tokeniser) -> dict[str, str]:
    forms = [form for form, _ in reversed(counts.most_common())]
    return dict(zip(reader.fold(forms), forms, strict=True))


def _is_lower(text: str) -> bool:
    return text == text.lower()


def _titled(form: str, reader: Tokeniser) -> str:
    """At its first letter that has a capital: 'ena becomes 'Ena, but 2nd stays."""
    starts = (at for at, c in enumerate(form) if c.isdigit() or c.islower() > (c in APOSTROPHES))
    at = next(starts, 0)
    return form[:at] + _dotted(form[at], reader).title() + form[at + 1 :]


def _upper(form: str, reader: Tokeniser) -> str:
    return _dotted(form, reader).upper()


def _cased_like(form: str, model: str, reader: Tokeniser) -> str:
    """With capitals on the same letters as `model`, which may have other accents."""
    upper = (char.isupper() for char in model if char.isalpha())
    return "".join(_upper(c, reader) if c.isalpha() and next(upper, False) else c for c in form)


def _dotted(text: str, reader: Tokeniser) -> str:
    return text.replace("i", "İ") if reader.language.dotless_i else text
