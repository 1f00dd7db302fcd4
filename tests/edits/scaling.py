"""The autoscaler and the queue."""

from eks_efa.spec.base import Edit
from tests.edit_cases import ClusterCase
from tests.helpers import group

ON = {
    "autoscaler": True,
    "queue": True,
    "namespaces": ["a", "b"],
    "nodeGroups": [group(size={"min": 0, "max": 4})],
}
OFF = {"namespaces": ["a"]}

CASES = [
    ClusterCase("autoscaler queue", OFF, {"autoscaler": True, "queue": True}),
    ClusterCase("autoscaler.scaleDownAfter", ON, {"autoscaler.scaleDownAfter": "1h"}),
    ClusterCase("queue.borrow", ON, {"queue.borrow": False}),
    ClusterCase("queue.reclaim queue.version", ON, {"queue": {"reclaim": True, "version": "0.20.0"}}),
    ClusterCase("queue.priorities queue.required", ON, {"queue": {"priorities": True, "required": True}}),
    ClusterCase("namespaces.share", ON, {"namespaces": [{"name": "a", "share": "75%"}, "b"]}),
    ClusterCase("turned off", ON, {"autoscaler": None, "queue": None}, effect=Edit.IN_PLACE),
]
