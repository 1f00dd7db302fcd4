"""How `submit --wait` rides out an API server that does not answer. tests/sandbox has the real one."""

from itertools import chain, repeat
from types import SimpleNamespace

import pytest

from eks_efa.kube.errors import Unreachable
from eks_efa.kube.jobs import JobState
from eks_efa.submit.wait import wait_for_end


class Clock:
    now = 0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def reader(states):
    """None is a call that gets no answer."""
    remaining = iter(states)

    def read():
        if (state := next(remaining)) is None:
            raise Unreachable("No answer.", "")
        return SimpleNamespace(attempt=0, diagnosis=SimpleNamespace(state=state, why="So.", fix=None))

    return read


def test_each_change_is_told_once_and_short_outages_do_not_add_up():
    clock, told, outage = Clock(), [], [None] * 30
    states = [*[JobState.QUEUED] * 500, *outage, JobState.RUNNING, *outage, JobState.FAILED]

    assert wait_for_end(reader(states), told.append, clock).diagnosis.state is JobState.FAILED
    assert [line.split()[0] for line in told] == ["queued:", "No", "running:", "No"]


def test_it_gives_up_after_a_quarter_of_an_hour():
    clock = Clock()
    with pytest.raises(Unreachable):
        wait_for_end(reader(chain([JobState.RUNNING], repeat(None))), print, clock)
    assert 900 < clock.now < 960
