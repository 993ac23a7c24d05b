"""How much of a text survives splitting and joining, and folding and recasing.

Usage: REORDERLAB_DATA=FOLDER python benchmarks/spelling.py

The folder holds americas/, glossed/, flores/ and formats/mafand-en-yor.json.
"""

import json
import os
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import regex
import sacrebleu

from app.console import print_table
from corpus.contractions import as_bridge
from corpus.conventions import learn_conventions
from corpus.languages import find_language
from corpus.proposal import proposed_spelling
from corpus.text import read_lines
from corpus.tokenise import Tokeniser, tokeniser

DATA = Path(os.environ["REORDERLAB_DATA"])
AMERICAS = ("bzd", "cni", "hch", "shp")
FOLDS = 5
SPACES = regex.compile(r"[\s\u200b]+")


def lines(name):
    return list(read_lines(DATA / name))


def yoruba(side):
    return [json.loads(line)["translation"][side] for line in lines("formats/mafand-en-yor.json")]


def texts():
    for path in sorted((DATA / "americas").rglob("*.*")):
        if path.suffix[1:] in ("es", *AMERICAS):
            yield path.relative_to(DATA), path.suffix[1:], lines(path)
    for path in sorted((DATA / "glossed").glob("*.txt")):
        code = path.name[:3]
        for marker, language in ("\\t ", code), ("\\l ", {"ddo": "en", "usp": "es"}[code]):
            tier = [line[3:] for line in lines(path) if line.startswith(marker)]
            yield f"{path.relative_to(DATA)} {marker}", language, tier
    for path in sorted((DATA / "flores").glob("devtest.*")):
        yield path.relative_to(DATA), path.suffix[1:], lines(path)
    yield "Yoruba", "yor", yoruba("yor")


def reader_for(code, text):
    return Tokeniser(as_bridge(proposed_spelling(find_language(code), text)))


def squeezed(line):
    return SPACES.sub(" ", line).strip()


def gaps(line):
    """Each pair of neighbours, with whether a space is between them.

    Letters count as `a`, digits as `0`, a row of hyphens or dots as one, and a straight quotation
    mark as odd or even.
    """
    kinds, quotes = [], Counter()
    for space, char in regex.findall(r"( ?)([\p{L}\p{M}]+|\d+|-+|\.+|\S)", squeezed(line)):
        quotes[char] += 1
        kind = "0" if char.isdigit() else "a" if regex.match(r"[\p{L}\p{M}]", char) else char
        kinds.append((kind + str(quotes[char] % 2) * (char == '"'), space))
    return [((a, b), space) for (a, _), (b, space) in pairwise(kinds)]


def support(line, joined, habits):
    """How often the text has our spacing, against this line's, where it least supports us.

    It is 0 if anything differs but spaces beside marks.
    """
    own, ours = gaps(line), gaps(joined)
    if SPACES.sub("", line) != SPACES.sub("", joined) or len(own) != len(ours):
        return 0
    return min(
        0 if set(pair) <= {"a", "0"} else habits[pair][space] / habits[pair][theirs]
        for (pair, theirs), (_, space) in zip(own, ours, strict=True)
        if space != theirs
    )


def round_trip(name, code, text):
    text = [line for line in text if line.strip()]
    reader = reader_for(code, text)
    join = learn_conventions(reader, text).joined
    pairs = ((line, join(reader.split(line))) for line in text)
    changed = [(line, joined) for line, joined in pairs if squeezed(line) != squeezed(joined)]
    habits = defaultdict(Counter)
    for (pair, space), count in Counter(gap for line in text for gap in gaps(line)).items():
        habits[pair][space] = count
    found = [support(*each, habits) for each in changed]
    wrong = len(found), sum(each < 1 for each in found), found.count(0)
    lost = sum(SPACES.sub("", line) != SPACES.sub("", joined) for line, joined in changed)
    shares = (f"{100 - 100 * each / len(text):.1f}" for each in wrong)
    return [name, len(text), reader.language.letters, *shares, lost]


def recased(code, training, text, sources):
    """Folded and joined in the usual way; recased; and recased with the source's names."""
    reader = reader_for(code, training[0])
    conventions, folded = learn_conventions(reader, *training), list(map(reader.words, text))
    given = sources or [None] * len(text)
    return [
        (reader.join(words), conventions.text(words), conventions.text(words, source))
        for words, source in zip(folded, given, strict=True)
    ]


def crossed(code, text, sources=()):
    """Each fifth in turn, a stretch of whole stories, by what the other four teach."""
    size = len(text) // FOLDS + 1
    for start in range(0, len(text), size):
        own = slice(start, start + size)
        yield from recased(code, [text[:start] + text[start + size :]], text[own], sources[own])


def recasing():
    english = [(line, tokeniser("en")) for line in yoruba("en")]
    yield "Yoruba news, by fifths", crossed("yor", yoruba("yor"), english), yoruba("yor")
    news = lines("americas/news.es")
    last = news[-2000:]
    yield "Spanish news, last 2,000 lines", recased("es", [news[:-2000]], last, ()), last
    for code in AMERICAS:
        reader = reader_for(code, lines(f"americas/{code}/train.{code}"))
        sources = [(line, reader) for line in lines(f"americas/{code}/dev.{code}")]
        train, dev = (lines(f"americas/{code}/{part}.es") for part in ("train", "dev"))
        yield f"Spanish dev of {code}, from train", recased("es", [train], dev, sources), dev
        yield (
            "  and from a quarter of the news",
            recased("es", [train, news[::4]], dev, sources),
            dev,
        )


def chrf(outputs, text):
    scores = (sacrebleu.corpus_chrf(o, [text], word_order=2) for o in zip(*outputs, strict=True))
    return [f"{each.score:.1f}" for each in scores]


def main():
    rows = [[name, *chrf(outputs, text)] for name, outputs, text in recasing()]
    print_table(["chrF++", "Folded", "Recased", "With the source"], rows)
    header = ["Text", "Lines", "Letters", "Unchanged %", "or as usual", "or as elsewhere", "Losses"]
    print_table(header, [round_trip(*each) for each in texts()])


if __name__ == "__main__":
    main()
