"""A few of the kills that `bench/sigkill.py` makes a hundred of."""

from tests.simulation.killing import kill_under_load


def test_a_pipe_that_is_killed_under_load_loses_and_doubles_nothing(tmp_path):
    figures, complaints = kill_under_load(tmp_path, kills=3)
    assert complaints == []
    assert figures["kills"] == 3
    assert figures["coins paid"] > 0
