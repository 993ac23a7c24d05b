"""With Spanish as the bridge: what the starters do to tau, and how well clitics are cut.

REORDERLAB_DATA must name a folder with americas/ and glossed/. No test set is read.
"""

import os
from collections import Counter
from pathlib import Path

from corpus.contractions import as_bridge
from corpus.languages import find_language
from corpus.text import read_lines
from corpus.tokenise import Tokeniser
from experiment.text.data import Data
from experiment.text.sources import Pairs
from experiment.text.splits import NO_DRAW
from reorder.parsers.choice import rules_for
from reorder.parsers.spacy_models import find_model
from runtime.cache import Cache
from workbench.studio.sentences import MAX_SIZE, CorpusSentences

DATA = Path(os.environ.get("REORDERLAB_DATA", "."))
SPANISH = as_bridge(find_language("es"))
STARTERS = ("identity", "head-final", "verb-initial", "verb-medial")


def corpus(code: str) -> Data:
    def pairs(part: str) -> Pairs:
        if code == "usp":
            return Pairs(table=DATA / f"glossed/usp-{part}.txt")
        stem = DATA / "americas" / code / part
        return Pairs(source=stem.with_suffix(f".{code}"), target=stem.with_suffix(".es"))

    train, dev = pairs("train"), pairs("dev")
    return Data(source_language=code, target_language="es", train=train, dev=dev, split=NO_DRAW)


def starters() -> None:
    sets = [rules_for(name, SPANISH) for name in STARTERS]
    print("Language | Pairs |", " | ".join(STARTERS))
    for data in map(corpus, ("bzd", "shp", "hch", "cni", "usp")):
        for source in CorpusSentences(data, size=MAX_SIZE), CorpusSentences(data, "dev"):
            scorer = source.load(Cache(), sets[1]).scorer
            taus = (f"{scorer.score(rules).tau:.3f}" for rules in sets)
            count = f"{source.split}, {scorer.unchanged.scored:,}"
            print(data.languages.language.name, count, *taus, sep=" | ", flush=True)


def clitics() -> None:
    """The parser's lemma for a verb with pronouns has a space in it, as in `dar tú él`."""
    import spacy
    from spacy.tokens import Doc

    nlp, reader = spacy.load(find_model("es_core_news_md"), exclude=["ner"]), Tokeniser(SPANISH)
    lines = [each for each in map(reader.written, read_lines(DATA / "americas/news.es")) if each]
    found: dict[tuple[bool, bool], Counter[str]] = {}
    returned = 0
    for tokens, doc in zip(lines, nlp.pipe(Doc(nlp.vocab, t) for t in lines), strict=True):
        returned += reader.contractions.join(reader.contractions.split(tokens)) == tokens
        for words, token in zip(reader.contractions.cut(tokens), doc, strict=True):
            is_cut = len(words) > 1 and words[1].startswith("-")
            has_pronoun = token.pos_ in ("VERB", "AUX") and " " in token.lemma_
            found.setdefault((is_cut, has_pronoun), Counter())[token.lower_] += 1
    print(f"Lines that are joined again as they were: {returned:,} of {len(lines):,}")
    for key, name in (
        ((True, True), "Both"),
        ((True, False), "Only ours"),
        ((False, True), "Missed"),
    ):
        print(
            f"{name}: {found[key].total():,}:",
            *(word for word, _ in found[key].most_common(500 * (name != "Both"))),
        )


if __name__ == "__main__":
    starters()
    clitics()
