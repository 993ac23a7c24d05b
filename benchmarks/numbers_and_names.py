"""How many numbers and unseen names reach each system's output, beside the bare model's.

    python benchmarks/numbers_and_names.py RUN SOURCE REFERENCE

A number is any group of digits in the source. A name is a word with a capital that the source and
the reference both have, and the run's training pairs do not.
"""

import argparse
import re
from pathlib import Path

from sacrebleu import corpus_bleu, corpus_chrf

from corpus.text import read_lines
from corpus.tokenise import Tokeniser
from experiment.results import read_results
from experiment.translating.translator import Translator, load_translator


def bare_output(translator: Translator, lines: list[str]) -> list[str]:
    reader = Tokeniser(translator.facts.source)
    lookup = translator.lexicon.to_bridge if translator.lexicon else None
    found = translator.model.translate(list(map(reader.words, lines)), lookup=lookup)
    pairs = zip(found, lines, strict=True)
    return [translator.conventions.text(each.tokens, (line, reader)) for each, line in pairs]


def share(wanted: list[set[str]], outputs: list[str], pattern: str) -> str:
    pairs = zip(wanted, outputs, strict=True)
    found = sum(bool(re.search(pattern.format(w), line)) for words, line in pairs for w in words)
    total = sum(map(len, wanted))
    return f"{found}/{total} = {found / max(1, total):.1%}"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    for name in ("run", "source", "reference"):
        options.add_argument(name, type=Path)
    given = options.parse_args()
    sources, references = list(read_lines(given.source)), list(read_lines(given.reference))
    results = read_results(given.run)
    reader = Tokeniser(results.language("source"))
    seen = set(re.findall(r"\w+", (given.run / results.training[0].source).read_text("utf-8")))
    numbers = [set(re.findall(r"[0-9]+", line)) for line in sources]
    names = [
        {
            word
            for word in set(re.findall(r"\w\w+", line)) & set(re.findall(r"\w+", reference))
            if word[0].isupper() and reader.fold([word])[0] not in seen
        }
        for line, reference in zip(sources, references, strict=True)
    ]
    print("system\tcarried\tnumbers\tnames\tBLEU\tchrF++")
    for system, cell in results.systems.items():
        translator = load_translator(given.run, cell)
        carried = [each.text for each in translator.translate(sources)]
        for label, outputs in (("no", bare_output(translator, sources)), ("yes", carried)):
            shares = share(numbers, outputs, r"(?<!\d){}(?!\d)"), share(names, outputs, r"\b{}")
            bleu = corpus_bleu(outputs, [references]).score
            chrf = corpus_chrf(outputs, [references], word_order=2).score
            print(system, label, *shares, f"{bleu:.1f}", f"{chrf:.1f}", sep="\t")


if __name__ == "__main__":
    main()
