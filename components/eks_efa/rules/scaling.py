"""Rules on the autoscaler and the queue."""

from eks_efa.rules.base import Rule

RULES = {
    "accelerator-label": Rule("The autoscaler would count a labelled node with no whole GPU as unready."),
    "autoscaled-untainted": Rule("Ordinary pods can keep an autoscaled group's nodes running."),
    "no-autoscaler": Rule("A group has a size range, and the stack installs no autoscaler."),
    "queue-above-block": Rule("A Capacity Block has fewer nodes than the queue admits."),
    "queue-device-uncounted": Rule("Devices whose plugin is off are in no quota.", overridable=True),
    "queue-groups": Rule("There are more groups than a Kueue queue holds."),
    "queue-nodes-unused": Rule("Without borrowing, some nodes are in no namespace's share."),
    "queue-share-empty": Rule("Without borrowing, a namespace gets no node of a group."),
    "queue-shares": Rule("The namespaces' shares add up to more than 100%."),
    "queue-skips-rayservice": Rule("This Kueue is too old to queue a RayService."),
    "queue-version": Rule("This Kueue lacks the API that the queues use."),
    "queue-version-untested": Rule("This Kueue does not support the cluster's Kubernetes version."),
    "system-type-arm64": Rule("A pod that must run on the system group has no arm64 image."),
}
