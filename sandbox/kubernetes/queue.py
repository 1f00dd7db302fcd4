"""Does for the sandbox's own pods what Kueue would, which does not run here. `queue.required` needs that."""

from __future__ import annotations

from sandbox.kubernetes.api import KubernetesApi, Object

ADMITTED = {
    "spec": {"suspend": False, "template": {"metadata": {"labels": {"kueue.x-k8s.io/podset": "main"}}}}
}
"""The merge patch that starts a queued Job."""


def create_admitted(api: KubernetesApi, pod: Object) -> None:
    """Creates the pod behind Kueue's scheduling gate, and lifts it."""
    api.apply(pod | {"spec": pod["spec"] | {"schedulingGates": [{"name": "kueue.x-k8s.io/admission"}]}})
    api.request("PATCH", api.path_of(pod), {"spec": {"schedulingGates": None}}, "merge-patch+json")
