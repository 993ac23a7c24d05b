from corpus.files import write_lines
from corpus.sample.pairs import extended_pairs
from experiment.text.data import Data
from experiment.text.language import AS_LISTED
from experiment.text.sources import Pairs
from runtime.cache import Cache
from workbench.corpora import inspection


def test_workers_find_what_one_process_finds(tmp_path, monkeypatch):
    rows = [f"{' '.join(p.english)}\t{''.join(p.japanese)}" for p in extended_pairs(60)]
    write_lines(table := tmp_path / "pairs.tsv", [*rows, rows[0], "CafÃ© .\tКафе"])
    data = Data(source_language="ja", train=Pairs(table=table), language=AS_LISTED)
    monkeypatch.setattr(inspection, "LETTERS_WORTH_WORKERS", 1)
    alone, shared = (inspection.health_of(Cache(tmp_path / str(n), cores=n), data) for n in (1, 2))
    assert alone == shared
    assert {"duplicates", "garbled", "script"} <= {each.kind for each in shared[0].findings}
