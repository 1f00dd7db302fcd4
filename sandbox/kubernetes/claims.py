"""Watches Kubernetes bind a stack's claims, and schedules a pod that mounts them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sandbox.kubernetes.api import KubernetesApi, Object
from sandbox.kubernetes.queue import create_admitted
from sandbox.processes import wait_for


def bound_claims(api: KubernetesApi) -> dict[tuple[str, str], str]:
    """Waits until every static claim is bound. Returns their volumes, by namespace and claim."""

    def static() -> list[Object]:
        return [each for each in api.all("v1", "PersistentVolumeClaim") if each["spec"].get("volumeName")]

    wait_for(
        "the claims to be bound", lambda: all(each["status"]["phase"] == "Bound" for each in static()), 60
    )
    return {
        (each["metadata"]["namespace"], each["metadata"]["name"]): each["spec"]["volumeName"]
        for each in static()
    }


def schedule_with(api: KubernetesApi, namespace: str, claims: Sequence[str], placement: Object) -> str:
    """Submits a pod that `restricted` admits, with the claims mounted, and returns its node."""
    container = {
        "name": "reader",
        "image": "example.invalid/reader",
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
        "volumeMounts": [{"name": claim, "mountPath": f"/mnt/{claim}"} for claim in claims],
    }
    spec: Object = {
        "containers": [container],
        "securityContext": {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}},
        "volumes": [{"name": claim, "persistentVolumeClaim": {"claimName": claim}} for claim in claims],
        **{key: placement[key] for key in ("nodeSelector", "tolerations") if key in placement},
    }
    metadata = {"name": "mounts-claims", "namespace": namespace}
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
    account = {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata | {"name": "default"}}
    wait_for("the default service account", lambda: api.get(account))
    create_admitted(api, pod)
    node = wait_for("the pod with claims to be scheduled", lambda: api.get(pod)["spec"].get("nodeName"), 60)
    api.delete(pod)  # A claim cannot be deleted while a pod uses it.
    return str(node)


def demonstrate(api: KubernetesApi, outputs: Object) -> Iterator[str]:
    """The lines that `make sandbox` prints. The pod goes to the first group that has nodes."""
    labels = [node["metadata"]["labels"].items() for node in api.all("v1", "Node")]
    jobs = [group["job"] for group in outputs.get("nodeGroups", {}).values()]
    placement: Object = next(
        (job for job in jobs if any(job["nodeSelector"].items() <= each for each in labels)), {}
    )
    volumes = bound_claims(api)
    for (namespace, claim), volume in volumes.items():
        yield f"{namespace}/{claim} is bound to {volume}"
    for namespace in dict.fromkeys(namespace for namespace, _ in volumes):
        claims = [claim for each, claim in volumes if each == namespace]
        node = schedule_with(api, namespace, claims, placement)
        yield f"a pod in {namespace} with {', '.join(claims)} -> {node}"
