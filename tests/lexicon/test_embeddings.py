import numpy as np
import pytest

from corpus.errors import InputError
from corpus.sample.pairs import extended_pairs
from lexicon.embeddings import csls, mappings
from lexicon.embeddings.csls import nearest, unit
from lexicon.embeddings.dema import match_densities
from lexicon.embeddings.dictionary import induce_dictionary
from lexicon.embeddings.mappings import best_rotation
from lexicon.embeddings.vectors import Vectors
from lexicon.entries import Entry, Origin, read_entries

SIZE, WIDTH = 400, 32


def planted(*, alike=0, noise=0.2):
    """The language's vectors are the bridge's, rotated and blurred, in roughly the same order."""
    random = np.random.default_rng(1)
    bridge = random.standard_normal((SIZE, WIDTH))
    rotation = np.linalg.qr(random.standard_normal((WIDTH, WIDTH))).Q
    language = (bridge + noise * random.standard_normal(bridge.shape)) @ rotation
    order = np.argsort(np.arange(SIZE) + random.normal(0, 20, SIZE))
    names = [f"e{n}" if n < alike else f"f{n}" for n in range(SIZE)]
    sources = Vectors([f"e{n}" for n in range(SIZE)], unit(bridge))
    return sources, Vectors([names[n] for n in order], unit(language[order])), names


def known(names, count):
    return [Entry(f"e{n}", names[n], Origin.DICTIONARY) for n in range(count)]


@pytest.mark.parametrize("method", ["procrustes", "geomm", "dema-bwe"])
def test_each_method_recovers_a_planted_rotation(method):
    bridge, language, names = planted(alike=20)
    entries, precision = induce_dictionary(bridge, language, known(names, 200), method=method)
    assert np.mean([e.translation == name for e, name in zip(entries, names, strict=True)]) > 0.98
    assert 25 < precision.words < 55
    assert 0.95 < precision.at_1 <= precision.at_5


def test_density_matching_improves_on_the_words_spelled_alike():
    bridge, language, names = planted()
    right = np.array([language.words.index(name) for name in names])
    alike = np.stack([np.arange(20), right[:20]], axis=1)
    before, after = (
        np.mean(nearest(bridge.matrix @ mapping, language.matrix)[0][:, 0] == right)
        for fit in (best_rotation, match_densities)
        for mapping in [fit(bridge.matrix, language.matrix, alike)]
    )
    assert before < 0.9  # 20 pairs leave 12 dimensions free, and each BLAS fills them otherwise
    assert after > 0.98


@pytest.mark.parametrize("method", ["procrustes", "geomm"])
def test_refinement_makes_up_for_few_known_words(method):
    bridge, language, names = planted()
    entries, _ = induce_dictionary(bridge, language, known(names, 27), method=method)
    assert np.mean([e.translation == name for e, name in zip(entries, names, strict=True)]) > 0.98


def test_precision_is_measured_on_words_that_were_not_learned():
    bridge, language, _ = planted(noise=1000)  # all that can be done here is to memorise
    names = language.words
    entries, precision = induce_dictionary(bridge, language, known(names, 40))
    assert (
        np.mean([e.translation == name for e, name in zip(entries, names[:40], strict=False)]) > 0.3
    )
    assert precision.at_1 == 0


def test_guesses_go_that_are_no_surer_than_those_found_wrong():
    def right(language):
        seeds = known(names, SIZE)
        entries, _ = induce_dictionary(bridge, language, seeds, drop_doubtful=True)
        return [entry.translation == names[int(entry.bridge[1:])] for entry in entries]

    bridge, language, names = planted()
    assert len(right(language)) == SIZE
    noise = np.random.default_rng(2).standard_normal(language.matrix.shape)
    noise[::4] = language.matrix[::4]
    kept = right(Vectors(language.words, noise))
    assert 0.9 * SIZE / 4 < sum(kept) <= len(kept) < 0.8 * SIZE


