"""Each reader of fieldworkers' files, at a usual size and at ten times that.

Usage: python benchmarks/readers.py [READER...]

The files are made of random words. Each is read in a process of its own, for its peak memory.
"""

import json
import multiprocessing
import resource
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from corpus.files import write_lines
from corpus.languages import LanguagePair, find_language
from corpus.scripture.references import BOOKS
from experiment.text.sources import Pairs, read_pairs
from lexicon.dictionaries import read_dictionary

LANGUAGES = LanguagePair(find_language("tr"), find_language("en"))
BIBLE, PAIRS, HEADWORDS, SENTENCES = 31_000, 30_000, 10_000, 5_000

RANDOM = Random(1)
SYLLABLES = [consonant + vowel for consonant in "ptkmnslrçş" for vowel in "aeiouü"]
WORDS = ["".join(RANDOM.choices(SYLLABLES, k=3)) for _ in range(30_000)]


def words(count):
    return RANDOM.choices(WORDS, k=count)


def text(count):
    return " ".join(words(count))


def references(count):
    for number in range(count):
        book, place = divmod(number, count // len(BOOKS) + 1)
        yield BOOKS[book], place // 30 + 1, place % 30 + 1


def usfm(count):
    for book, chapter, verse in references(count):
        if verse == 1:
            yield f"\\id {book}\n" * (chapter == 1) + f"\\c {chapter}\n\\s1 {text(4)}\n\\p"
        note = f"\\f + \\fr {chapter}:{verse} \\ft {text(8)}\\f*" * (verse % 5 == 0)
        yield f'\\v {verse} {text(12)} \\w {text(1)}|strong="G1"\\w*{note}\n\\q1 {text(12)}'


def verse_lines(count):
    return (f"{book} {chapter}:{verse} {text(25)}" for book, chapter, verse in references(count))


def json_lines(count):
    records = ({"translation": {"en": text(25), "tr": text(25)}} for _ in range(count))
    return (json.dumps(record, ensure_ascii=False) for record in records)


def lift(count):
    def form():
        return f'<form lang="tr"><text>{text(1)}</text></form>'

    yield '<lift version="0.13">'
    for _ in range(count):
        senses = (f'<sense><gloss lang="en"><text>{w}</text></gloss></sense>' for w in words(2))
        forms = f"<lexical-unit>{form()}</lexical-unit><variant>{form()}</variant>"
        yield f"<entry>{forms}{''.join(senses)}</entry>"
    yield "</lift>"


def toolbox_dictionary(count):
    record = "\\lx {}\n\\va {}\n\\ps n\n\\sn 1\n\\ge {}\n\\sn 2\n\\ge {}\n"
    return (record.format(*words(4)) for _ in range(count))


def toolbox_text(count):
    for _ in range(count):
        own = words(8)
        morphs = " ".join(f"{word[:4]}-{word[4:]}" for word in own)
        glosses = " ".join(f"{word}-PL" for word in words(8))
        yield f"\\t {' '.join(own)}\n\\m {morphs}\n\\g {glosses}\n\\l {text(10)}\n"


def flextext(count):
    def item(kind, language, content):
        return f'<item type="{kind}" lang="{language}">{content}</item>'

    def word(form):
        parts = (item("txt", "tr", m) + item("gls", "en", text(1)) for m in (form[:4], form[4:]))
        morphs = "".join(f"<morph>{part}</morph>" for part in parts)
        return f"<word>{item('txt', 'tr', form)}<morphemes>{morphs}</morphemes></word>"

    yield "<document><interlinear-text><paragraphs><paragraph><phrases>"
    for _ in range(count):
        own = "".join(map(word, words(8)))
        yield f"<phrase><words>{own}</words>{item('gls', 'en', text(10))}</phrase>"
    yield "</phrases></paragraph></paragraphs></interlinear-text></document>"


def two_files(path):
    return read_pairs(Pairs(source=path, target=path), LANGUAGES)


def one_file(path):
    return read_pairs(Pairs(table=path), LANGUAGES)


def dictionary(path):
    return read_dictionary(path, LANGUAGES)


READERS = {
    "usfm": (usfm, two_files, BIBLE),
    "verse-lines": (verse_lines, two_files, BIBLE),
    "json-lines": (json_lines, one_file, PAIRS),
    "lift": (lift, dictionary, HEADWORDS),
    "toolbox-dictionary": (toolbox_dictionary, dictionary, HEADWORDS),
    "toolbox-text": (toolbox_text, one_file, SENTENCES),
    "flextext": (flextext, one_file, SENTENCES),
}


def measure(read, path):
    start = time.process_time()
    found = len(read(path))
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # as Linux counts it
    return {"read": found, "seconds": round(seconds, 2), "peak MB": round(peak)}


def main():
    for name in sys.argv[1:] or READERS:
        make, read, usual = READERS[name]
        for count in usual, 10 * usual:
            with (
                TemporaryDirectory() as folder,
                multiprocessing.get_context("spawn").Pool(1) as pool,
            ):
                write_lines(path := Path(folder) / "input.txt", make(count))
                size = {"records": count, "file MB": round(path.stat().st_size / 1e6, 1)}
                figures = pool.apply(measure, (read, path))
            print(json.dumps({"reader": name, **size, **figures}), flush=True)


if __name__ == "__main__":
    main()
