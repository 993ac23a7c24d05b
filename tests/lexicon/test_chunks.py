from collections import Counter
from random import Random

from corpus.token import INSERTED, Token
from lexicon.chunks import Chunks, ReorderedPair
from lexicon.entries import Entry, Origin
from lexicon.lexicon import Lexicon


def sentence(subject, thing, verb="sees"):
    return [
        Token(subject, subject, "NN", "nsubj"),
        Token("the", "the", "DT", "det"),
        Token(thing, thing, "NN", "dobj"),
        Token(verb, "see", "VBZ", "root"),
    ]


LINKS = [(0, 0), (2, 2), (3, 4)]
PAIRS = [
    ReorderedPair(sentence("dog", "cat"), ["犬", "が", "猫", "を", "見", "る"], LINKS),
    ReorderedPair(sentence("cat", "dog"), ["猫", "が", "犬", "を", "見", "る"], LINKS),
    ReorderedPair(sentence("bird", "dog"), ["鳥", "は", "犬", "を", "見", "る"], LINKS),
]


def draws(tokens, entries=()):
    chunks, random = Chunks(PAIRS, Lexicon(entries)), Random(1)
    return Counter(map(" ".join, chunks.draws(tokens, 200, random)))


def test_a_word_brings_the_particle_of_its_role_and_an_unlinked_article_gives_nothing():
    found = draws(sentence("cat", "bird"))
    assert set(found) == {"猫 が 鳥 を 見 る", "猫 は 鳥 を 見 る"}
    assert found.most_common(1)[0][0] == "猫 が 鳥 を 見 る"


def test_an_unseen_form_takes_its_lemmas_translation():
    assert all(line.endswith("見 る") for line in draws(sentence("cat", "dog", "see")))


def test_edits_overrule_links_and_dictionaries_fill_gaps():
    entries = [Entry("cat", "ねこ", Origin.EDIT), Entry("fox", "狐", Origin.DICTIONARY)]
    assert {tuple(line.split()[::2]) for line in draws(sentence("cat", "fox"), entries)} == {
        ("ねこ", "狐", "見")
    }


def test_an_unknown_word_is_marked_as_such_but_names_and_numbers_are_copied():
    tokens = [Token("gnu", "gnu", "NN"), Token("Oslo", "Oslo", "NNP"), Token("12", "12", "CD")]
    assert set(draws(tokens)) == {"<unk> oslo 12"}


def test_a_rules_affix_joins_only_the_words_that_bring_no_endings_of_their_own():
    entries = [Entry("fox", "狐", Origin.DICTIONARY), Entry("_pl", "たち", Origin.EDIT)]
    plural = Token("_pl", relation=INSERTED, joins="previous")
    subject, _, thing, _ = sentence("fox", "cat")
    assert set(draws([subject, plural, thing, plural], entries)) == {"狐たち 猫 を"}
