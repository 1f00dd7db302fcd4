"""The reasons of `eks-efa status` that take a real kubelet. The jobs run side by side."""

import json
import shlex
import time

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

    def read_key(config_map):
        source = {"configMapKeyRef": {"name": config_map, "key": "rate"}}
        return lambda pod: pod["containers"][0]["env"].append({"name": "RATE", "valueFrom": source})

    def add_claim(pod):
        pod["volumes"].append({"name": "sets", "persistentVolumeClaim": {"claimName": "sets"}})

    def hide_tar(pod):
        pod["initContainers"][0]["env"] = [{"name": "PATH", "value": "/nowhere"}]

    cluster.add_to_image("bug.log", (ROOT / "tests/jobs/recordings/bug-pod1.log").read_text())
    no_image = submit("--image=example.invalid/job:missing", "--", "true")
    no_secret = submit("--secret=wandb", "--", "sleep", "600")
    no_mount = submit("--", "true", edit=mount_keys)
    no_program = submit("--", "train.py")
    no_tar = submit(f"--code={ROOT}/examples/jobs", "--", "true", edit=hide_tar)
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

    for job, program, fix in ((no_program, "train.py", "python FILE"), (no_tar, "tar", "unpack --code")):
        assert job.wait() == "Failed"
        text = status(job).stdout
        assert (f"no program {program} " in text, fix in text) == (True, True), text

    cluster.kubectl("delete", "job", "--namespace=team", no_image.name, no_mount.name)  # For their nodes.
    lacking = {
        "The ConfigMap settings does not exist.": submit("--", "true", edit=read_key("settings")),
        "eks-efa-description has no key rate.": submit("--", "true", edit=read_key("eks-efa-description")),
        "The volume claim sets does not exist.": submit("--", "true", edit=add_claim),
    }
    for words, job in lacking.items():
        wait_for(words, lambda: words in status(job).stdout, 60)  # noqa: B023

    cluster.kubectl("create", "secret", "generic", "wandb", "--namespace=team")
    try:
        no_secret.pod(0, "Running")  # By itself, as the fix says.
        shell = json.loads(status(no_secret, "--json").stdout)["commands"]["shell"]
        assert cluster.kubectl(*shlex.split(shell)[1:], stdin="echo $NODE_RANK") == "0\n"
    finally:
        cluster.kubectl("delete", "secret", "wandb", "--namespace=team")


def test_a_program_that_exits_0_as_soon_as_it_is_told_to_stop_has_not_succeeded(cluster):
    script = "trap 'exit 0' TERM; echo ready; sleep 600 & wait"
    job = cluster.submit("gpu", "--gpus=1", "--", "sh", "-c", script)
    job.wait_for_log("ready")
    time.sleep(2)  # A sync of the Job controller that is still due would see the deletion early.
    cluster.kubectl("delete", "pods", "--namespace=team", f"--selector=eks-efa/job={job.name}")
    assert job.wait() == "Failed"
