import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.errors import InputError
from corpus.glosses import GlossedWord
from reorder.engine.reorderer import Reorderer
from reorder.language.checks import check_rules
from reorder.language.loader import parse_rules
from reorder.profile.findings import find_profile, proposals
from reorder.profile.pairs import LinkedPair
from reorder.profile.tally import Tally
from reorder.profile.templates import profile_schemes
from reorder.profile.traits import ANSWERS, BASIC_ORDERS, TRAITS, basic_order, read_answers
from reorder.profile.wording import caution, examples, in_words, remarks
from reorder.profile.writing import is_unedited, profile_rules
from reorder.tree import Word, dependency_tree

# Each word is form/POS/head/relation, and may add /tag and /features.
SENTENCES = {
    "spacy": """
    Ana/PROPN/6/nsubj will/AUX/6/aux/MD not/PART/6/neg very/ADV/5/advmod/RB soon/ADV/6/advmod/RB
    sell/VERB/0/root these/DET/10/det three/NUM/10/nummod old/ADJ/10/amod boats/NOUN/6/dobj
    of/ADP/10/prep her/PRON/13/poss/PRP$ father/NOUN/11/pobj which/PRON/15/nsubj/WDT
    leak/VERB/10/relcl in/ADP/6/prep town/NOUN/16/pobj if/SCONJ/20/mark it/PRON/20/nsubj
    rains/VERB/6/advcl ./PUNCT/6/punct

    What/PRON/3/dobj/WP Ana/PROPN/3/nsubj saw/VERB/0/root ?/PUNCT/3/punct

    Ana/PROPN/2/nsubj said/VERB/0/root rain/NOUN/4/nsubj fell/VERB/2/ccomp

    rain/NOUN/2/nsubj fell/VERB/5/ccomp ,/PUNCT/5/punct/, Ana/PROPN/5/nsubj said/VERB/0/root""",
    "ud": """
    Ana/PROPN/5/nsubj no/ADV/5/advmod//Polarity=Neg ha/AUX/5/aux ya/ADV/5/advmod
    vendido/VERB/0/root estos/DET/8/det//PronType=Dem tres/NUM/8/nummod barcos/NOUN/5/obj
    viejos/ADJ/8/amod de/ADP/12/case su/DET/12/det//Poss=Yes padre/NOUN/8/nmod
    que/PRON/14/nsubj//PronType=Rel flotan/VERB/8/acl en/ADP/16/case casa/NOUN/5/obl
    porque/SCONJ/18/mark llueve/VERB/5/advcl ./PUNCT/5/punct

    Ana/PROPN/8/nsubj casa/NOUN/8/obl en/ADP/2/case flotan/VERB/6/acl viejos/ADJ/6/amod
    barcos/NOUN/8/obj ya/ADV/8/advmod vendido/VERB/0/root no/ADV/8/advmod//Polarity=Neg
    ha/AUX/8/aux

    Qué/PRON/2/obj//PronType=Int vio/VERB/0/root Ana/PROPN/2/nsubj ?/PUNCT/2/punct

    Ana/PROPN/2/nsubj dijo/VERB/0/root llueve/VERB/2/ccomp

    llueve/VERB/2/ccomp dijo/VERB/0/root Ana/PROPN/2/nsubj""",
    "spacy-de": """
    Ana/PROPN/2/sb verkauft/VERB/0/root bald/ADV/2/mo nicht/PART/2/ng diese/DET/8/nk/PDAT
    drei/NUM/8/nk/CARD alten/ADJ/8/nk/ADJA Boote/NOUN/2/oa ihres/DET/10/nk/PPOSAT Vaters/NOUN/8/ag
    die/PRON/12/sb/PRELS lecken/VERB/8/rc in/ADP/2/mo Städten/NOUN/13/nk wenn/SCONJ/16/cp
    regnet/VERB/2/mo

    Ana/PROPN/2/sb hat/AUX/0/root Boote/NOUN/4/oa verkauft/VERB/2/oc

    Was/PRON/2/oa/PWS sah/VERB/0/root Ana/PROPN/2/sb ?/PUNCT/2/punct

    Ana/PROPN/2/sb sagte/VERB/0/root Regen/NOUN/5/sb nicht/PART/5/ng fällt/VERB/2/oc""",
}


def tree(text):
    rows = [[*item.split("/"), "", ""][:6] for item in text.split()]
    words = [
        Word(form, form.lower(), tag, pos, features) for form, pos, _, _, tag, features in rows
    ]
    return dependency_tree(words, [int(row[2]) - 1 for row in rows], [row[3] for row in rows])


@cache
def trees(scheme):
    return [tree(text) for text in SENTENCES[scheme].split("\n\n")]


