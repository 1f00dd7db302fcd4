"""Rules of `eks-efa job` and `eks-efa verify`."""

from eks_efa.rules.base import Rule

RULES = {
    "job-claim-skipped": Rule("A job's group cannot mount one of its namespace's claims.", overridable=True),
    "job-code": Rule("A job's code cannot be read, or is too large for a Secret."),
    "job-devices": Rule("A job asks for a number of GPUs or Neuron devices that no pod can have."),
    "job-folder": Rule("A job's code or scratch folder would hide a claim, or the container's own files."),
    "job-launcher": Rule("A job on several nodes names no launcher."),
    "job-limit-per-attempt": Rule("A job has restarts and a time limit, which each attempt gets anew."),
    "job-log-dir": Rule("A job's log folder is on no writable claim.", overridable=True),
    "job-name-taken": Rule("The namespace already has a job or another object of this name."),
    "job-namespace": Rule("A job names none of the stack's namespaces."),
    "job-namespace-unlisted": Rule("A job's namespace is not in the stack.", overridable=True),
    "job-needs-jobset": Rule("A job has restarts, and the stack lacks JobSet."),
    "job-nested-launcher": Rule("A job's command starts a launcher in the wrong place.", overridable=True),
    "job-node-count": Rule("A job's number of nodes is missing, or its command contradicts it."),
    "job-not-queued": Rule("A job's group has no quota in the queue, so the job bypasses it."),
    "job-on-mig": Rule("A job has several processes on MIG devices, where NCCL does not work."),
    "job-option": Rule("An option of a job is invalid."),
    "job-outlasts-blocks": Rule(
        "A job's time limit is longer than any block that is left.", overridable=True
    ),
    "job-priority": Rule("A job names a priority that its queue does not have."),
    "job-secret-missing": Rule("A job names a Secret that its namespace does not have."),
    "job-service-account": Rule("A job's service account is not in the stack."),
    "job-shares-gpus": Rule("A job has more processes on a node than GPUs."),
    "job-spans-blocks": Rule("A job needs the nodes of several Capacity Blocks at once."),
    "job-too-large": Rule("A job needs more nodes than its group or queue could ever give it."),
    "job-user": Rule("A job may run as root, in a restricted namespace."),
    "job-variable": Rule("A job sets a variable that makes libfabric abort."),
    "job-without-devices": Rule("A job gets no accelerator, as the plugin is off.", overridable=True),
    "job-without-efa": Rule("A job's pods get no EFA.", overridable=True),
    "job-without-nvlink": Rule("A job on UltraServer nodes uses EFA, and not NVLink, between them."),
    "outputs-file": Rule("A stack's outputs cannot be read, or describe no single cluster."),
    "unknown-group": Rule("The stack has no node group of this name."),
}
