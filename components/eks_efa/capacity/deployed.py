"""Asks AWS about what a stack has deployed, for `verify`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from datetime import UTC
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import boto3

from eks_efa.capacity.client import AWS_ERRORS, CONFIG, Json, describe_error
from eks_efa.capacity.model import Unknown

_T = TypeVar("_T")

_RECENT_ACTIVITIES = 50


class NodeGroupHealth(NamedTuple):
    desired_size: int
    issues: list[str]
    scaling_groups: list[str]


class Link(NamedTuple):
    """An FSx data repository association."""

    lifecycle: str
    failure: str | None


class DeployedResources:
    """Reads node groups and file systems in one region. An error becomes an `Unknown`."""

    def __init__(self, region: str | None, profile: str | None) -> None:
        self._region, self._profile = region, profile

    def node_groups(
        self, cluster: str, names: Sequence[str], labels: Mapping[str, str]
    ) -> list[NodeGroupHealth] | Unknown:
        """The EKS node groups with these names, or with no names, those that have these labels."""

        def read(eks: Any) -> list[NodeGroupHealth]:
            listing = eks.get_paginator("list_nodegroups").paginate(clusterName=cluster)
            groups = (
                eks.describe_nodegroup(clusterName=cluster, nodegroupName=name)["nodegroup"]
                for name in names or listing.search("nodegroups")
            )
            return [
                _health(group)
                for group in groups
                if names or labels.items() <= group.get("labels", {}).items()
            ]

        return self._ask("eks", "DescribeNodegroup", read)

    def last_failure(self, scaling_group: str) -> str | Unknown | None:
        """The time and the message of an Auto Scaling group's last failed activity, if it is recent."""

        def read(autoscaling: Any) -> str | None:
            answer = autoscaling.describe_scaling_activities(
                AutoScalingGroupName=scaling_group, MaxRecords=_RECENT_ACTIVITIES
            )
            # One is cancelled if its instance did not start.
            failed = [item for item in answer["Activities"] if item["StatusCode"] in ("Failed", "Cancelled")]
            if not (last := max(failed, key=lambda item: item["StartTime"], default=None)):
                return None
            message = last.get("StatusMessage") or last["Cause"]
            return f"{last['StartTime'].astimezone(UTC):%Y-%m-%d %H:%M} UTC: {message}"

        return self._ask("autoscaling", "DescribeScalingActivities", read)

    def links(self, file_system: str) -> list[Link] | Unknown:
        def read(fsx: Any) -> list[Link]:
            # This fails in another account, where the filter below would just find nothing.
            fsx.describe_file_systems(FileSystemIds=[file_system])
            answer = fsx.describe_data_repository_associations(
                Filters=[{"Name": "file-system-id", "Values": [file_system]}]
            )
            return [
                Link(link["Lifecycle"], link.get("FailureDetails", {}).get("Message"))
                for link in answer.get("Associations", ())  # At most 8, so one page.
            ]

        return self._ask("fsx", "DescribeDataRepositoryAssociations", read)

    @cached_property
    def _session(self) -> Any:
        return boto3.Session(profile_name=self._profile)

    def _ask(self, service: str, action: str, read: Callable[[Any], _T]) -> _T | Unknown:
        try:
            return read(self._session.client(service, self._region, config=CONFIG))
        except AWS_ERRORS as error:
            failed_action = getattr(error, "operation_name", action)
            return Unknown(f"{service}:{failed_action}", describe_error(error))


def _health(group: Json) -> NodeGroupHealth:
    return NodeGroupHealth(
        desired_size=group["scalingConfig"]["desiredSize"],
        issues=[
            f"{issue['code']}: {issue['message']}" for issue in group.get("health", {}).get("issues", ())
        ],
        scaling_groups=[asg["name"] for asg in group.get("resources", {}).get("autoScalingGroups", ())],
    )
