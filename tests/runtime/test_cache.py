from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from corpus.errors import InputError
from corpus.progress import Note
from runtime.cache import Cache, stage


@pytest.fixture
def cache(tmp_path):
    return Cache(tmp_path / "cache")


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "input").write_text("abc")
    return path


@pytest.fixture
def calls():
    return []


@pytest.fixture
def repeat(calls):
    @stage(Path, version=1)
    def repeat(work, file, times=1):
        calls.append(times)
        work.progress(Note("noted"))
        (work.out / "text").write_text(file.read_text() * times)

    return repeat


def test_a_stage_is_keyed_by_content_and_settings_not_by_path(cache, file, repeat, calls):
    first = repeat(cache, file, 2)
    moved = file.rename(file.with_name("moved"))
    assert repeat(cache, moved, 2) == first
    assert calls == [2]
    assert repeat(cache, moved, 3) != first
    moved.write_text("xyz")
    assert (repeat(cache, moved, 2) / "text").read_text() == "xyzxyz"


def test_a_new_version_runs_again(cache, file, repeat):
    assert stage(Path, version=2)(repeat.fill)(cache, file) != repeat(cache, file)


def test_notes_are_heard_again_from_the_cache(cache, file, repeat, calls):
    heard = []
    for _ in range(2):
        repeat(Cache(cache.root, heard.append), file)
    assert (heard, calls) == ([Note("noted")] * 2, [1])


@pytest.mark.parametrize("name", ["text", "stage.json"])
def test_a_truncated_entry_is_made_again(cache, file, repeat, name):
    (repeat(cache, file) / name).write_text("a")
    assert not repeat.is_done(cache, file)
    assert (repeat(cache, file) / "text").read_text() == "abc"


def test_callers_at_once_share_one_run(cache, file, repeat, calls):
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: repeat(cache, file), range(4)))
    assert (len(folders), calls) == (1, [1])


@pytest.mark.parametrize(("resumable", "left"), [(True, {"0", "1"}), (False, {"1"})])
def test_only_a_resumable_stage_finds_what_a_failed_attempt_left(cache, calls, resumable, left):
    @stage(Path, version=1, resumable=resumable)
    def flaky(work):
        (work.out / str(len(calls))).touch()
        calls.append(1)
        if len(calls) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        flaky(cache)
    assert not flaky.is_done(cache)
    assert {path.name for path in flaky(cache).glob("[0-9]")} == left


def test_a_missing_input_is_named(cache, tmp_path, repeat):
    with pytest.raises(InputError, match="absent"):
        repeat(cache, tmp_path / "absent")
