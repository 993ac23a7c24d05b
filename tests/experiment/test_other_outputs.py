import pytest

from corpus.errors import InputError
from experiment.run import run_experiment


@pytest.fixture
def halves(toy_experiment, tmp_path):
    """Dev and test are halves of one set, of which another system's output numbers the lines."""

    def experiment(lines, **settings):
        (other := tmp_path / "other.txt").write_text("".join(f"L{n + 1}\n" for n in range(lines)))
        data = toy_experiment().data.model_dump(exclude_none=True)
        data |= {
            name: data["dev"] | {"half": half} for name, half in (("dev", "odd"), ("test", "even"))
        }
        return toy_experiment(data=data, outputs={"test": {"Big model": other}}, **settings)

    return experiment


@pytest.mark.parametrize("reverse", [False, True])
def test_a_run_keeps_the_same_half_of_the_references_and_of_other_outputs(
    halves, tmp_path, reverse
):
    out = tmp_path / "run"
    results = run_experiment(halves(10, systems="adapted-smt", reverse=reverse), out, cores=1)
    test = results.sets["test"]
    given = (tmp_path / ("dev.shp" if reverse else "dev.es")).read_text().splitlines()
    assert (out / test.raw_references).read_text().splitlines() == given[1::2]
    assert (out / test.outputs["Big model"]).read_text().split() == ["L2", "L4", "L6", "L8", "L10"]
    assert results.systems["adapted-smt"].chrf > 80


def test_an_output_of_another_length_is_refused_before_any_training(halves, tmp_path):
    with pytest.raises(InputError, match=r"other\.txt.* gives 4 lines, but the test set has 5"):
        run_experiment(halves(8), tmp_path / "run", cores=1)
    assert not list((tmp_path / "cache").rglob("train"))
