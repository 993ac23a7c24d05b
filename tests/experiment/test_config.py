import pytest

from corpus.errors import InputError
from experiment.config import load_experiment, shipped_experiments
from experiment.settings import write_settings


def load(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "e.toml").write_bytes(text.encode(encoding))
    return load_experiment(path)


@pytest.mark.parametrize("name", shipped_experiments())
def test_shipped_experiments_load_and_survive_saving(tmp_path, name):
    experiment = load_experiment(name)
    write_settings(tmp_path / "saved.toml", experiment)
    assert load_experiment(tmp_path / "saved.toml") == experiment


def test_one_value_stands_for_a_list_and_paths_count_from_the_file(tmp_path):
    text = 'data = "sample"\r\nseeds = 7\r\nrules = ["xu-2009", "sub/my.rules"]\r\n'
    experiment = load(tmp_path, text, "utf-16")
    assert experiment.seeds == (7,)
    assert experiment.rules == ("xu-2009", tmp_path / "sub" / "my.rules")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('data = "sample"\nseed = 1', 2, "Did you mean 'seeds'"),
        ('data = "sample"\nsystems = ["sup", "reordr"]', 2, "Did you mean 'reorder'"),
        ('\ndata = "tanaca"', 2, "Did you mean 'tanaka'"),
        ('data = "sample"\npairs = 0', 2, "greater than 0"),
        ('data = "sample"\n[model]\n\nepoch = 3', 4, "Did you mean 'epochs'"),
        ('data = "sample"\n[model]\npreset = "fast"', 3, "'quick'"),
        ('data = "sample"\n[model]\ndropout = 7', 3, "between 0 and 0.9"),
        ("\n\ndata = “sample”", 3, "straight quotes"),
        ('data =\u00a0"sample"', 1, "no-break space"),
        ("pairs = 5", None, "'data' is missing"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load(tmp_path, text)
    assert (caught.value.file.name, caught.value.line) == ("e.toml", line)
