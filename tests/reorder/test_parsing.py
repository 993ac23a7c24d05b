import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.files import write_lines
from corpus.progress import Note
from experiment.stages.trees import parse_in_shards
from reorder.formats.annotated import format_annotated, read_annotated
from reorder.formats.files import format_trees, read_trees
from reorder.language.loader import load_rules, parse_rules
from reorder.parsers import parse as parsing
from reorder.parsers.choice import find_parser, parser_for, parser_name_for
from reorder.parsers.parse import parse
from reorder.parsers.spacy_models import find_model
from runtime.cache import Cache


def parsed(*lines, **options):
    return list(parse([line.split() for line in lines], **options))


def test_words_have_lemmas_tags_and_heads():
    [tree] = parsed("The sailors mended two nets .")
    assert tree.words[1][:4] == ("sailors", "sailor", "NNS", "NOUN")
    assert tree.dependencies()[1:5:3] == [(2, "nsubj"), (2, "dobj")]


@pytest.mark.parametrize(
    "line",
    [
        "i don 't think that hiroshi can 't swim .",
        "i don &apos;t think that hiroshi can &apos;t swim .",
        "I don ’t think that Hiroshi can ’t swim .",
    ],
)
def test_tokenised_text_parses_as_the_plain_sentence_and_keeps_its_tokens(line):
    plain, tree = parsed("I do n't think that Hiroshi ca n't swim .", line)
    assert tree.forms == line.split()
    assert tree.dependencies() == plain.dependencies()
    assert [word[1:] for word in tree.words] == [word[1:] for word in plain.words]


def test_each_line_gives_one_tree_over_its_own_tokens():
    lines = [
        "fine then so did the ship sail",
        "Ivo sells net(s) :)",
        "",
        "It sank . We swam .",
        "x" * 500,
    ]
    assert [tree.forms for tree in parsed(*lines)] == [line.split() for line in lines]


def test_a_token_that_the_model_would_split_is_one_word():
    [tree] = parsed("We don't sell well-made boats .")
    assert [governor for governor, _ in tree.dependencies()] == [2, 2, -1, 4, 2, 2]


def test_an_aside_does_not_change_how_the_sentence_is_parsed():
    plain, tree = parsed("The ferry left Oban .", "The ferry ( we saw it ( once ) ) left Oban .")
    arcs = tree.dependencies()
    assert [arcs[at] for at in (2, 4, 9)] == [(1, "punct"), (1, "appos"), (1, "punct")]
    assert [arcs[at][1] for at in (0, 1, 10, 11, 12)] == [arc[1] for arc in plain.dependencies()]
    lines = ["( We row )", "We ( ) row ) (", "Row , ( a ) ( b )"]
    assert [tree.forms for tree in parsed(*lines)] == [line.split() for line in lines]


def test_quotation_marks_hang_from_the_term_that_they_enclose():
    [tree] = parsed('We read " The Long Voyage " twice .')
    assert [tree.dependencies()[at] for at in (2, 5, 6)] == [
        (5, "punct"),
        (1, "dobj"),
        (5, "punct"),
    ]
    assert (tree.words[2].tag, tree.words[6].tag) == ("``", "''")


def test_an_overlong_line_passes_through_and_is_counted():
    events = []
    trees = parsed("We row .", "row " * 700, "We row .", progress=events.append)
    assert [tree.kind for tree in trees] == ["dependency", "unparsed", "dependency"]
    assert [e.text[-11:] for e in events if isinstance(e, Note)] == ["1 (line 2)."]


def test_workers_give_the_trees_of_one_process(monkeypatch):
    monkeypatch.setattr(parsing, "SENTENCES_PER_TASK", 3)
    lines = [f"She sold {number} boats to us ." for number in range(10)]
    assert parsed(*lines, workers=2) == parsed(*lines)


def test_rules_choose_their_parser():
    assert parser_name_for(load_rules("identity")) == "en_core_web_sm"
    assert parser_name_for(parse_rules("language de")) == "de_core_news_sm"
    assert parser_name_for(parse_rules("trees phrase penn")) == "benepar_en3"
    with pytest.raises(InputError, match="no parser is known"):
        parser_name_for(load_rules("sov-ud"))


