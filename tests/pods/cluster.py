"""Drives the shared cluster as a user would, with `eks-efa` and kubectl."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

import yaml
from click.testing import CliRunner

from eks_efa.cli import main
from sandbox.kubernetes.api import is_ready
from sandbox.processes import wait_for

IMAGE_FILES = Path(__file__).with_name("image")  # Stand-ins for the programs that need a GPU or Trainium.
EDITOR = "arn:aws:iam::111122223333:role/editor"  # Of the namespace `team`.
INDEX = "batch.kubernetes.io/job-completion-index"
JOB_LABEL = "eks-efa/job"
OUT_OF_SERVICE = "node.kubernetes.io/out-of-service"
NAMESPACES = ("default", "team", "strict")
# Their owners first. A kind that the API server does not serve is skipped.
_LEFT_BY_TESTS = (
    ("jobset.x-k8s.io/v1alpha2", "jobsets", "JobSet"),
    ("batch/v1", "jobs", "Job"),
    ("policy/v1", "poddisruptionbudgets", "PodDisruptionBudget"),
    ("v1", "services", "Service"),
    ("v1", "secrets", "Secret"),
    ("v1", "configmaps", "ConfigMap"),
)
_CLI_RUNNER_LOCK = Lock()  # It replaces the process's standard output.


class Cluster:
    """`nodes` breaks and mends nodes, and `api` is a client of the API server."""

    def __init__(self, world, stack):
        self.world, self.stack, self.api, self.nodes = world, stack, world.api, world.nodes
        self.outputs = stack.outputs()
        self.outputs["nodeGroups"]["mpi"]["node"]["cores"] = 1  # As many ranks as this machine can take.
        self.outputs_file = stack.folder / "outputs.json"
        self.outputs_file.write_text(json.dumps(self.outputs))
        self.env = world.shell_environment() | {"HOME": str(stack.folder)}
        self.nodes.settle()
        self._taints = {name: node["spec"].get("taints", []) for name, node in self._all_nodes().items()}

    def start(self, *command):
        """Starts `eks-efa` or kubectl in the stack's folder, where `-s test` finds the stack."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=self.stack.folder, env=self.env, text=True, **pipes)

    def run(self, *command, stdin=""):
        with self.start(*command) as process:
            out, err = process.communicate(stdin)
        return subprocess.CompletedProcess(command, process.returncode, out, err)

    def kubectl(self, *arguments, stdin=""):
        done = self.run("kubectl", *arguments, stdin=stdin)
        assert done.returncode == 0, done.stderr
        assert "would violate PodSecurity" not in done.stderr
        return done.stdout

    def verify(self, *flags):
        """Runs `eks-efa verify --json`. Returns its exit code and its report."""
        done = self.run("eks-efa", "verify", "--outputs", self.outputs_file, "--json", *flags)
        assert done.stdout, done.stderr
        return done.returncode, json.loads(done.stdout)

    def job_objects(self, group, *flags, namespace="team"):
        """What `eks-efa job GROUP FLAGS...` prints."""
        common = (f"--outputs={self.outputs_file}", "--image=example.invalid/job", f"--namespace={namespace}")
        with _CLI_RUNNER_LOCK:
            printed = CliRunner().invoke(main, ["job", group, *common, *flags], catch_exceptions=False)
        assert printed.exit_code == 0, printed.stderr
        return list(yaml.safe_load_all(printed.stdout))

    def create(self, objects):
        """Creates a job's objects. The last of them is its Job or JobSet."""
        # For a List, kubectl would download and parse the whole OpenAPI document.
        self.kubectl("create", "--filename=-", stdin="\n".join(map(json.dumps, objects)))
        return Job(self, objects[-1])

    def submit(self, group, *flags, namespace="team"):
        """`eks-efa job GROUP FLAGS... | kubectl create -f -`."""
        return self.create(self.job_objects(group, *flags, namespace=namespace))

    def add_to_image(self, path, text):
        """Gives every new container this file. A relative path is in its working folder."""
        file = self.nodes.image_files / Path("/workspace", path).relative_to("/")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(0o755)

    def node_names(self, group):
        return [name for name in self._taints if name.startswith(f"{group}-")]

    def node(self, name):
        return self.api.request("GET", f"/api/v1/nodes/{name}")

    def taints(self, name):
        return [taint["key"] for taint in self.node(name)["spec"].get("taints", ())]

    def wait_until_not_ready(self, name):
        wait_for(f"{name} to stop being Ready", lambda: not is_ready(self.node(name)))

    def pods(self, namespace, selector=""):
        found = self.api.request("GET", f"/api/v1/namespaces/{namespace}/pods?labelSelector={selector}")
        return [pod | {"apiVersion": "v1", "kind": "Pod"} for pod in found["items"]]

    def reset(self):
        """Deletes jobs and pods, empties the claim, and mends the nodes and the image."""
        for namespace in NAMESPACES:
            for version, plural, kind in _LEFT_BY_TESTS:
                if self.api.discover(version, kind):
                    root = f"/api{'s' * ('/' in version)}/{version}/namespaces/{namespace}/{plural}"
                    self.api.request(
                        "DELETE", f"{root}?labelSelector={JOB_LABEL}&propagationPolicy=Background"
                    )
        wait_for("the last test's pods to go", self._delete_pods)
        for name, node in self._all_nodes().items():
            self.nodes.revive(name)
            self.nodes.set_environment(name)
            if node["spec"].get("taints", []) != self._taints[name]:
                spec = {"spec": {"taints": self._taints[name], "unschedulable": None}}
                self.api.request("PATCH", f"/api/v1/nodes/{name}", spec, "merge-patch+json")
        for folder in (self.nodes.image_files, self.nodes.claim_folder("team", "data")):
            for path in folder.glob("*"):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(IMAGE_FILES, self.nodes.image_files, dirs_exist_ok=True)
        self.nodes.settle()

    def describe(self):
        """For a failed test."""
        parts = [self.kubectl("get", "nodes")]
        for namespace in ("team", "strict"):
            parts += [self.kubectl("get", "pods", "--output=wide", f"--namespace={namespace}")]
            for pod in self.pods(namespace):
                name, where = pod["metadata"]["name"], f"--namespace={namespace}"
                parts += [self.kubectl("events", where, "--types=Warning", f"--for=pod/{name}")]
                parts += [f"{name}:", self.run("kubectl", "logs", where, "--tail=20", name).stdout]
        return "\n".join(parts)

    def _delete_pods(self):
        pods = [pod for namespace in NAMESPACES for pod in self.pods(namespace)]
        for pod in pods:
            self.api.delete(pod)
        return not pods

    def _all_nodes(self):
        return {node["metadata"]["name"]: node for node in self.api.all("v1", "Node")}


