"""Each operator's pinned Helm chart, and the values that it gets."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Values = dict[str, Any]


class Chart(NamedTuple):
    title: str
    version: str
    chart: str  # An oci:// address, or a name in `chart_repository`.
    release: str
    namespace: str
    deployment: str
    image: str  # Its tag is the version.
    values: Callable[[Values, Values], Values]  # From the image's values and the node selector.
    on_removal: str
    chart_repository: str | None = None


def _jobset_values(image: Values, node_selector: Values) -> Values:
    # Its chart requests 500m, which is a quarter of a system node.
    resources = {"requests": {"cpu": "100m"}}
    return {"image": image, "controller": {"nodeSelector": node_selector, "resources": resources}}


def _kuberay_values(image: Values, node_selector: Values) -> Values:
    return {"image": image, "nodeSelector": node_selector}


def _lws_values(image: Values, node_selector: Values) -> Values:
    # Its chart requests a whole CPU and 1 GiB, and sets no limit.
    resources = {"requests": {"cpu": "100m", "memory": "256Mi"}}
    return {"image": {"manager": image}, "nodeSelector": node_selector, "resources": resources}


# By their keys under `operators`. All three keep their CRDs in the chart's `crds` folder, which Helm neither
# updates nor deletes. So a newer version needs a step that updates them, and jobs outlive their operator.
CHARTS: Mapping[str, Chart] = {
    "jobset": Chart(
        title="JobSet",
        version="0.12.0",
        chart="oci://registry.k8s.io/jobset/charts/jobset",
        release="jobset",
        namespace="jobset-system",
        deployment="jobset-controller",
        image="registry.k8s.io/jobset/jobset",
        values=_jobset_values,
        on_removal="JobSet's controller is removed, so jobs with --restarts no longer start or restart.",
    ),
    "kuberay": Chart(
        title="KubeRay",
        version="1.7.0",
        chart="kuberay-operator",
        chart_repository="https://ray-project.github.io/kuberay-helm/",
        release="kuberay-operator",
        namespace="kuberay-system",
        deployment="kuberay-operator",
        image="quay.io/kuberay/operator",
        values=_kuberay_values,
        on_removal=(
            "KubeRay's operator is removed, so Ray's jobs, clusters and services no longer start, recover or "
            "end, and their pods keep their nodes. Delete them first, as that too needs the operator."
        ),
    ),
    "lws": Chart(
        title="LeaderWorkerSet",
        version="0.10.0",
        chart="oci://registry.k8s.io/lws/charts/lws",
        release="lws",
        namespace="lws-system",
        deployment="lws-controller-manager",
        image="registry.k8s.io/lws/lws",
        values=_lws_values,
        on_removal=(
            "LeaderWorkerSet's controller is removed, so its replicas no longer start or recover, and their "
            "pods keep their nodes. Delete them first."
        ),
    ),
}
