"""Follows a job until it has ended. It only reads."""

from __future__ import annotations

from collections.abc import Callable

from eks_efa.kube.errors import KubectlError, NotFound
from eks_efa.kube.poll import Clock, Poll
from eks_efa.status.model import JobReport

_OUTAGE_SECONDS = 900  # A laptop's network comes and goes, and EKS replaces its API servers.


def wait_for_end(read: Callable[[], JobReport], tell: Callable[[str], None], clock: Clock) -> JobReport:
    """Tells of each change, and returns the last report.

    Raises:
        NotFound: The job was deleted.
        KubectlError: The cluster has not answered for a long time.
    """
    poll = Poll(clock=clock, first_pause=1, longest_pause=30, growth=1.3)
    for _ in poll:
        try:
            report = read()
        except NotFound:
            raise
        except KubectlError as error:
            if poll.has_changed(KubectlError):
                tell(f"{error.findings[0].reason}\nTrying again for {_OUTAGE_SECONDS // 60} minutes.")
            if poll.unchanged_for > _OUTAGE_SECONDS:
                raise
            continue
        diagnosis = report.diagnosis
        if diagnosis.state.is_final:
            break
        if poll.has_changed((diagnosis.state, diagnosis.why, report.attempt)):
            fix = f" Fix: {diagnosis.fix}" if diagnosis.fix else ""
            tell(f"{diagnosis.state}: {diagnosis.why}{fix}")
            poll.hurry()
    return report
