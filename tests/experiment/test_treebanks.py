"""A corpus's own trees and links are used for each sentence that has them."""

from dataclasses import replace

import pytest

from corpus.errors import InputError
from corpus.links import read_links
from corpus.tokenise import tokeniser
from experiment.settings import validated
from experiment.stages.alignment import aligned_pairs
from experiment.stages.chunk_draws import link_in_new_order
from experiment.stages.treebanks import trees_for
from experiment.stages.trees import ReorderedText, folded
from experiment.text.data import Data
from experiment.text.prepared import ParallelText, SideText
from experiment.workspace.corrections import Corrections
from reorder.engine.reorderer import Reorderer
from reorder.formats.files import read_trees
from reorder.formats.stored import format_stored
from reorder.language.loader import load_rules, parse_rules
from reorder.tree import Word, dependency_tree
from runtime.cache import Cache
from workbench.studio.sentences import CorpusSentences

GOLD = "dative"  # no parser would call the boats that


def text_with(folder, relation):
    """Prepared text in which only the second sentence has a tree."""
    text, words = SideText.within(folder), [Word(form, tag="X") for form in ("We", "sell", "boats")]
    tree = dependency_tree(words, [1, -1, 1], ["nsubj", "root", relation])
    text.trees.write_text(f"\n{format_stored(tree)}\n\n")
    text.cased.write_text("I ate rice\nWe sell boats\nYou hid it\n")
    text.folded.write_text(text.cased.read_text().lower())
    return text


def last_relations(text, rules, **options):
    return [t.dependencies()[-1][1] for t in trees_for(Cache(), text, rules, None, **options)]


def test_only_the_sentences_without_a_tree_are_parsed(tmp_path):
    found = last_relations(text_with(tmp_path, GOLD), load_rules("head-final"))
    assert found == ["dobj", "dative", "dobj"]


def test_with_no_parser_other_pairs_keep_their_order_but_monolingual_text_is_refused(tmp_path):
    rules, text = parse_rules("language en\ntrees dependency ud"), text_with(tmp_path, "obj")
    assert last_relations(text, rules) == ["", "obj", ""]
    with pytest.raises(InputError, match="no parser is known"):
        last_relations(text, rules, must_parse=True)


def test_given_links_outlast_the_aligner_in_the_new_order(tmp_path):
    bridge, rules, cache = text_with(tmp_path, GOLD), load_rules("identity"), Cache()
    pairs = replace(ParallelText.within(tmp_path, "train"), bridge=bridge)
    for file in (pairs.language.folded, pairs.language.cased):
        file.write_text("a b c\n" * 3)
    pairs.language.trees.write_text("\n" * 3)
    pairs.links.write_text("\n0-2 2-0\n\n")
    aligned = aligned_pairs(cache, pairs.bitext, pairs.links, Corrections(), "fast-align", None)
    reordered = ReorderedText(trees_for(cache, bridge, rules, None), rules)
    links = link_in_new_order(cache, aligned, reordered, pairs.links, "fast-align")
    first, second, _ = read_links(links)
    assert second == [(0, 2), (2, 0)]
    assert first


def test_the_studio_keeps_gold_trees_and_links_beside_a_second_source(tmp_path):
    rows = [("We", 2, "nsubj"), ("sell", 0, "root"), ("boats", 2, "dative")]
    files = {
        "gold.conllu": "".join(
            f"{n}\t{word}\t_\t_\tX\t_\t{head}\t{label}\t_\t_\n"
            for n, (word, head, label) in enumerate(rows, 1)
        ),
        "gold.tr": "biz tekne satarız\n",
        "gold.links": "0-0 1-2 2-1\n",
        "more.en": "Ana saw Oslo\n",
        "more.tr": "Ana Oslo gördü\n",
        "dev.en": "It rains\n",
        "dev.tr": "yağmur yağıyor\n",
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    gold, more, dev = (
        dict(zip(("target", "source", "links"), (tmp_path / n for n in names), strict=False))
        for names in ([*files][:3], [*files][3:5], [*files][5:])
    )
    table = {"source_language": "tr", "train": [gold, more], "dev": dev, "test": dev}
    loaded = CorpusSentences(validated(table, Data)).load(Cache(), load_rules("head-final"))
    found = {
        tree.forms[0]: (tree.dependencies()[-1][1], links)
        for tree, links in zip(loaded.trees, loaded.links, strict=True)
    }
    assert found["We"] == ("dative", [(0, 0), (1, 2), (2, 1)])
    assert found["Ana"] == ("dobj", [(0, 0), (2, 1)])


def test_a_word_with_a_space_stays_one_word(reorderlab, tmp_path):
    rows = "1\tSell\t_\tVERB\t_\t_\t0\troot\t_\t_\n2\t10 000\t_\tNUM\t_\t_\t1\tobj\t_\t_\n"
    (file := tmp_path / "a.conllu").write_text(rows)
    assert reorderlab("reorder", "--rules", "sov-ud", file).out == "10_000 Sell\n"
    assert reorderlab("search", "obj", file).out == "1\tSell [10_000]\n"
    assert "\t10 000\t" in reorderlab("parse", file).out
    [sentence] = map(Reorderer(load_rules("sov-ud")).apply, read_trees(file))
    assert folded(sentence, tokeniser("en")) == ["10_000", "sell"]
