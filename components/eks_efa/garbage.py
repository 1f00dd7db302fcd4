"""Tunes Python's garbage collector for a whole process. Only entry points call this, never the library."""

import atexit
import gc


def collect_less_often(objects: int = 50_000) -> None:
    """Raises the collector's threshold.

    That saves about a tenth of a run's CPU time, which would go on scanning imported classes for garbage.
    It then collects after this many new objects. The collector stays on, as `verify` may run for days.
    """
    gc.set_threshold(objects)
    atexit.register(gc.freeze)  # Skips the full collection at exit.
