import copy
import errno
import os
import pickle
import stat
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardrules import ConfigError, FormatError, IllegalAction, Record, king, president, testing
from tests import toy
from tests.helpers import after
from tests.storage.matches import SHORT, played, timed_out

POSIX = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def test_a_record_holds_its_setup_and_actions():
    record = Record.parse(SHORT)
    config = president.Config(players=3, revolution=False)
    first = president.new_game(config, seed=7, deals=["8c Qh | 8d 9d | 4s Ks"])
    texts = ["0 play 8c", "1 play 8d", "timeout"]
    assert (record.game, record.config, record.seed) == (president, config, 7)
    assert record.deals == (first.hands,)
    assert list(map(str, record.actions)) == texts
    assert list(record.states()) == [after(first, *texts[:count]) for count in range(4)]
    assert record.replay() == after(first, *texts)
    assert str(record) == SHORT


def test_a_drawn_seed_is_kept_and_never_shown():
    record = Record.start(king, king.Config())
    assert record.seed == record.replay().seed > 2**128
    assert str(record.seed) not in repr(record)


def test_appending_leaves_the_old_record_alone():
    record = Record.parse(SHORT)
    one, other = record.appended(president.Timeout()), record.appended(president.Play(1, "9d"))
    assert (len(record.actions), len(one.actions), len(other.actions)) == (3, 4, 4)
    assert one != other
    with pytest.raises(AttributeError):
        record.seed = 8


def test_an_illegal_action_is_not_appended():
    with pytest.raises(IllegalAction):
        Record.parse(SHORT).appended(president.Play(2, "As"))
    with pytest.raises(TypeError):
        Record.parse(SHORT).appended(king.Timeout())


@pytest.mark.parametrize("start", [{"seed": -1}, {"seed": True}, {"deals": ["2c | 2c | 3c"]}])
def test_a_bad_start_is_refused(start):
    with pytest.raises(ConfigError):
        Record.start(president, president.Config(players=3), **start)


def test_a_game_whose_states_name_another_game_is_refused():
    class Wrapper:
        name, new_game = "house", staticmethod(president.new_game)

    with pytest.raises(TypeError, match="house must have it as its game, not president"):
        Record.start(Wrapper, president.Config())


@settings(max_examples=settings.default.max_examples // 2)
@given(st.sampled_from([president, king, toy]).flatmap(testing.records))
def test_every_record_survives_its_text_and_pickle(record):
    for again in (
        Record.parse(str(record), games=[record.game]),
        pickle.loads(pickle.dumps(record)),
    ):
        assert again == record
        assert hash(again) == hash(record)
        assert again.replay() == list(record.states())[-1]


def test_a_long_record_compares_hashes_and_pickles():
    record = timed_out(100)
    again = pickle.loads(pickle.dumps(record))
    assert len(record.actions) > 5000
    assert (again, hash(again), again.replay()) == (record, hash(record), record.replay())
    assert copy.deepcopy(record) is record


def test_a_huge_number_of_rounds_costs_nothing():
    record = Record.parse(f"game: president\nseed: 1\nrounds: {10**90}\ntimeout")
    assert record.config.rounds == 10**90
    assert Record.parse(str(record)) == record


def test_save_and_load(tmp_path):
    record = played(king, king.Config())
    Record.parse(SHORT).save(tmp_path / "match.txt")
    record.save(str(tmp_path / "match.txt"))
    assert Record.load(tmp_path / "match.txt") == record
    assert os.listdir(tmp_path) == ["match.txt"]


@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_good_file(tmp_path, monkeypatch, step, fault):
    def fail(*arguments):
        raise fault

    path = tmp_path / "match.txt"
    path.write_text(SHORT)
    monkeypatch.setattr("sys.platform", "linux")  # Where a save syncs through os.fsync.
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(type(fault)):
        played(king, king.Config(), actions=3).save(path)
    assert path.read_text() == SHORT
    assert os.listdir(tmp_path) == ["match.txt"]


@POSIX
@pytest.mark.parametrize(("answer", "fsyncs"), [(None, 0), (errno.ENOTSUP, 2), (errno.EIO, None)])
def test_on_macos_a_save_asks_the_drive_to_empty_its_cache(tmp_path, monkeypatch, answer, fsyncs):
    requests, synced, path = [], [], tmp_path / "match.txt"

    def fcntl(descriptor, request):
        requests.append((request, stat.S_ISDIR(os.fstat(descriptor).st_mode), path.exists()))
        if answer:
            raise OSError(answer, os.strerror(answer))

    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", fcntl)
    monkeypatch.setattr(os, "fsync", synced.append)
    if fsyncs is None:
        with pytest.raises(OSError, match=r"match\.txt"):
            Record.parse(SHORT).save(path)
        assert os.listdir(tmp_path) == []
    else:
        Record.parse(SHORT).save(path)
        assert requests == [(51, False, False), (51, True, True)]
        assert len(synced) == fsyncs


def test_a_record_too_long_to_load_is_not_saved_over_a_good_one(tmp_path, monkeypatch):
    path = tmp_path / "match.txt"
    path.write_text(SHORT)
    monkeypatch.setattr("cardrules._storage.files.MOST_CHARACTERS", 1000)
    with pytest.raises(FormatError, match="too long"):
        played(king, king.Config()).save(path)
    assert path.read_text() == SHORT


def test_a_failed_save_names_the_file_asked_for(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"match\.txt"):
        Record.parse(SHORT).save(tmp_path / "missing" / "match.txt")
    with pytest.raises((IsADirectoryError, PermissionError)):
        Record.parse(SHORT).save(tmp_path)


@POSIX
def test_a_save_keeps_a_link_and_private_permissions(tmp_path):
    real, link = tmp_path / "real.txt", tmp_path / "link.txt"
    real.touch(mode=0o600)
    link.symlink_to(real)
    Record.parse(SHORT).save(link)
    assert link.is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (SHORT, 0o600)


@POSIX
def test_a_record_goes_through_a_pipe(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Thread(target=Record.parse(SHORT).save, args=[pipe], daemon=True)
    writer.start()
    assert str(Record.load(pipe)) == SHORT
    writer.join()
    assert pipe.is_fifo()
