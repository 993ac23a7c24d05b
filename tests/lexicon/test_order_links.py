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


def test_a_word_seen_once_is_linked_only_by_its_spelling_or_its_sound():
    pairs = [(["rare", "1987", "scotland"], ["スコットランド", "1987", "mezurashii"]), *corpus()]
    assert order_links(pairs)[0] == [(1, 1), (2, 0)]


def test_a_repeated_word_is_told_by_its_neighbours():
    first = ["e1", "e2", "a", "b", "c", "d", "e1", "e3"]
    second = ["f3", "f1", "w", "x", "y", "z", "f2", "f1"]
    assert order_links([(first, second), *corpus()])[0] == [(0, 7), (1, 6), (6, 1), (7, 0)]


def test_a_mirrored_translation_gets_the_same_links_and_punctuation_gets_none():
    pairs = [([*first, "."], [*second, "."]) for first, second in corpus()]
    mirrored = order_links([(first, second[::-1]) for first, second in pairs])
    for (_, second), links, turned in zip(pairs, order_links(pairs), mirrored, strict=True):
        assert links == [(i, len(second) - 1 - j) for i, j in turned]
        assert [i for i, _ in links] == [0, 1, 2, 3]


def test_empty_and_overlong_pairs_get_no_links():
    assert order_links([]) == []
    assert order_links([([], ["a"]), (["a"] + ["b"] * 300, ["a"])]) == [[], []]
