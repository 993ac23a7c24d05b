"""Learning where the words of a language are cut, from its text and any cuts that are given."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO
from itertools import accumulate

from corpus.languages import Language
from corpus.links import Links
from corpus.ngrams import Pair
from lexicon.affixes import Affixes, affixes_of
from lexicon.morphology import Morphology

Cutter = Callable[[Counter[str]], dict[str, list[str]]]
"""From the counts of words to the pieces of each."""

_PIECES_PER_WORD = 0.4
_SHORTEST_STEM = 3  # letters, counting those inside a Korean syllable


def sentencepiece_cuts(counts: Counter[str]) -> dict[str, list[str]]:
    import sentencepiece

    model = BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=counts.elements(),
        model_writer=model,
        vocab_size=max(int(_PIECES_PER_WORD * len(counts)), len(set("".join(counts))) + 50),
        hard_vocab_limit=False,
        character_coverage=1,
        normalization_rule_name="identity",
        num_threads=1,  # more would make the result vary
        minloglevel=2,
    )
    cut = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).encode
    return {word: " ".join(cut(word, out_type=str)).replace("▁", "").split() for word in counts}


def learn_morphology(
    pairs: Sequence[Pair], language: Language, *, cutter: Cutter = sentencepiece_cuts
) -> Morphology:
    """Learn from folded (bridge, language) pairs. Numbers, and names on both sides, stay whole."""
    letters = language.letters.replace("’", "'")  # as words are folded
    clitic = "'" if "'" not in letters else None
    counts = Counter(word for _, words in pairs for word in words if word[0] != clitic)
    names = {word for bridge, words in pairs for word in set(bridge) & set(words)}
    as_letters = dict.fromkeys(map(ord, letters), "a")
    spelt = {word for word in counts if _is_spelt(word.translate(as_letters))} - names
    native = Counter({word: n for word, n in counts.items() if word in spelt})
    affixes = affixes_of(language)
    pieces = cutter(native) if native else {}
    uses = Counter(piece for word in pieces.values() for piece in word[1:])
    productive = {piece for piece, n in uses.items() if n >= max(4, len(native) // 1000)}
    cuts = {word: _morphs(pieces.get(word, [word]), productive, affixes) for word in counts}
    return Morphology(language, cuts)


def with_given_cuts(
    given: Mapping[str, Sequence[str]], words: Iterable[str], learned: Morphology
) -> Morphology:
    """A linguist's cuts, and the other `words` cut likewise or, where that fails, as `learned`."""
    language, is_given = learned.language, not learned.cuts
    alike = Morphology(language, given, is_given=is_given)
    stems = {alike.stem(word) for word in given}
    others = ((word, alike.cut(word)) for word in dict.fromkeys(words) if word not in given)
    cuts = {w: cut if cut[1:] or w in stems else learned.cuts.get(w, cut) for w, cut in others}
    return Morphology(language, {**cuts, **given}, is_given=is_given)


def _is_spelt(word: str) -> bool:
    return word[0].isalpha() and not any(char.isdigit() or char in "-.'▁" for char in word)


def _morphs(pieces: Sequence[str], productive: set[str], affixes: Affixes) -> list[str]:
    """Only endings that many words share are suffixes. The rest goes back into the stem."""
    end = len(pieces)
    while (
        end > 1
        and pieces[end - 1] in productive
        and affixes.is_suffix(affixes.mark + pieces[end - 1])
        and len(unicodedata.normalize("NFD", "".join(pieces[: end - 1]))) >= _SHORTEST_STEM
    ):
        end -= 1
    return ["".join(pieces[:end]), *(affixes.mark + piece for piece in pieces[end:])]


def links_to_words(morph_links: Links, morphs_per_word: Sequence[int]) -> Links:
    """Both kinds of links have the language first."""
    word_of = [word for word, count in enumerate(morphs_per_word) for _ in range(count)]
    return sorted({(word_of[m], i) for m, i in morph_links})


def links_to_morphs(
    word_links: Links, morph_links: Links, words: Sequence[str], morphology: Morphology
) -> Links:
    """Turn a person's links to words into links to morphs.

    The aligner's `morph_links` say which morph of the word is meant. Failing that, it is the stem.
    """
    starts = [0, *accumulate(morphology.morphs_per_word(words))]
    links = {
        (i, m)
        for i, j in word_links
        for k, m in morph_links
        if k == i and starts[j] <= m < starts[j + 1]
    }
    placed, taken = {i for i, _ in links}, {m for _, m in links}
    prefixes = [sum(map(morphology.affixes.is_prefix, morphology.cut(word))) for word in words]
    stems = {(i, starts[j] + prefixes[j]) for i, j in word_links if i not in placed}
    return sorted(links | {(i, m) for i, m in stems if m not in taken})
