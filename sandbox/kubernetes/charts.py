"""The Deployment that each known Helm chart would make, so that `verify` finds it. Its pod idles."""

from __future__ import annotations

from collections.abc import Iterator

from eks_efa.testing.protobuf import Values
from sandbox.kubernetes.api import Object

# By the chart's name: the Deployment's name, and its section of the values, if it has one.
_CONTROLLERS = {
    "jobset": ("jobset-controller", "controller"),
    "kuberay-operator": ("kuberay-operator", None),
    "kueue": ("kueue-controller-manager", "controllerManager"),
    "lws": ("lws-controller-manager", None),
}


def name_of(release: Values) -> str:
    return str(release["chart"].rpartition("/")[2])


def deployments(release: Values) -> Iterator[Object]:
    if not (known := _CONTROLLERS.get(name_of(release))):
        return
    name, section = known
    labels = {"app.kubernetes.io/name": name}
    values = release.get("values", {})
    pod = {
        "nodeSelector": (values.get(section, {}) if section else values).get("nodeSelector", {}),
        "containers": [{"name": "manager", "image": f"example.invalid/{name}"}],
    }
    yield {
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name, "namespace": release.get("namespace", "default")},
        "spec": {
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod},
        },
    }
