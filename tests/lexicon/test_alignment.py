import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from corpus.sample.pairs import extended_pairs
from corpus.tokenise import tokeniser
from lexicon.alignment import Aligner, align
from lexicon.linked import linked_entries, marker_entries

SAMPLE = extended_pairs(400)
PAIRS = [(tokeniser("en").fold(pair.english), pair.japanese) for pair in SAMPLE]


def test_most_links_are_those_of_the_sample_and_a_seed_fixes_them():
    links = align(PAIRS)
    right = sum(
        len(set(found) & set(pair.links)) for found, pair in zip(links, SAMPLE, strict=True)
    )
    assert right > 0.6 * sum(map(len, links))
    assert right > 0.4 * sum(len(pair.links) for pair in SAMPLE)
    assert align(PAIRS) == links


@pytest.mark.parametrize("model", get_args(Aligner))
def test_every_model_finds_an_evident_dictionary(model):
    words = ["NULL", "goat", "hay", "barn", "milk"]
    pairs = [([a, b], [a.upper(), b.upper()]) for a in words for b in words if a != b] * 3
    assert align(pairs, model=model) == [[(0, 0), (1, 1)]] * len(pairs)


def test_the_intersection_lies_within_the_other_symmetrisations():
    ways = "intersection", "grow-diag-final-and", "union"
    found = [align(PAIRS[:60], symmetrisation=way) for way in ways]
    assert all(set(a) <= set(b) <= set(c) for a, b, c in zip(*found, strict=True))
    assert found[0] != found[1] != found[2]


def test_unusable_pairs_get_no_links_and_are_named():
    notes = []
    links = align([([], ["x"]), *PAIRS[:60], (["a"] * 201, ["x"])], progress=notes.append)
    assert (links[0], links[-1], links[1:-1]) == ([], [], align(PAIRS[:60]))
    assert "lines 1, 62" in notes[0].text


def test_thot_never_shares_a_process_with_torch(tmp_path):
    """Every path aligns through `align`, here from a script that loads torch and has no guard."""
    root = Path(__file__).parents[2]
    sources = [
        file for package in root.glob("*/__init__.py") for file in package.parent.rglob("*.py")
    ]
    users = [file for file in sources if re.search(r"(import|from) thot", file.read_text("utf-8"))]
    assert users == [root / "lexicon" / "alignment.py"]

    (tmp_path / "torch.py").write_text("import sys; print('torch', file=sys.stderr)")
    (tmp_path / "script.py").write_text(
        "import sys, torch; from lexicon.alignment import align\n"
        "print(align([(['a'], ['b'])] * 9, model='hmm')[0], 'thot' in sys.modules)"
    )
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[(0, 0)] False\n", "torch\n")


def test_counts_are_kept_by_translation_and_label():
    pairs = [(["i"], ["私", "たち", "は"]), (["i"], ["僕"]), (["i"], ["僕"])]
    links, labels = [[(0, 0), (0, 1)], [(0, 0)], [(0, 0)]], [["dobj"], ["nsubj"], ["nsubj"]]
    found = [
        (e.translation, e.weight, e.relation)
        for e in linked_entries(pairs, links, relations=labels)
    ]
    assert found == [("僕", 2, "nsubj"), ("私 たち", 1, "dobj")]


def test_a_stem_keeps_the_suffixes_that_no_other_word_claims():
    pair = ["in", "houses"], ["ev", "+ler", "+de"]
    found = {e.bridge: e.translation for e in linked_entries([pair], [[(0, 2), (1, 0)]])}
    assert found == {"in": "+de", "houses": "ev +ler"}


@pytest.mark.parametrize(
    ("translation", "links", "particle"),
    [
        ("ヤギ が 草 を 食べる", [(0, 0), (1, 4), (2, 2)], "を"),
        ("keçi ot +lar +ı yer", [(0, 0), (1, 4), (2, 1)], "+ı"),
        ("ziege gras frisst", [(0, 0), (1, 2), (2, 1)], ""),
    ],
)
def test_a_marker_gets_the_particle_that_stands_in_its_place(translation, links, particle):
    pair = ["goats", "eat", "grass"], translation.split()
    [entry] = marker_entries([pair] * 3, [links] * 3, [[0, 2, "_va2", 1]] * 3)
    assert (entry.bridge, entry.translation) == ("_va2", particle)


def test_a_marker_may_stand_before_its_phrase():
    pair, links = (["see", "mia"], ["veo", "a", "mia"]), [(0, 0), (1, 2)]
    [entry] = marker_entries([pair] * 3, [links] * 3, [["_obj", 1, 0]] * 3)
    assert entry.translation == "a"
