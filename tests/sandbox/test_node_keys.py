"""The node keys and `metrics`, through the real engine, the AWS provider's planning and the API server."""

import json
import subprocess
import sys
from pathlib import Path

from tests.helpers import P5, TRN2, cluster, group

GPU = "nvidia.com/gpu"
SPEC = cluster(
    group(P5, name="split", size=1, gpu={"mig": "1g.10gb"}, fastImagePull=True, localDisks="none"),
    group(
        P5,
        name="linux",
        size=1,
        os="al2023",
        gpu={"mig": "3g.40gb", "gdrcopy": True},
        threadsPerCore=1,
        repair=True,
    ),
    group(TRN2, name="trn", size=1),
    metrics={"exporters": True, "cloudwatch": True},
)


def test_nodes_follow_their_keys(world, new_stack):
    stack = new_stack(spec=SPEC)
    stack.up()
    world.kubelets.settle()

    def offered(name):
        (node,) = (node for node in world.api.all("v1", "Node") if node["metadata"]["name"].startswith(name))
        return node["status"]["capacity"]

    def exporters_on(name):
        pods = (pod for pod in world.api.all("v1", "Pod") if pod["spec"].get("nodeName", "").startswith(name))
        labels = (pod["metadata"]["labels"] for pod in pods)
        return sorted(
            pod_labels["app.kubernetes.io/name"]
            for pod_labels in labels
            if "app.kubernetes.io/part-of" in pod_labels
        )

    assert (offered("split")[GPU], offered("split")["cpu"]) == ("56", "192")
    assert (offered("linux")[GPU], offered("linux")["cpu"]) == ("16", "96")
    assert exporters_on("split") == ["dcgm-exporter", "efa-exporter"]
    assert exporters_on("trn") == ["efa-exporter", "neuron-monitor"]

    verify = subprocess.run(
        [Path(sys.executable).with_name("eks-efa"), "verify", "--outputs", "-"],
        input=json.dumps(stack.outputs()),
        cwd=stack.folder,
        env={
            "PATH": str(world.tools.prefix / "bin"),
            "HOME": str(stack.folder),
            "KUBECONFIG": str(world.kubeconfig),
            "AWS_EC2_METADATA_DISABLED": "true",
        },
        capture_output=True,
        text=True,
    )
    assert verify.returncode == 0, verify.stdout + verify.stderr
    assert f"{GPU}=56" in verify.stdout
