"""What only AWS can tell: why nodes are missing, and whether a Lustre file system follows its bucket."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from eks_efa.capacity.commands import aws_command
from eks_efa.capacity.model import Unknown
from eks_efa.description import BlockCalendar, Claim, Cluster, Group
from eks_efa.kube.poll import Clock
from eks_efa.plan.group.model import NAME_STEM_LENGTH
from eks_efa.plan.group.node import GROUP_LABEL
from eks_efa.verify.identity import LiveCluster, eks_names
from eks_efa.verify.report import Issue

if TYPE_CHECKING:
    from eks_efa.capacity.deployed import DeployedResources

_T = TypeVar("_T")

_CACHE_SECONDS = 60  # A wait reads the cluster more often than this.
_NOT_EKS = Unknown("AWS", "the kubeconfig does not lead to a named EKS cluster")
_USUAL_CAUSES = "EC2 had no capacity or quota, or the nodes failed to boot."


class AccountChecks:
    """Asks AWS as the kubeconfig's profile, and only about a cluster that EKS runs."""

    def __init__(self, cluster: Cluster, live: LiveCluster, clock: Clock) -> None:
        self._name, self._clock = live.name or cluster.name, clock
        self._region, self._profile = live.region or cluster.region, live.profile
        self._is_eks = live.version is not None
        self._command = partial(aws_command, region=self._region, profile=self._profile)
        self._cache: dict[tuple[str, str], tuple[float, Any]] = {}

    def why_missing(self, group: Group, due: int) -> tuple[str, tuple[str, ...]]:
        """The cause, and where AWS did not answer, the commands that would tell it."""
        answers = self._ask(("group", group.name), lambda: list(self._causes(group, due)))
        if isinstance(answers, Unknown):
            answers = [answers]
        causes = [f"{answer.rstrip('.')}." for answer in answers if isinstance(answer, str)]
        if unknown := next((answer for answer in answers if isinstance(answer, Unknown)), None):
            advice = f"No answer from {unknown.action} ({unknown.reason}). Run:"
            return " ".join([*(causes or [_USUAL_CAUSES]), advice]), tuple(self._group_commands(group))
        return " ".join(causes) or "AWS reports no failure: the nodes are still starting, or cannot join.", ()

    def check_link(self, claim: Claim, file_system: str | None) -> Issue | None:
        """An issue with no cause is a check that could not be made."""
        link = f"the link of {claim.name} to {claim.link}"
        if file_system is None:
            return Issue(f"{link}, as no claim is bound to its file system")
        links = self._ask(("link", file_system), lambda: self._aws.links(file_system))
        if isinstance(links, Unknown):
            filters = f"Name=file-system-id,Values={file_system}"
            command = self._command("fsx describe-data-repository-associations", filters=filters)
            return Issue(f"{link}. No answer from {links.action} ({links.reason}). Run: {command}")
        stopped = f"Imports and exports have stopped: {link} is"
        if not links:
            return Issue(f"{stopped} missing.", "It was deleted: run `pulumi up --refresh`.")
        for lifecycle, failure in links:
            if lifecycle not in ("AVAILABLE", "UPDATING"):
                return Issue(
                    f"{stopped} {lifecycle}.", failure or "FSx gives none. A new link takes minutes."
                )
        return None

    @cached_property
    def _aws(self) -> DeployedResources:
        from eks_efa.capacity.deployed import DeployedResources  # boto3 is slow to load, and seldom needed.

        return DeployedResources(self._region, self._profile)

    def _ask(self, key: tuple[str, str], read: Callable[[], _T]) -> _T | Unknown:
        if not (self._is_eks and self._name):
            return _NOT_EKS
        now = self._clock.monotonic()
        if key not in self._cache or now - self._cache[key][0] >= _CACHE_SECONDS:
            self._cache[key] = now, read()
        return cast(_T, self._cache[key][1])

    def _causes(self, group: Group, due: int) -> Iterator[str | Unknown]:
        found = self._aws.node_groups(str(self._name), _due_names(group), {GROUP_LABEL: group.name})
        if isinstance(found, Unknown):
            yield found
            return
        if not found:
            yield "EKS has no such node group: the stack is not up, or the kubeconfig is another cluster's"
        elif (desired := sum(health.desired_size for health in found)) < due:
            yield f"Its desired size in EKS is {desired}: run `pulumi up --refresh`"
        for health in found:
            yield from (f"EKS reports {issue}" for issue in health.issues)
            for failure in filter(None, map(self._aws.last_failure, health.scaling_groups)):
                yield failure if isinstance(failure, Unknown) else f"Auto Scaling last failed at {failure}"

    def _group_commands(self, group: Group) -> Iterator[str]:
        eks = partial(self._command, cluster_name=self._name or "CLUSTER")
        first = f"nodegroups[?starts_with(@, '{group.name[:NAME_STEM_LENGTH]}-')] | [0]"
        lookup = eks("eks list-nodegroups", query=first, output="text")
        for name in [*map(shlex.quote, _due_names(group))] or [f'"$({lookup})"']:
            describe = f"{eks('eks describe-nodegroup')} --nodegroup-name {name}"
            yield f"{describe} --query nodegroup.health.issues"
            scaling_group = (
                f"{describe} --query 'nodegroup.resources.autoScalingGroups[0].name' --output text"
            )
            activities = self._command("autoscaling describe-scaling-activities", max_items="3")
            yield f'{activities} --auto-scaling-group-name "$({scaling_group})"'


def _due_names(group: Group) -> Sequence[str]:
    """The EKS node groups that should have nodes now. An ended block's failures are no cause."""
    now = datetime.now(UTC)
    open_blocks = [
        block for block in group.blocks if BlockCalendar([block], group.drain_minutes).nodes_at(now)
    ]
    return [block.node_group_name for block in open_blocks if block.node_group_name] or eks_names(group)
