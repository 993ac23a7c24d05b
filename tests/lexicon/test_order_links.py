from random import Random

from lexicon.order_links import order_links


def corpus(size=200):
    """Each side has a function word in most sentences, and the second is in no fixed order."""
    random = Random(0)
    for _ in range(size):
        words = random.sample(range(40), 4)
        first = [f"e{word}" for word in words] + ["the"] * (random.random() < 0.8)
        second = [f"f{word}" for word in words] + ["wa"] * (random.random() < 0.8)
        yield first, random.sample(second, len(second))


def test_translations_are_linked_wherever_they_stand_and_function_words_are_not():
    pairs = list(corpus())
    for (first, second), links in zip(pairs, order_links(pairs), strict=True):
        assert links == [(i, second.index(f"f{first[i][1:]}")) for i in range(4)]


def test_a_word_seen_once_is_linked_only_by_its_spelling_and_a_repeated_word_never():
    pairs = [(["rare", "1987", "e1", "e1"], ["1987", "selten", "f1", "f1"]), *corpus()]
    assert order_links(pairs)[0] == [(1, 0)]


def test_empty_and_overlong_pairs_get_no_links():
    assert order_links([]) == []
    assert order_links([([], ["a"]), (["a"] + ["b"] * 300, ["a"])]) == [[], []]
