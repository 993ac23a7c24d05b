import pytest

from corpus.errors import InputError
from corpus.progress import Note
from corpus.text import read_lines
from experiment.config import load_experiment
from experiment.needs import needs, obstacles
from experiment.settings import read_settings, write_settings
from experiment.text.data import Data, mixed, prepared
from experiment.text.mixture import PairSource, Portion
from experiment.text.sources import Pairs
from runtime.cache import Cache
from workbench.corpora.inspection import health_of

CORPUS = """
source_language = "tr"
dev = { table = "dev.tsv" }
test = { table = "dev.tsv" }

[[train]]
table = "talk.tsv"

[[train]]
table = "verses.tsv"
drop = ["brackets", "repeats"]
max_tokens = 9
max_share = 0.5
"""
TABLES = {
    "talk.tsv": [f"Mia has {n} goats.\tMia'nın {n} keçisi var." for n in range(21)],
    "dev.tsv": ["MIA HAS 20 GOATS\tYirmi keçi."],
    "verses.tsv": [
        *(f"The {n} (holy) lambs came.\t{n} kuzu (yani) geldi." for n in range(30)),
        *(f"And the {n} (holy) lambs came to it for hay.\tVe {n} geldi." for n in range(30)),
    ],
}


@pytest.fixture
def load(tmp_path):
    for name, rows in TABLES.items():
        (tmp_path / name).write_text("\n".join(["English\tTurkish", *rows]), "utf-8")

    def load(text=CORPUS):
        (tmp_path / "corpus.toml").write_text(text)
        return read_settings(tmp_path / "corpus.toml", Data)

    return load


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


def test_sources_are_cleaned_limited_and_shuffled_together(load, tmp_path):
    notes = []
    cache = Cache(tmp_path / "cache", lambda e: isinstance(e, Note) and notes.append(e.text))
    text = prepared(cache, load())
    assert mixed(cache, load()).portions() == [
        Portion(21, 20, 20, 100),
        Portion(60, 30, 20, 100),
    ]
    assert "talk.tsv: left out 1 where it is also in the dev or test set (line 22)." in notes
    assert any("30 where a side has more than 9 tokens (lines 32, 33" in note for note in notes)
    assert "verses.tsv: took 20 of 60 pairs, 50% of the English tokens." in notes
    pairs = list(
        zip(
            read_lines(text.train.language.folded),
            read_lines(text.train.bridge.folded),
            strict=True,
        )
    )
    right = {(f"mia 'nın {n} keçisi var .", f"mia has {n} goats .") for n in range(20)}
    right |= {(f"{n} kuzu geldi .", f"the {n} lambs came .") for n in range(30)}
    assert len(set(pairs) & right) == len(pairs) == 40
    assert {english[:3] for _, english in pairs[:10]} == {"mia", "the"}


def test_one_table_takes_the_options_too_and_keeps_its_order(load, cache):
    train = 'train = { table = "verses.tsv", drop = "brackets", max_pairs = 8, max_tokens = 9 }'
    data = load(CORPUS[: CORPUS.index("[[")] + train)
    numbers = [
        int(line.split()[0]) for line in read_lines(prepared(cache, data).train.language.folded)
    ]
    assert (len(numbers), numbers) == (8, sorted(numbers))


def test_raw_pairs_can_join_a_tokenised_corpus(load, cache):
    data = load("tokenized = true" + CORPUS.replace('"talk.tsv"', '"talk.tsv"\ntokenize = true'))
    lines = set(read_lines(prepared(cache, data).train.bridge.folded))
    assert {line[-7:] for line in lines} == {"goats .", "s came.", "or hay."}


def test_each_source_has_its_own_health_report(load, cache):
    talk, verses = health_of(cache, load())
    assert [(finding.kind, finding.lines) for finding in talk.findings] == [("leaks", [22])]
    assert len(verses.sides[0].lengths) == 60


def test_a_mixture_survives_saving_swapping_and_going_back_to_one_source(load, tmp_path):
    data = load()
    write_settings(tmp_path / "saved.toml", data, root=tmp_path)
    assert read_settings(tmp_path / "saved.toml", Data) == data == data.swapped().swapped()
    assert data.with_sources(data.sources[:1]).train == Pairs(table=tmp_path / "talk.tsv")
    assert data.with_sources([PairSource(table="a", max_pairs=5)]).sources[0].max_pairs == 5


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("max_share =", "max_shares =", 13, "Did you mean 'max_share'"),
        ("0.5", "30", 13, "less than or equal to 1"),
        ('"repeats"', '"repeat"', 11, "'repeats'"),
        ('table = "verses.tsv"', "table = 7", 10, "table is 7"),
        ('"talk.tsv"', '"talk.tsv"\nmax_share = 0.4', 6, "add up to 1"),
    ],
)
def test_a_mistake_in_a_source_is_named_by_its_line(load, old, new, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load(CORPUS.replace(old, new))
    assert caught.value.line == line


def test_a_source_of_which_nothing_is_left_is_named(load, cache):
    with pytest.raises(InputError, match=r"verses\.tsv: there is no usable pair"):
        prepared(cache, load(CORPUS.replace("= 9", "= 2")))


def test_needs_tell_what_is_here_what_downloads_and_what_must_be_brought(
    load, tmp_path, monkeypatch
):
    monkeypatch.setenv("REORDERLAB_DATA", str(tmp_path))
    monkeypatch.setattr("corpus.datasets.cache_folder", lambda: tmp_path)
    (tmp_path / "tanzil").mkdir()
    (tmp_path / "tanzil" / "quran.en").touch()
    found = needs(load_experiment("uyghur"))
    states = {need.name: need.state for need in found}
    assert (states["tanzil/quran.en"], states["flores/dev.ug"]) == ("here", "download")
    assert all(need.credit for need in found)
    [advice] = obstacles(found)
    assert "tanzil/quran.ug, kyoto/train.en, mono/udt.ug. Put them in" in advice
    (tmp_path / "talk.tsv").unlink()
    assert obstacles(needs(load())) == [f"{tmp_path / 'talk.tsv'} is not there. Check the path."]
    assert obstacles(needs(load_experiment("demo"))) == []