def translated(scheme, answers):
    """Each sentence beside its own words in the order of the rules."""
    reorderer = Reorderer(parse_rules(profile_rules(answers, scheme)))
    orders = [(each, reorderer.apply(each).order) for each in trees(scheme)]
    return [
        LinkedPair(each, [each.forms[n] for n in order], [(n, at) for at, n in enumerate(order)])
        for each, order in orders
    ]


@pytest.mark.parametrize("scheme", profile_schemes())
@settings(max_examples=25)
@given(st.fixed_dictionaries(dict.fromkeys(TRAITS, st.sampled_from(ANSWERS))))
def test_any_answers_give_valid_rules_that_yield_their_order(scheme, answers):
    text = profile_rules(answers, scheme)
    rules = parse_rules(text)
    assert not check_rules(rules)
    assert len(rules.rules) < 25
    assert is_unedited(text)
    findings = find_profile(translated(scheme, answers), scheme)
    # These two are measured against the subject, so they are tested with whole orders below.
    for name in TRAITS.keys() - {"subject-object", "question", "quotation"}:
        assert findings[name].cases, name
        if answers[name] != "keep":
            found = {case.is_before for case in findings[name].cases}
            assert found == {answers[name] == "before"}, name


@pytest.mark.parametrize("scheme", profile_schemes())
@pytest.mark.parametrize("order", BASIC_ORDERS)
@pytest.mark.parametrize("auxiliary", ["before", "after"])
def test_all_six_basic_orders(scheme, order, auxiliary):
    answers = read_answers([f"order={order}", f"auxiliary={auxiliary}"])
    assert basic_order(answers) == order
    roles = {"Ana": "S"} | dict.fromkeys(["sell", "vendido", "verkauft"], "V")
    roles |= dict.fromkeys(["boats", "barcos", "Boote"], "O")
    found = ["".join(roles.get(w, "") for w in p.translation) for p in translated(scheme, answers)]
    assert {each for each in found if len(each) == 3} == {order}


@pytest.mark.parametrize(
    ("settings", "question", "quotation"),
    [
        ("order=SOV question=after complement=before", "Ana ? V", "Q Ana V"),
        ("order=SOV question=before complement=before quotation=after", "? Ana V", "Ana Q V"),
        ("order=SVO question=after quotation=after", "Ana V ?", "Ana V Q"),
        ("order=VSO question=after", "V Ana ?", "Q V Ana"),
        ("order=VOS question=before quotation=after", "? V Ana", "V Ana Q"),
    ],
)
@pytest.mark.parametrize("scheme", ["spacy", "ud"])
def test_question_words_and_quotations(scheme, settings, question, quotation):
    roles = {"Ana": "Ana", "What": "?", "Qué": "?", "fell": "Q", "llueve": "Q"}
    roles |= dict.fromkeys(["saw", "vio", "said", "dijo"], "V")
    pairs = translated(scheme, read_answers(settings.split()))
    found = [" ".join(roles[w] for w in pair.translation if w in roles) for pair in pairs]
    assert (found[-3], found[-1]) == (question, quotation)


def test_quotation_marks_travel_with_what_they_enclose():
    quoted = tree(
        """Ana/PROPN/2/nsubj said/VERB/0/root “/PUNCT/2/punct/`` we/PRON/5/nsubj saw/VERB/2/ccomp
        ‘/PUNCT/5/punct/`` Ivo/PROPN/5/dobj ’/PUNCT/5/punct/'' ”/PUNCT/2/punct/'' ./PUNCT/2/punct"""
    )
    rules = parse_rules(profile_rules({"object": "before", "complement": "before"}, "spacy"))
    assert Reorderer(rules).apply(quoted).text == "Ana “ we ‘ Ivo ’ saw ” said ."


def test_a_closing_quotation_mark_finds_its_phrase():
    quoted = tree(
        """Ana/PROPN/2/nsubj sold/VERB/0/root “/PUNCT/5/punct/`` old/ADJ/5/amod boats/NOUN/2/dobj
        ./PUNCT/2/punct ”/PUNCT/2/punct/''"""
    )
    rules = parse_rules(profile_rules({"object": "before"}, "spacy"))
    assert Reorderer(rules).apply(quoted).text == "Ana “ old boats ” sold ."


