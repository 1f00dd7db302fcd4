"""Records Helm releases. No chart is downloaded or rendered: see `charts` for the stand-ins."""

from __future__ import annotations

import threading

from eks_efa.testing.protobuf import Values
from sandbox.aws.cloud import Cloud
from sandbox.kubernetes import charts, jobset
from sandbox.kubernetes.api import KubernetesApi, Object
from sandbox.processes import SandboxError, wait_for

_CRD = {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}
_PLACEHOLDER_LABEL = {"sandbox/placeholder": "true"}
_lock = threading.Lock()


def id_of(release: Values) -> str:
    return f"{release.get('namespace', 'default')}/{release['name']}"


def install(api: KubernetesApi, cloud: Cloud, release: Values) -> None:
    name = release.get("namespace", "default")
    namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}}
    if not api.get(namespace):
        if not release.get("createNamespace"):
            raise SandboxError(f'namespaces "{name}" not found')
        api.apply(namespace)
    if charts.name_of(release) == "jobset":
        jobset.install(api)
    cloud.releases[id_of(release)] = release
    for deployment in charts.deployments(release):
        api.apply(deployment)
    cloud.warnings.append(f"The Helm chart {release['chart']} was recorded, and not rendered or installed.")


def uninstall(api: KubernetesApi, cloud: Cloud, id_: str) -> None:
    for deployment in charts.deployments(cloud.releases.pop(id_)):
        api.delete(deployment)
    if not cloud.releases:
        for crd in api.all(_CRD["apiVersion"], _CRD["kind"]):
            if crd["metadata"].get("labels") == _PLACEHOLDER_LABEL:
                api.delete_and_wait(crd)


def run_controllers(api: KubernetesApi, cloud: Cloud) -> None:
    """Takes one step of each installed chart's stand-in controller."""
    if "jobset" in map(charts.name_of, list(cloud.releases.values())):
        jobset.sync(api)


def define_kind(api: KubernetesApi, cloud: Cloud, manifest: Object) -> None:
    """Adds a CRD with no schema for an unknown kind, assuming that a recorded chart defines it."""
    (group, _, version), kind = manifest["apiVersion"].rpartition("/"), manifest["kind"]
    plural = f"{kind.lower()}s"
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": group,
        "names": {"kind": kind, "plural": plural},
        "scope": "Namespaced" if "namespace" in manifest["metadata"] else "Cluster",
        "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
    }
    metadata = {"name": f"{plural}.{group}", "labels": _PLACEHOLDER_LABEL}
    with _lock:
        if not api.serves(manifest["apiVersion"], kind):
            api.apply(_CRD | {"metadata": metadata, "spec": spec})
            wait_for(f"the API server to serve {kind}", lambda: api.serves(manifest["apiVersion"], kind))
            cloud.warnings.append(f"No schema checked {kind}, whose CRD would come from a Helm chart.")