def test_geomm_reaches_the_optimum_of_its_least_squares_problem():
    x, y = unit(np.random.default_rng(1).standard_normal((60, 5))).reshape(2, 30, 5)
    pairs = np.array([(n, n) for n in range(30)] + [(0, 1), (2, 5)])
    wanted = np.zeros((30, 30))
    wanted[tuple(pairs.T)] = 1
    product = mappings.fitted_product(x, y, pairs)
    penalty = mappings.PENALTY * (30 / 5) ** 2
    gradient = x.T @ (x @ product @ y.T - wanted) @ y + penalty * product
    assert abs(gradient).max() < 1e-4
    sources, targets = mappings.geomm(x, y, pairs)
    np.testing.assert_allclose(sources @ targets.T, x @ product @ y.T, atol=1e-6)


def test_retrieval_in_blocks_follows_the_definition_of_csls(monkeypatch):
    monkeypatch.setattr(csls, "BLOCK_CELLS", 1)
    x, y = unit(np.random.default_rng(1).standard_normal((400, 6)) + 0.5).reshape(2, 200, 6)
    cosines = x @ y.T
    near_x, near_y = (np.sort(c)[:, -10:].mean(axis=1) for c in (cosines, cosines.T))
    wanted = np.argsort(-(2 * cosines - near_x[:, None] - near_y))[:, :3]
    best, found = nearest(x, y, count=3)
    assert np.array_equal(best, wanted)
    assert not np.array_equal(best[:, 0], cosines.argmax(axis=1))
    np.testing.assert_allclose(found, np.take_along_axis(cosines, best, 1), atol=1e-6)


def test_vectors_of_different_widths_and_links_as_seeds():
    bridge, language, names = planted()
    wider = Vectors(language.words, np.pad(language.matrix, ((0, 0), (8, 0))))
    links = [Entry(f"e{n}", names[n], Origin.LINKS, 9) for n in range(200)]
    strays = [Entry(f"e{n}", names[n + k], Origin.LINKS) for n in range(200) for k in range(1, 9)]
    assert induce_dictionary(bridge, wider, links + strays)[1].at_1 > 0.95


@pytest.mark.parametrize(
    ("method", "cause"), [("geomm", "known tr"), ("dema-bwe", "spelled alike")]
)
def test_nothing_to_start_from_is_refused(method, cause):
    bridge, language, _ = planted()
    with pytest.raises(InputError, match=f"only 0 .*{cause}"):
        induce_dictionary(bridge, language, [], method=method)


def test_commands_go_from_text_to_entries(reorderlab, tmp_path):
    pairs = extended_pairs(4000)
    for code, side in (("en", 0), ("ja", 1)):
        text = tmp_path / f"text.{code}"
        text.write_text("".join(" ".join(pair[side]) + "\n" for pair in pairs), "utf-8")
        options = "--language", code, "--tokenized", "--dimensions", 40
        reorderlab("embeddings", "train", text, *options, "--out", tmp_path / f"{code}.vec")
    # The generator uses the words of a class alike, so only the class can be found.
    unseen = {"kitchen": "部屋 台所 庭 教室 事務所", "piano": "ピアノ ギター バイオリン"}
    rows = {f"{e[i]}\t{j[k]}\n" for e, j, links in pairs for i, k in links if e[i] not in unseen}
    (words := tmp_path / "words.tsv").write_text("".join(sorted(rows)), "utf-8")
    files = tmp_path / "en.vec", tmp_path / "ja.vec", "--dictionary", words
    outcome = reorderlab("embeddings", "map", *files, "--language", "ja", "--out", tmp_path / "out")
    assert "first choice is right for" in outcome.err
    found = {entry.bridge: entry.translation for entry in read_entries(tmp_path / "out")}
    assert all(found[word] in fitting.split() for word, fitting in unseen.items())
    assert "." not in found