def test_a_folder_is_a_model_and_its_digest_follows_its_files(tmp_path):
    for name in ("config.cfg", "meta.json"):
        shutil.copy(find_model("en_core_web_sm") / name, tmp_path)
    before = find_parser(str(tmp_path))
    assert (before.language, before.schemes[0]) == ("en", "spacy")
    with pytest.raises(InputError, match="cannot load"):
        parsed("We row .", parser=before)
    (tmp_path / "weights").write_text("new")
    assert find_parser(str(tmp_path)).digest != before.digest


def test_parsing_loads_no_torch_and_leaves_it_importable():
    script = (
        "import importlib.util, sys; from reorder.parsers.parse import parse\n"
        "[tree] = parse([['Boats', 'sink']])\n"
        "print(tree.kind, 'torch' in sys.modules, bool(importlib.util.find_spec('torch')))"
    )
    said = subprocess.check_output([sys.executable, "-P", "-c", script], text=True)
    assert said.split() == ["dependency", "False", "True"]


def governors(tree, *positions):
    return [tree.dependencies()[at][0] for at in positions]


def test_single_marks_enclose_a_term_but_not_after_a_plural():
    [tree] = parsed("The sailors ' song is called ' The Long Voyage ' here .")
    assert [tree.words[at].tag for at in (2, 6, 10)] == ["POS", "``", "''"]
    assert governors(tree, 6, 10) == [9, 9]


def test_the_marks_of_a_long_quotation_hang_from_its_head():
    [tree] = parsed('Ivo shouted " the old ferry will leave the harbour before the storm " twice .')
    assert governors(tree, 2, 13) == [7, 7]


@pytest.mark.parametrize("name", ["Mt . Fuji", "mt . funaoka", "Vasco da Gama", "sen no rikyu"])
def test_a_name_with_a_particle_or_a_full_stop_is_one_phrase(name):
    line = f"We painted {name} today ."
    [tree] = parsed(line.lower() if name.islower() else line)
    assert tree.dependencies()[2:5] == [(4, "compound"), (4, "compound"), (1, "dobj")]


def test_a_name_that_a_tokeniser_cut_at_its_apostrophe_is_one_phrase():
    [tree] = parsed("we met kon 'ichi and he 's well .")
    assert tree.dependencies()[3] == (2, "dep")
    assert tree.words[6].lemma == "be"


@pytest.mark.parametrize("heading", ["surrounding villages", "Sanzen-in Temple"])
def test_a_heading_is_parsed_as_if_it_had_a_full_stop(heading):
    bare, stopped = parsed(heading, f"{heading} .")
    assert bare.dependencies() == stopped.dependencies()[:2]
    assert bare.dependencies()[1] == (-1, "root")


def test_a_common_word_before_no_is_no_name():
    [tree] = parsed("Today no Americans came .")
    assert [relation for _, relation in tree.dependencies()[:3]] == ["npadvmod", "det", "nsubj"]


PIECES = st.sampled_from(["(", ")", '"', "'", ".", ",", "Mt", "'i", "no", "Oban", "ships", "sank"])


@settings(max_examples=15)
@given(st.lists(st.lists(PIECES, min_size=1, max_size=12), min_size=10, max_size=10))
def test_any_tangle_of_marks_and_names_gives_a_tree(sentences):
    assert [tree.forms for tree in parse(sentences)] == sentences


def test_entity_types_are_found_and_cached_only_for_rules_that_ask():
    def types(test):
        parser = parser_for(parse_rules(f'rule "a"\n  at {test}\n  drop this'))
        [tree] = parse_in_shards(Cache(), [["We", "left", "France", "yesterday"]], parser)
        return [word.entity for word in tree.words]

    assert types("dobj") == ["", "", "", ""]
    assert types("entity=DATE") == ["", "", "GPE", "DATE"]


@pytest.mark.parametrize("name", ["trees.conllu", "trees.jsonl"])
def test_entity_types_survive_a_file(tmp_path, name):
    trees = parsed("We left France .", parser=find_parser().with_entities())
    write_lines(tmp_path / name, format_trees(trees, "stored" if "json" in name else "conllu"))
    assert [word.entity for word in next(read_trees(tmp_path / name)).words] == ["", "", "GPE", ""]
    assert read_annotated(format_annotated(trees[0]), "dependency").words[2].entity == "GPE"