def made_up(spell, glossed=False):
    """`VERB [from] NOUN` with only its content words linked. `spell` gives the noun's phrase."""
    chance, pairs = random.Random(1), []
    for number in range(200):
        noun, verb = ("".join(chance.choices("bdgklmo", k=5)) for _ in range(2))
        rest = f"from/ADP/1/prep {noun}/NOUN/2/pobj" if number % 4 == 0 else f"{noun}/NOUN/1/dobj"
        words = [*(spell(noun) if number % 4 == 0 else [noun]), verb]
        source = tree(f"{verb}/VERB/0/root {rest}")
        at = next(n for n, word in enumerate(words) if noun in word)
        glosses = [GlossedWord(w.replace("-", ""), w, "x-ABL" if "-" in w else "x") for w in words]
        links = [(0, len(words) - 1), (len(source.words) - 1, at)]
        pairs.append(LinkedPair(source, [g.form for g in glosses], links, glosses * glossed))
    return pairs


@pytest.mark.parametrize(
    ("spell", "glossed", "verdict", "remark"),
    [
        (lambda noun: [noun, "kara"], False, "after", "Marked by: kara"),
        (lambda noun: ["chi", noun], False, "before", "Marked by: chi"),
        (lambda noun: [f"{noun}ta"], False, "after", "Mostly a suffix: -ta"),
        (lambda noun: [f"xu{noun}"], False, "before", "Mostly a prefix: xu-"),
        (lambda noun: [f"{noun}-{noun[1]}"], True, "after", "Mostly a suffix: -ABL"),
    ],
)
def test_an_unlinked_adposition_is_found_as_a_word_an_affix_or_a_gloss(
    spell, glossed, verdict, remark
):
    finding = find_profile(made_up(spell, glossed), "spacy")["adposition"]
    assert (finding.in_language.verdict, len(finding.cases)) == (verdict, 50)
    assert remarks(finding)[0] == remark


def test_what_the_language_does_not_mark_is_not_made_up():
    findings = find_profile(pairs := made_up(lambda noun: [noun]), "spacy")
    assert (findings["adposition"].cases, findings["adposition"].in_bridge) == ([], (50, 50))
    assert {name for name, answer in proposals(findings).items() if answer != "keep"} == {
        "object",
        "oblique",
    }
    assert findings["object"].differs
    [example] = examples(findings["object"], pairs, 1)
    assert (example.order, example.words, example.places) == ("object–verb", (1, 0), (0, 1))


@pytest.mark.parametrize(
    ("tally", "words"),
    [
        (Tally(0, 0), "no cases"),
        (Tally(9, 9), "too few: object–verb in 9"),
        (Tally(4, 14), "too few: verb–object in 10"),
        (Tally(60, 100), "mixed: object–verb 60%"),
        (Tally(1, 12), "verb–object 92%"),
    ],
)
def test_thin_and_mixed_evidence_is_called_so(tally, words):
    assert in_words(TRAITS["object"], tally) == words


def test_no_rule_is_proposed_where_the_exceptions_are_the_bridges_too():
    texts = ["old/ADJ/2/amod barn/NOUN/0/root"] * 40 + ["barn/NOUN/0/root old/ADJ/1/amod"] * 10
    pairs = [LinkedPair(tree(text), ["a", "b"], [(0, 0), (1, 1)]) for text in texts]
    finding = (findings := find_profile(pairs, "ud"))["adjective"]
    assert (finding.in_language.verdict, finding.proposal) == ("before", "keep")
    assert not finding.differs
    assert "same order in 100%" in caution(findings)


@pytest.mark.parametrize(("negation", "proposal"), [(1, "before"), (0, "keep")])
def test_negation_is_put_next_to_the_verb_only_if_it_stands_there(negation, proposal):
    source = tree("not/PART/2/neg sell/VERB/0/root boats/NOUN/2/dobj")
    pairs = [LinkedPair(source, (), [(0, negation), (1, 2), (2, 1 - negation)])] * 12
    assert find_profile(pairs, "spacy")["negation"].proposal == proposal


def test_a_literal_translation_is_set_beside_the_bridges_news():
    literal = replace(tree("viejo/ADJ/2/amod barco/NOUN/0/root"), language="es")
    finding = find_profile([LinkedPair(literal, ["a", "b"], [(0, 0), (1, 1)])] * 20, "ud")[
        "adjective"
    ]
    assert (finding.in_bridge.verdict, finding.in_news.verdict) == ("before", "after")
    assert finding.differs


def test_an_edited_text_is_known():
    text = profile_rules({"object": "before"}, "spacy", "en")
    assert not any(map(is_unedited, [text + "# mine\n", text.replace("at any", "at VERB"), "at"]))


@pytest.mark.parametrize(
    ("setting", "advice"),
    [("objet=before", "'object'"), ("adposition=yes", "postpositions"), ("order=SSV", "SOV")],
)
def test_a_wrong_answer_gets_advice(setting, advice):
    with pytest.raises(InputError, match=advice):
        read_answers([setting])