@dataclass
class Job:
    cluster: Cluster
    manifest: dict

    @property
    def name(self):
        return self.manifest["metadata"]["name"]

    @property
    def namespace(self):
        return self.manifest["metadata"]["namespace"]

    def pods(self):
        """Those that exist now, by index. Of two with one index, the newer."""
        pods = self.cluster.pods(self.namespace, f"{JOB_LABEL}={self.name}")
        pods.sort(key=lambda pod: pod["metadata"]["creationTimestamp"])
        return {int(pod["metadata"]["annotations"][INDEX]): pod for pod in pods}

    def pod(self, index, *phases):
        """Waits for the pod, and for it to be in one of the phases if any is named."""

        def found():
            pod = self.pods().get(index)
            return pod if pod and (not phases or pod["status"]["phase"] in phases) else None

        return wait_for(f"pod {index} of {self.name} {' or '.join(phases)}", found)

    def node(self, index):
        return wait_for(f"a node for pod {index}", lambda: self.pod(index)["spec"].get("nodeName"))

    def log(self, index=0):
        pod = self.pod(index, "Running", "Succeeded", "Failed")
        return self.cluster.kubectl("logs", f"--namespace={self.namespace}", pod["metadata"]["name"])

    def wait_for_log(self, words, index=0):
        return wait_for(f"{words!r} from pod {index}", lambda: words in (log := self.log(index)) and log)

    def exec(self, index, *command):
        name = self.pod(index, "Running")["metadata"]["name"]
        return self.cluster.kubectl("exec", f"--namespace={self.namespace}", name, "--", *command)

    def exit_code(self, index=0):
        (status,) = self.pod(index, "Succeeded", "Failed")["status"]["containerStatuses"]
        return status["state"]["terminated"]["exitCode"]

    def wait(self):
        """Waits for the end. Returns `Complete` or `Failed`, or for a JobSet `Completed` or `Failed`."""

        def end():
            conditions = self.cluster.api.get(self.manifest).get("status", {}).get("conditions", ())
            true = {condition["type"] for condition in conditions if condition["status"] == "True"}
            return true & {"Complete", "Completed", "Failed"}

        return wait_for(f"the end of {self.name}", end).pop()
