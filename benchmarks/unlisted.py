"""Turkish and Uyghur under their own names, and under one that no list has.

Usage: python benchmarks/unlisted.py

The data and the figures are those of morphs.py. The control gets nothing proposed from its text.
"""

import json

from morphs import build, examine, load, split_lines

from corpus.languages import LanguagePair, find_language
from corpus.proposal import proposed_language
from lexicon.segmentation import sentencepiece_cuts


def main():
    results, english, unlisted = {}, find_language("en"), find_language("Made-up")
    for code in ("tr", "ug"):
        pairs = [line[::-1] for line in split_lines(code)["real"]]
        languages = {
            "listed": proposed_language(LanguagePair(find_language(code), english), pairs),
            "unlisted": proposed_language(LanguagePair(unlisted, english), pairs),
            "control": unlisted,
        }
        for name, language in languages.items():
            real, dev, _ = load(code, language, monolingual=False)
            lexicon = build(real, language, sentencepiece_cuts if language.suffixing else None)
            figures = {key: round(n, 3) for key, n in examine(lexicon, real, dev, code).items()}
            results[f"{code} {name}"] = figures | {"alternations": language.alternations}
            print(code, name, results[f"{code} {name}"], flush=True)
    print(json.dumps(results))


if __name__ == "__main__":
    main()
