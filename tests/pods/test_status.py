"""The reasons of `eks-efa status` that take a real kubelet. The jobs run side by side."""

import json
import shlex

from click.testing import CliRunner

from eks_efa.cli import main
from sandbox.processes import wait_for
from tests.helpers import ROOT
from tests.pods.cluster import EDITOR


def test_an_image_a_secret_and_the_first_error_of_a_failed_run(cluster):
    as_editor = cluster.env | {"KUBECONFIG": str(cluster.world.kubeconfig_of(EDITOR))}

    def status(job, *flags):
        words = ["status", job.name, *flags]
        return CliRunner().invoke(main, words, env=as_editor, catch_exceptions=False)

    def submit(*flags, edit=lambda pod: None):
        objects = cluster.job_objects("gpu", "--nodes=1", "--launcher=none", *flags)
        edit(objects[-1]["spec"]["template"]["spec"])
        return cluster.create(objects)

    def mount_keys(pod):
        pod["volumes"].append({"name": "keys", "secret": {"secretName": "keys"}})
        pod["containers"][0]["volumeMounts"].append({"name": "keys", "mountPath": "/keys"})

    cluster.add_to_image("bug.log", (ROOT / "tests/jobs/recordings/bug-pod1.log").read_text())
    no_image = submit("--image=example.invalid/job:missing", "--", "true")
    no_secret = submit("--secret=wandb", "--", "sleep", "600")
    no_mount = submit("--", "true", edit=mount_keys)
    crashed = submit("--", "sh", "-c", r"printf '\033[2J\n'; cat bug.log; exit 7")
    wait_for("the pull to fail", lambda: "ImagePull" in json.dumps(no_image.pod(0)["status"]))
    wait_for("the Secret to be missed", lambda: "ConfigError" in json.dumps(no_secret.pod(0)["status"]))
    assert crashed.wait() == "Failed"

    pulled, waiting, failed = status(no_image), status(no_secret), status(crashed, "--json")

    assert (pulled.exit_code, waiting.exit_code, failed.exit_code) == (3, 3, 1), pulled.output
    assert "The image example.invalid/job:missing cannot be pulled." in pulled.stdout
    assert "failed to resolve reference" in pulled.stdout  # What containerd said.
    assert "The Secret wandb does not exist." in waiting.stdout
    wait_for("the mount to fail", lambda: "The Secret keys does not exist." in status(no_mount).stdout, 30)
    report = json.loads(failed.stdout)
    assert report["why"] == "The program failed in pod 0: exited with 7: KeyError: 'learning_rate'"
    assert (report["exitCode"], report["unchecked"]) == (7, [])
    assert "Traceback" in cluster.kubectl(*shlex.split(report["commands"]["logs"])[1:])

    cluster.kubectl("create", "secret", "generic", "wandb", "--namespace=team")
    try:
        no_secret.pod(0, "Running")  # By itself, as the fix says.
        shell = json.loads(status(no_secret, "--json").stdout)["commands"]["shell"]
        assert cluster.kubectl(*shlex.split(shell)[1:], stdin="echo $NODE_RANK") == "0\n"
    finally:
        cluster.kubectl("delete", "secret", "wandb", "--namespace=team")
