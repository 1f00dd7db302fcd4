"""Corrections to the jobs that `job` prints, and that `verify` builds in the same way."""

from tests.released.correction import Correction

_CONTAINER = "spec.template.spec.containers.job"
_SECRET = "Variables may be secrets."
_NESTED = "A torchrun inside a rank repeated every rank."
_STOPPED = "An evicted program that exited with 0 at once made its job Complete."

CORRECTIONS = [
    Correction("*-job-*", "Job::*", f"{_CONTAINER}.lifecycle*", _STOPPED),
    Correction("*-job-*", "Job::*", "spec.template.spec.terminationGracePeriodSeconds", _STOPPED),
    Correction("*-job-*", "PodDisruptionBudget::*", "added", "A rolling restart ended the job."),
    Correction("*-job-*", "Secret::*-env-*", "added", _SECRET),
    Correction("*-job-*", "Job::*", f"{_CONTAINER}.env.OMP_NUM_THREADS.*", _SECRET),
    Correction("*-job-*", "Job::*", f"{_CONTAINER}.env.PET_MONITOR_INTERVAL.*", _NESTED),
    Correction("*", "Job::*", f"{_CONTAINER}.imagePullPolicy", "Nodes ran the copy that they had."),
    Correction("*", "Job::*", f"{_CONTAINER}.command", f"{_NESTED} mpirun's files followed TMPDIR."),
]
