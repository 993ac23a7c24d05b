"""Any rule file on any tree, and any text given to the readers."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.errors import InputError
from eval.order import kendall_tau
from reorder.editing import reordered_tree
from reorder.engine.finder import Finder
from reorder.engine.reorderer import Reorderer
from reorder.formats.conllu import format_conllu, read_conllu
from reorder.formats.stored import format_stored, read_stored
from reorder.language.checks import check_rules
from reorder.language.loader import load_rules, parse_rules
from reorder.language.syntax import ATTRIBUTES, KEYWORDS, SOFT_KEYWORDS, Drop, Rule, RuleSet
from reorder.scoring.scorer import Scorer
from reorder.tree import Phrase, Word, dependency_tree, phrase_tree

TESTS = ["a", "b", "any", "any", "self", "!a", "a|self", "N", "word=w*", "size>1"]
LINKS = ["with", "with", "under", "inside", "contains", "beside"]
seeds = st.randoms(use_true_random=True)


def random_tree(random):
    """Either kind, and usually with crossing branches."""
    size = random.randint(1, 12)
    words = [Word(f"w{position}", tag=random.choice("NV")) for position in range(size)]
    nodes = random.sample(range(size), size)
    if random.random() < 0.5:
        governors = {
            node: random.choice([*nodes[:at], *[-1] * (not at)]) for at, node in enumerate(nodes)
        }
        return dependency_tree(
            words, [governors[n] for n in range(size)], random.choices("ab", k=size)
        )
    phrases = []
    while len(nodes) > 1:
        children = random.sample(nodes, random.randint(1, min(4, len(nodes))))
        nodes = [node for node in nodes if node not in children] + [size + len(phrases)]
        phrases.append(Phrase(random.choice("NV"), children, children[0]))
    return phrase_tree(words, phrases, random.choices(["a", "b", ""], k=size + len(phrases)))


def random_rule(random, *, drops=True):
    choose, names = random.choice, ["x", "y"][: random.randint(0, 2)]

    def item():
        return choose([*names, *names, "this", "self", "a", "b", "any", "[any after a]"])

    lines = [
        f'rule "R" at {choose(TESTS)}',
        *(f"{choose(LINKS)} {n}={choose(TESTS)}" for n in names),
    ]
    if random.random() < 0.3:
        places = ["first", f"just before {item()}", f"between {item()} and {item()}"]
        lines.append(f"{choose(['', 'not'])} {choose(LINKS)} any {choose(places)}")
    if random.random() < 0.3:
        a, b, c = (f"{choose(['', '', 'not'])} {choose(LINKS)} {choose(TESTS)}" for _ in "abc")
        lines.append(choose([f"{a} or {b}", f"({a} {b}) or {c}", f"with z=a or with z=[b {c}]"]))
    if random.random() < 0.2:
        lines.append("optional 60%")
    for _ in range(random.randint(1, 3)):
        within = choose(["", f"in {item()}"])
        actions = [
            f"order {item()} > reversed({item()} {choose(['...', ''])})",
            f"head {choose(['first', 'last reversed'])} except {item()} barrier {item()}",
            f"move {item()} {choose(['before', 'after', 'first in', 'last in'])} {item()}",
            f"move {item()} {choose(['first', 'last'])}",
            f"move {item()} {choose(['second', 'after first word'])} {within}",
            f"join {item()} to {choose(['previous', 'next'])}",
            f'{choose(["suffix", "prefix"])} "_" to {item()}',
            f'replace {item()} with "{{{choose([*names, "this"])}.tag}}"',
            f"flatten {item()}",
            f'insert "_" {choose(["before", "after"])} {item()}',
        ]
        copy = f"copy {item()} {choose(['before', 'after', 'first in'])} {item()}"
        lines.append(choose(actions + [f"drop {item()}", copy] * drops))
    return "\n".join(lines) + "\n"


@settings(max_examples=1000)
@given(seeds, st.booleans())
def test_no_word_is_lost_or_doubled_unless_a_rule_says_so(random, drops):
    tree = random_tree(random)
    text = "".join(random_rule(random, drops=drops) for _ in range(random.randint(0, 6)))
    sentence = Reorderer(parse_rules(text)).apply(tree)
    assert sorted(sentence.order) == list(range(len(tree.words)))
    pieces = list(map(sentence.piece, sentence.output()))
    kept = [piece.word for piece in pieces if piece.form != "_" and not piece.copied]
    assert kept == [word for word in sentence.order if word not in sentence.dropped]
    assert "drop" in text or not sentence.dropped
    assert '"_"' in text or "_" not in sentence.slots
    assert "copy" in text or [slot for slot in sentence.slots if slot != "_"] == kept
    # Joining takes away spaces and nothing else, and every view of the output agrees.
    assert [token.word for token in sentence.tokens] == [piece.form for piece in pieces]
    assert sentence.text.replace(" ", "") == "".join(piece.form for piece in pieces)
    if pieces:
        assert reordered_tree(sentence).forms == [piece.shown for piece in pieces]


@given(seeds)
def test_identity_returns_every_tree_unchanged(random):
    tree = random_tree(random)
    assert Reorderer(load_rules("identity")).apply(tree).text == " ".join(tree.forms)


@settings(max_examples=300)
@given(seeds)
def test_the_index_of_rules_misses_no_match(random):
    tree, [rule] = random_tree(random), parse_rules(random_rule(random)).rules
    steps = Reorderer(RuleSet((Rule(rule.pattern, (Drop("this"),)),))).trace(tree)
    assert [node for step in steps for node in step.nodes] == Finder(rule.pattern).find(tree)


@settings(max_examples=150)
@given(seeds)
def test_rescoring_after_edits_equals_scoring_afresh(random):
    trees = [random_tree(random) for _ in range(5)]
    links = [[(n, random.randint(0, 8)) for n in range(len(tree.words))] for tree in trees]
    scorer, texts = Scorer(trees, links), [random_rule(random) for _ in range(4)]
    for _ in range(4):
        at = random.randint(0, len(texts))
        texts[at : at + random.randint(0, 1)] = [random_rule(random)] * random.randint(0, 2)
        rules = parse_rules("".join(texts))
        score, results = scorer.score(rules), list(map(Reorderer(rules).apply, trees))
        assert [each.output() for each in score.sentences] == [r.output() for r in results]
        places = (target.places for target in scorer.targets)
        assert score.taus == list(map(kendall_tau, (result.order for result in results), places))
        assert score.effects == Scorer(trees, links).score(rules).effects


def damaged(text, random, scraps):
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice(scraps) + text[at + random.choice([0, 0, 1, 5]) :]
    return text


@settings(max_examples=1500)
@given(seeds, st.text(max_size=5))
def test_the_rule_reader_gives_rules_or_a_placed_error(random, noise):
    words = (
        f" {word} " for word in (*KEYWORDS, *SOFT_KEYWORDS, *ATTRIBUTES, "size", "this", "...")
    )
    scraps = [noise, "", *words, *'"“()[]|!=<>,#\n\\']
    text = 'trees phrase\ndefine d = a|b\ninclude "identity"\nexpect "a" -> "b"\n'
    try:
        rules = parse_rules(damaged(text + random_rule(random) * 2, random, scraps))
    except InputError as error:
        placed = error.line, error.column
    else:
        placed = 1, 1
        check_rules(rules)
        with suppress(InputError):  # the wrong kind of tree
            Reorderer(rules).apply(random_tree(random))
    assert min(placed) >= 1


@settings(max_examples=400)
@given(seeds, st.text(st.characters(codec="utf-8"), max_size=5), st.booleans())
def test_the_tree_readers_give_whole_trees_or_a_placed_error(tmp_path_factory, random, noise, rows):
    write, read = (format_conllu, read_conllu) if rows else (format_stored, read_stored)
    file = tmp_path_factory.getbasetemp() / "fuzzed"
    text = damaged(write(random_tree(random)), random, [noise, "", *'\t\n 0129-._#[],"'])
    file.write_text(text, encoding="utf-8")
    line = 1
    try:
        for tree in read(file):
            assert Reorderer(RuleSet()).apply(tree).order == list(range(len(tree.words)))
    except InputError as error:
        line = error.line
    assert line >= 1
