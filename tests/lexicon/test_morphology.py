from itertools import product

import pytest

from corpus.languages import find_language
from corpus.token import Token
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon
from lexicon.morphology import Morphology
from lexicon.segmentation import learn_morphology, links_to_morphs


def morphology(language, words):
    cuts = {word.replace("+", ""): word.replace("+", " +").split() for word in words.split()}
    return Morphology(find_language(language), cuts)


TURKISH = morphology(
    "tr",
    "ev+de el+de bel+de okul+da dere+de oda+da kır+da yol+da "
    "at+ta sepet+te kitap+ta saat+te ev+ler+de at+lar "
    "ev+i sepet+i at+ı oda+yı dere+yi okul+u yol+u",
)
ENTRIES = [
    Entry("in", "+de", Origin.LINKS),
    Entry("_va2", "+i", Origin.LINKS),
    Entry("i", "+im", Origin.LINKS, 5),
    Entry("i", "ben", Origin.LINKS, 1),
    Entry("houses", "ev +ler", Origin.LINKS),
    Entry("it", "at +i", Origin.LINKS),
    Entry("eat", "yemek", Origin.DICTIONARY),
    Entry("food", "yemek", Origin.DICTIONARY),
    Entry("barn", "ahır", Origin.DICTIONARY),
]


@pytest.mark.parametrize(
    ("stem", "suffix", "form"),
    [
        ("tel", "+da", "+de"),
        ("dal", "+de", "+da"),
        ("kat", "+de", "+ta"),
        ("et", "+da", "+te"),
        ("masa", "+i", "+yı"),
        ("kol", "+i", "+u"),
        ("saat", "+da", "+te"),  # against harmony, as the corpus has it
    ],
)
def test_a_suffix_takes_the_form_that_its_stem_calls_for(stem, suffix, form):
    assert TURKISH.form_after(stem, suffix) == form


def test_uyghur_and_korean_suffixes_vary_too():
    uyghur = morphology("ug", "ئۆي+دە كۆل+دە يول+دا تاغ+دا ئات+تا")
    assert [uyghur.form_after(stem, "+دا") for stem in ("چۆل", "قول")] == ["+دە", "+دا"]
    korean = morphology("ko", "물+을 책+을 소+를 개+를")
    assert [korean.form_after(stem, "+을") for stem in ("풀", "염소")] == ["+을", "+를"]


@pytest.mark.parametrize(
    ("english", "pseudo"),
    [
        ("barn/NN in/IN", "ahırda"),
        ("houses/NNS in/IN", "evlerde"),
        ("Mert/NNP in/IN 1991/CD in/IN", "mert 'te 1991 'de"),
        ("in/IN barn/NN I/PRP", "ahır ben"),
        ("it/PRP _va2/", "atı"),
        ("food/NN eat/VB", "yemek ye"),
    ],
)
def test_pseudo_source_has_whole_words(tmp_path, english, pseudo):
    Lexicon(ENTRIES, TURKISH).save(tmp_path)
    tokens = [Token(word, tag=tag) for word, tag in (item.split("/") for item in english.split())]
    assert " ".join(Lexicon.load(tmp_path).translate(tokens)) == pseudo


def test_an_unseen_word_is_looked_up_by_its_stem():
    lexicon = Lexicon([Entry("school", "okul", Origin.LINKS)], TURKISH)
    assert lexicon.to_bridge("okullarda") == "school"


def test_suffixes_are_learned_and_names_and_numbers_stay_whole():
    stems = ["".join(letters) for letters in product("bkmst", "a", "lrnz")]
    pairs = [(["x"], [stem + ending]) for stem in stems for ending in ("", "dan", "lar", "ım")]
    pairs.append((["kaldan", "2019"], ["kaldan", "'dan", "2019"]))
    learned = learn_morphology(pairs, find_language("tr"))
    cut = [learned.segment([word]) for word in ("mardan", "sanlar")]
    assert [morphs[0] for morphs in cut] == ["mar", "san"]
    assert ["".join(morphs).replace("+", "") for morphs in cut] == ["mardan", "sanlar"]
    assert learned.segment(["kaldan", "2019"]) == ["kaldan", "2019"]
    assert TURKISH.segment(["'te"]) == TURKISH.segment(["evde"])[1:]


@pytest.mark.parametrize("word", ["a", "7"])
def test_a_tiny_corpus_is_left_uncut(word):
    assert learn_morphology([(["x"], [word])], find_language("tr")).segment([word]) == [word]


def test_a_persons_word_links_overrule_the_aligners_morph_links():
    # "in the house sleeps" and "ev +de uyu +r", where the aligner has "sleeps" wrong
    words = ["evde", "uyur"], morphology("tr", "ev+de uyu+r")
    found = links_to_morphs([(0, 0), (2, 0), (3, 1)], [(0, 1), (2, 0), (3, 1)], *words)
    assert found == [(0, 1), (2, 0), (3, 2)]
