"""Finished runs written by hand, so that these tests train nothing."""

from datetime import UTC, datetime
from random import Random

import pytest

from corpus.files import write_lines, write_text
from corpus.languages import Language, find_language
from corpus.tokenise import Tokeniser
from eval.metrics import corpus_score
from experiment.results import RESULTS, SETTINGS, Results, read_results
from experiment.scoring import read_text, scored, signatures
from nmt.curve import Point, write_curve

WORDS = {f"{n}word": f"{n}語" for n in range(40)}
SHARE_WRONG = {"sup": 0.5, "no-reorder": 0.45, "reorder": 0.2, "back": 0.1}
USUAL = ("sup", "no-reorder", "reorder")


def sentences(count, seed):
    random = Random(seed)
    return [random.sample(list(WORDS), 4 + n % 20) for n in range(count)]


def mirrored(words):
    return [WORDS[word] for word in reversed(words)]


@pytest.fixture(scope="session")
def make_run():
    def make(
        folder, *, pairs=(100,), seeds=(1,), systems=USUAL, rule="head last", sample=1, **overrides
    ):
        """As version 0.2 left it, with no chrF++ and no running text."""

        def save(name, lines):
            write_lines(folder / name, map(" ".join, lines))
            return name

        held_out = {"dev": sentences(60, sample), "test": sentences(40, -sample - 100)}

        def output(own, split, system, seed):
            random, wanted = Random(f"{own} {seed} {rule}"), held_out[split]
            lines = [
                [w if random.random() > SHARE_WRONG[system] else "um" for w in s] for s in wanted
            ]
            scores = {
                metric: corpus_score(metric, lines, wanted) for metric in ("bleu", "chrf", "ribes")
            }
            return {**scores, "hypotheses": save(f"{own}/{split}.txt", lines), "novel": None}

        def cell(system, amount, seed):
            own = f"systems/{system}-{amount}-{seed}"
            curve = [Point(n, 10 * n, 0, 0, 5 / n, 6 / n, 3 * n) for n in (1, 2, 3)]
            write_curve(folder / own / "model", curve)
            if system == "reorder":
                write_text(folder / own / "rules/mine.rules", f'rule "R"\n  at VB*\n  {rule}\n')
                write_text(
                    folder / own / "lexicon.tsv", f"owl\t梟\tlinks\t3\nrule\t{rule}\tedit\t1\n"
                )
            return {
                **output(own, "test", system, seed),
                "system": system,
                "pairs": amount,
                "seed": seed,
                "rules": None,
                "folder": own,
                "dev": output(own, "dev", system, seed),
            }

        def training(amount):
            flags = {s: [str(int(n < 7)) for n in range(len(held_out[s]))] for s in held_out}
            return {
                "pairs": amount,
                "monolingual": 500,
                "monolingual_digest": "d",
                "source": save(f"train-{amount}.source", map(mirrored, sentences(amount, 7))),
                "target": save(f"train-{amount}.target", sentences(amount, 7)),
                "near_duplicates": {split: save(f"{split}.near", flags[split]) for split in flags},
            }

        sets = {
            split: {
                "source": save(f"{split}.source", map(mirrored, lines)),
                "references": save(f"{split}.reference", lines),
            }
            for split, lines in held_out.items()
        }
        results = {
            "name": folder.name,
            "finished": datetime.now(UTC),
            "seconds": 1,
            "notes": [],
            "source_language": "ja",
            "target_language": "en",
            "demonstration": False,
            "tokenisers": {"source": "spaces", "target": "spaces"},
            "signatures": {},
            "references": "test.reference",
            "systems": {},
            "sets": sets,
            "runs": [cell(s, n, seed) for n in pairs for s in systems for seed in seeds],
            "training": [training(amount) for amount in pairs],
        }
        write_text(folder / SETTINGS, 'data = "sample"\n')
        write_text(folder / RESULTS, Results(**results | overrides).model_dump_json())
        return folder

    return make


@pytest.fixture(scope="session")
def make_cased_run(make_run):
    """From Spanish into a model-written language that has + and : as letters."""
    source, target = (
        Tokeniser(find_language("es")),
        Tokeniser(Language("qaa", "Teka", "Latin", letters="+:")),
    )

    def make(folder, **options):
        results = read_results(make_run(folder, **options))

        def rewritten(name, reader):
            lines = (folder / name).read_text("utf-8").replace("word", "k+ma:e\u0301").splitlines()
            lines = [f"¿Ne+ {line.replace(' ', ', ', 1)}?" for line in lines]
            write_lines(folder / f"{name}.running", lines)
            write_lines(folder / name, (" ".join(reader.words(line)) for line in lines))
            return f"{name}.running"

        for split, own in results.sets.items():
            own.raw_source = rewritten(own.source, source)
            own.raw_references = rewritten(own.references, target)
            references = read_text(folder, own.references, own.raw_references, target)
            for cell in results.runs:
                output = cell.dev if split == "dev" else cell
                path = folder / (cased := rewritten(output.hypotheses, target))
                write_text(path, path.read_text("utf-8").replace("¿Ne+", "¿ne+", 20))
                found = scored(folder, output.hypotheses, cased, references, f"{split}.near")
                vars(output).update(vars(found))
        results.languages = {"source": source.language, "target": target.language}
        results.tokenisers = {"source": source.name, "target": target.name}
        results.cased_signatures = signatures(references.running)
        write_text(folder / RESULTS, results.model_dump_json())
        return folder

    return make
