from hypothesis import given
from hypothesis import strategies as st

from corpus.mixing import SourceSize, draw


def sizes(*offers):
    return [len(chosen) for chosen in draw(offers)]


def test_a_share_is_of_the_tokens_of_all_that_is_drawn():
    assert sizes(SourceSize([1] * 300), SourceSize([10] * 500, max_share=0.25)) == [300, 10]
    assert sizes(SourceSize([1] * 300), SourceSize([1] * 5, max_share=0.25)) == [300, 5]


def test_shares_and_caps_hold_together():
    large = [1] * 1000
    offers = (
        SourceSize(large, 100),
        SourceSize(large, max_share=0.5),
        SourceSize(large, max_share=0.25),
    )
    first, second, third = sizes(*offers)
    assert (first, round(second, -1), round(third, -1)) == (100, 200, 100)
    assert sizes(SourceSize(large, max_share=0.5), SourceSize([1] * 40, max_share=0.5)) == [41, 40]


def test_a_cap_draws_from_all_over_by_the_seed_alone():
    capped = SourceSize([1] * 1000, 50)
    [alone] = draw([capped])
    assert alone == draw([SourceSize([3] * 70, 7), capped])[1] != draw([capped], seed=2)[0]
    assert alone[0] < 200 < 800 < alone[-1]


LENGTHS = st.lists(st.integers(1, 30), min_size=1, max_size=60)


@given(LENGTHS, st.lists(st.tuples(LENGTHS, st.floats(0.05, 1)), max_size=3))
def test_no_source_is_over_its_share_by_more_than_rounding(free, limited):
    offers = [
        SourceSize(free),
        *(SourceSize(lengths, max_share=share) for lengths, share in limited),
    ]
    tokens = [sum(o.lengths[n] for n in own) for o, own in zip(offers, draw(offers), strict=True)]
    assert tokens[0] == sum(free)
    whole = sum(tokens) + 30 * len(limited)  # each may stop one sentence short
    assert all(n <= (o.max_share or 1) * whole + 1 for o, n in zip(offers, tokens, strict=True))
