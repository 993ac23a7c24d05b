"""`unsup` reads a cipher of English, having seen no sentence both plain and enciphered."""

import codecs
from random import Random

from sacrebleu import corpus_bleu

from corpus.sample.notation import rows
from experiment.config import Experiment
from experiment.run import run_experiment
from experiment.settings import validated

ENTRIES = [entry for _, entries in rows("words.txt") for entry in entries.split()]
NOUNS = [entry.split("=")[0].lower() for entry in ENTRIES[:48]]
VERBS = [forms.split()[2] for forms, _ in rows("verbs.txt")][:16]


def english(count):
    """Different sentences. As in real text, words that share a topic come together."""
    random, found = Random(1), {}
    topics = [(random.sample(NOUNS, 8), random.sample(VERBS, 2)) for _ in range(20)]
    while len(found) < count:
        nouns, verbs = random.choice(topics)
        a, b, c, d = random.sample(nouns, 4)
        found[f"the {a} {random.choice(verbs)} a {b} with {c} {d}"] = None
    return list(found)


def test_unsup_recovers_a_planted_cipher(tmp_path):
    plain = english(20_060)
    loans = sorted([*NOUNS, *VERBS])[::3]  # the mapping starts from words that are spelled alike

    def written(name, lines, *, secret=False):
        def spelled(word):
            return codecs.encode(word, "rot13") if secret and word not in loans else word

        (tmp_path / name).write_text("\n".join(" ".join(map(spelled, n.split())) for n in lines))
        return tmp_path / name

    def sides(name, sources, targets):
        source = written(f"{name}.source", sources, secret=True)
        return {"source": source, "target": written(f"{name}.target", targets)}

    more = sides("more", plain[60::2], plain[61::2])
    data = {
        "source_language": "Cipher",
        "tokenized": True,
        "train": sides("train", plain[60:2_460:2], plain[61:2_460:2]),  # no pair is a translation
        "dev": sides("dev", *[plain[:10]] * 2),
        "test": sides("test", *[plain[10:60]] * 2),
    }
    vectors = {"dimensions": 16, "source_text": more["source"], "target_text": more["target"]}
    model = {"hidden_size": 32, "embedding_size": 32, "epochs": 8, "dropout": 0, "beam": 1}
    table = {"data": data, "systems": "unsup", "model": model, "lexicon": {"embeddings": vectors}}
    results = run_experiment(validated(table, Experiment), tmp_path / "run", cores=1)
    cipher = data["test"]["source"].read_text().splitlines()
    assert corpus_bleu(cipher, [plain[10:60]]).score < 10
    assert results.systems["unsup"].bleu > 50
