"""The options that tell a command of a cluster: where its description is, and how to reach it."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from eks_efa.cli.stack_options import stack_options, warn_of_unread_values
from eks_efa.findings import Refusal, one_of

if TYPE_CHECKING:
    from eks_efa.description import Cluster
    from eks_efa.kube.kubectl import Kubectl

_MAX_OUTPUTS_BYTES = 16 * 2**20
_NAMESPACE = re.compile(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")


class Connection(NamedTuple):
    """What a command needs to work in one namespace of a live cluster."""

    cluster: Cluster
    namespace: str
    kubectl: Kubectl


@dataclass(frozen=True)
class ClusterSource:
    """The options as typed. In each method, `size` is a group's size, which outputs of 0.1 lack."""

    stack: str | None = None
    region: str | None = None
    outputs: Path | None = None
    kubeconfig: str | None = None
    context: str | None = None
    namespace: str | None = None

    @property
    def kubectl(self) -> Kubectl:
        from eks_efa.kube.kubectl import Kubectl

        return Kubectl(self.kubeconfig, self.context)

    def connect(self, size: int | None = None) -> Connection:
        """For a command that works on the cluster.

        The namespace is the first of: `-n`, the only one in `-s` or `--outputs`, the context's, that of the
        user's team, the cluster's only one, and `default`.
        """
        from eks_efa.cli.live_description import read_description

        cluster, kubectl = self._read_file(size), self.kubectl
        of_context = kubectl.current_config().namespace
        known = cluster.job_namespaces if cluster else []
        only = known[0] if len(known) == 1 else None
        namespace = self.namespace or only or of_context or _namespace_of_team(kubectl, known)
        return Connection(cluster or read_description(kubectl, namespace), namespace, kubectl)

    def read(self, size: int | None = None) -> tuple[Cluster, str | None]:
        """For a command that only prints. Returns the description, and the namespace if there is one.

        With `-s` or `--outputs` it runs no kubectl, unless `--kubeconfig` or `--context` is given too.
        """
        if not (self.kubeconfig or self.context) and (cluster := self._read_file(size)):
            return cluster, self.namespace
        return self.connect(size)[:2]

    def read_whole(self, size: int | None = None) -> Cluster:
        """For an admin's command. Describes all namespaces, or only that of `-n`."""
        from eks_efa.cli.live_description import read_description
        from eks_efa.description.config_map import ADMIN_NAMESPACE

        if not (cluster := self._read_file(size)):
            self.kubectl.current_config()
            cluster = read_description(self.kubectl, ADMIN_NAMESPACE)
        if not self.namespace:
            return cluster
        if self.namespace not in (known := cluster.job_namespaces or ["default"]):
            raise click.BadParameter(f"the cluster has only {one_of(known)}.", param_hint="'-n'")
        return cluster.seen_from(self.namespace)

    def _read_file(self, size: int | None) -> Cluster | None:
        if self.outputs and (self.stack or self.region):
            raise click.UsageError("--outputs takes the place of --stack and --region.")
        if self.region and not self.stack:
            raise click.UsageError("--region goes with --stack.")
        if self.outputs:
            return _read_outputs_file(self.outputs, size)
        return _read_stack_file(self.stack, self.region) if self.stack else None


def cluster_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds an option for each field of `ClusterSource`. The command gets them together, as `source`."""

    @functools.wraps(command)
    def with_source(**arguments: Any) -> None:
        source = ClusterSource(**{field.name: arguments.pop(field.name) for field in fields(ClusterSource)})
        command(source=source, **arguments)

    options = (
        functools.partial(stack_options, required=False),
        click.option(
            "--outputs",
            type=click.Path(allow_dash=True, path_type=Path, readable=False),
            metavar="FILE",
            help="In place of -s: the text of `pulumi stack output --json`, or -. With neither, "
            "the cluster is asked.",
        ),
        click.option("--kubeconfig", metavar="FILE", help="Default: kubectl's."),
        click.option("--context", metavar="NAME", help="Default: the kubeconfig's current one."),
        click.option(
            "-n",
            "--namespace",
            metavar="NAME",
            callback=_check_namespace,
            help="Default: the context's, or your team's. With -s or --outputs, the stack's only one.",
        ),
    )
    decorated: Callable[..., None] = with_source
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def _check_namespace(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is not None and not _NAMESPACE.fullmatch(name):
        raise click.BadParameter("use up to 63 lower-case letters, digits and inner hyphens.")
    return name


def _namespace_of_team(kubectl: Kubectl, known: list[str]) -> str:
    """For a context that names none, as `aws eks update-kubeconfig` writes it."""
    from eks_efa.cli.live_description import listed_namespaces, own_namespaces

    names = own_namespaces(kubectl) or known or listed_namespaces(kubectl) or ["default"]
    if len(names) > 1:
        reason = "You can use several namespaces, and the kubeconfig's context names none."
        fix = f"pass --namespace with {one_of(names)}."
        raise Refusal.of("job-namespace", reason, fix, at=("namespace",))
    return names[0]


def _read_outputs_file(path: Path, size: int | None) -> Cluster:
    from eks_efa.description import read_outputs
    from eks_efa.yaml_file.source import read_bytes

    try:
        return read_outputs(json.loads(read_bytes(path, _MAX_OUTPUTS_BYTES)), size=size)
    except (ValueError, RecursionError) as error:
        reason, fix = f"The outputs are not JSON: {error}.", "use `pulumi stack output --json`."
        raise Refusal.of("outputs-file", reason, fix) from None


def _read_stack_file(stack: str, region: str | None) -> Cluster:
    from eks_efa.description import read_outputs
    from eks_efa.plan.describe import describe_plan
    from eks_efa.rules import RULES
    from eks_efa.stack_file import find_stack_file, read_stack

    read = read_stack(find_stack_file(stack), region)
    plan = read.plan
    # The nodes exist, whatever the bundled data says of them today.
    if errors := [
        finding for finding in plan.findings if finding.level == "error" and not RULES[finding.id].overridable
    ]:
        raise Refusal(errors)
    cluster = read_outputs(describe_plan(plan))
    warn_of_unread_values(read, repr(cluster))
    return cluster
