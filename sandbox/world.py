"""All of the sandbox's parts, started together and stopped together."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from sandbox.aws.cloud import Cloud
from sandbox.aws.terraform import Terraform
from sandbox.engine import fast_start
from sandbox.engine.plugins.aws import AwsPlugin
from sandbox.engine.plugins.eks import EksPlugin
from sandbox.engine.plugins.host import serve
from sandbox.engine.plugins.kubernetes import KubernetesPlugin
from sandbox.engine.stack import Stack
from sandbox.kubernetes import access, eks_addons, helm, queue, rollout
from sandbox.kubernetes.api import Object
from sandbox.kubernetes.control_plane import ControlPlane, RealKubelets
from sandbox.kubernetes.guest import layout
from sandbox.kubernetes.kubelets import Kubelets
from sandbox.kubernetes.nodes import namespaces
from sandbox.kubernetes.nodes.programs import Programs
from sandbox.kubernetes.nodes.real_nodes import RealNodes
from sandbox.processes import SandboxError, temporary_folder, wait_for
from sandbox.tools import SANDBOX_PACKAGES, Tools

CHECKOUT = Path(__file__).resolve().parents[1]
NODE_GRACE_SECONDS = 50  # Kubernetes' default.


class World:
    def __init__(
        self, tools: Tools, folder: Path, stack: ExitStack, *, fast: bool, pods: bool, node_grace_seconds: int
    ) -> None:
        programs = Programs.install() if pods else None
        state = namespaces.State(folder / "nodes")
        real_kubelets = RealKubelets(state(layout.FROM_API_SOCKET), node_grace_seconds) if pods else None
        self.tools, self._folder, self.cloud = tools, folder, Cloud()
        self._fast_start = fast_start.serve(folder, stack) if fast else {}
        control_plane = ControlPlane(tools, folder, stack, real_kubelets)
        terraform = Terraform(tools, folder, stack)
        control_plane.wait()
        self.api, self.kubeconfig = control_plane.api, control_plane.kubeconfig
        self.cloud.watchers.append(partial(eks_addons.follow, self.api))
        self.kubelets: Kubelets | RealNodes
        if programs:
            namespaces.start(programs, state, control_plane, stack)
            self.kubelets = RealNodes(self.api, self.cloud, state, stack)
        else:
            self.kubelets = Kubelets(self.api, self.cloud, stack)
        rollout.repeat(partial(helm.run_controllers, self.api, self.cloud), stack)
        plugins = {
            "aws": lambda: AwsPlugin(terraform, self.cloud),
            "eks": lambda: EksPlugin(self.cloud),
            "kubernetes": lambda: KubernetesPlugin(self.api, self.cloud),
        }
        serve(plugins, folder / "plugins", stack)

    @property
    def nodes(self) -> RealNodes:
        if not isinstance(self.kubelets, RealNodes):
            raise SandboxError("This sandbox was started without real nodes.")
        return self.kubelets

    def shell_environment(self) -> dict[str, str]:
        """The variables with which kubectl, `eks-efa` and `sandbox-node` use this sandbox."""
        folder = self._folder / "bin"
        if not folder.exists():
            folder.mkdir()
            for program in (self.tools["kubectl"], Path(sys.executable).with_name("eks-efa")):
                (folder / program.name).symlink_to(program)
            if isinstance(self.kubelets, RealNodes):
                self.kubelets.control.write_launcher(folder / "sandbox-node")
        return {"KUBECONFIG": str(self.kubeconfig), "PATH": str(folder), "AWS_EC2_METADATA_DISABLED": "true"}

    def kubeconfig_of(self, arn: str, namespace: str | None = None) -> Path:
        """Writes the kubeconfig of an admin, editor or viewer of the deployed stack."""
        path = Path(tempfile.mkdtemp(dir=self._folder), f"kubeconfig-{arn.rpartition('/')[2]}")
        path.write_text(json.dumps(access.sign_in(self.api, self.cloud, arn, namespace)))
        return path

    def stack(self, name: str, project: Path = CHECKOUT, venv: Path = Path(sys.prefix)) -> Stack:
        # Built from nothing, so that none of the user's credentials or settings get in.
        env = {
            "PATH": os.pathsep.join(
                map(str, (self._folder / "plugins", self.tools.prefix / "bin", os.defpath))
            ),
            "HOME": str(self._folder),
            "TMPDIR": str(self._folder),
            "USER": "sandbox",  # Pulumi fails without it for a user who is not in /etc/passwd.
            "PULUMI_HOME": str(self._folder / "pulumi"),
            "PULUMI_CONFIG_PASSPHRASE": "",
            "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
            # State is written once, at the end. After each step it would take most of a large stack's time.
            "PULUMI_EXPERIMENTAL": "true",
            "PULUMI_SKIP_CHECKPOINTS": "true",
            "PULUMI_SKIP_UPDATE_CHECK": "true",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        if venv.samefile(sys.prefix):
            env |= self._fast_start
        return Stack(project, name, Path(tempfile.mkdtemp(dir=self._folder)), env, venv, self.kubelets.sync)

    def object_ids(self, api_version: str, kind: str) -> set[str]:
        return {each["metadata"]["uid"] for each in self.api.all(api_version, kind)}

    def schedule(self, name: str, job: Object, namespace: str = "default") -> str:
        """Submits a pod made from a group's outputs, and returns the node that the scheduler gives it."""
        container = {"name": "job", "image": "example.invalid/job", "resources": job["resources"]}
        spec = {
            "nodeSelector": job["nodeSelector"],
            "tolerations": job["tolerations"],
            "containers": [container],
        }
        pod = {
            "apiVersion": "v1",
            "kind": "Pod",
            "metadata": {"name": name, "namespace": namespace},
            "spec": spec,
        }
        account = {
            "apiVersion": "v1",
            "kind": "ServiceAccount",
            "metadata": {"name": "default", "namespace": namespace},
        }
        wait_for("the default service account", lambda: self.api.get(account))
        queue.create_admitted(self.api, pod)
        return str(
            wait_for(f"the pod {name} to be scheduled", lambda: self.api.get(pod)["spec"].get("nodeName"))
        )


@contextmanager
def start(
    *, fast: bool = True, pods: bool = False, node_grace_seconds: int = NODE_GRACE_SECONDS
) -> Iterator[World]:
    """Starts a sandbox. With `pods` its nodes are real kubelets.

    Without `fast` a program starts as it does for users, which a benchmark needs.
    """
    tools = Tools.install(*SANDBOX_PACKAGES)
    with ExitStack() as stack:
        folder = stack.enter_context(temporary_folder())
        yield World(tools, folder, stack, fast=fast, pods=pods, node_grace_seconds=node_grace_seconds)
