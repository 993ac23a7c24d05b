import gzip
import textwrap
import unicodedata

import pytest

from corpus.languages import LanguagePair, find_language
from experiment.text.sources import Pairs, read_pairs


def wrapped(text):
    wrap = textwrap.TextWrapper(
        30,
        break_long_words=False,
        break_on_hyphens=False,
        expand_tabs=False,
        replace_whitespace=False,
    )
    return "\n".join(wrap.fill(line) for line in text.split("\n"))


RESAVED = {
    "as it is": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "wrapped": lambda text: wrapped(text).encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    "NFD": lambda text: unicodedata.normalize("NFD", text).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture(params=RESAVED)
def resave(request):
    return RESAVED[request.param]


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def notes():
    return []


@pytest.fixture
def pairs(notes):
    def read(*files, language="es", bridge="en", **settings):
        given = {"source": files[0], "target": files[1]} if files[1:] else {"table": files[0]}
        languages = LanguagePair(find_language(language), find_language(bridge))
        lines = read_pairs(Pairs(**given, **settings), languages, lambda n: notes.append(n.text))
        assert len({line.number for line in lines}) == len(lines)
        return [tuple(unicodedata.normalize("NFC", s) for s in line.sides) for line in lines]

    return read
