"""Each kind of entry: its id, and what its loss is. A plan and an unrecorded stack both use these."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from eks_efa.catalog.eks_addons import CLOUDWATCH
from eks_efa.plan.record.model import CLUSTER, Entry, Restriction, Settings
from eks_efa.plan.record.rights import Rights

Item = tuple[str, Entry | Restriction]

ALLOW_LIST = "allow-list-dropped"
EXISTING_FILE_SYSTEMS = "existing-file-systems"
LOGS = "logs-deleted:control-plane"
OLD_NODE_RIGHTS = "right-removed:nodes:ssm:GetParameter"
UNEXPORTED = (
    "Changes that are still queued for export are lost: first wait until AgeOfOldestQueuedMessage is 0."
)

_FOR_EVER = 10**6  # Days.


def namespace_id(name: str) -> str:
    return f"namespace-deleted:{name}"


def file_system_id(name: str) -> str:
    return f"file-system-deleted:{name}"


def role_id(name: str) -> str:
    return f"role-removed:{name}"


def addon_id(name: str) -> str:
    return f"addon-removed:{name}"


def feature_id(name: str) -> str:
    return f"feature-removed:{name}"


def cluster(*, region: str, name: str, vpc: str | None, has_secrets_key: bool) -> Item:
    """`name` is empty if Pulumi chooses it."""
    key: Settings = {"secrets key": "set"} if has_secrets_key else {}
    return CLUSTER, Entry(
        on_change="The cluster is deleted, with its nodes, namespaces and EBS volumes, for a change of {}.",
        fixed={"region": region, "name": name, "VPC": vpc, **key},
    )


def allow_list() -> Item:
    reason = "The Kubernetes API opens on the internet to 0.0.0.0/0, with only IAM in front of it."
    return ALLOW_LIST, Entry(on_removal=reason)


def internet() -> Item:
    reason = "The NAT gateway and the public subnets are deleted, so pods can no longer reach the internet."
    return "egress-removed:nat", Entry(on_removal=reason, part_of=(CLUSTER,))


def logs(days: int) -> Item:
    """0 days is for ever. The log group outlives the key and the cluster."""
    return LOGS, Entry(
        on_change=f"The control plane's logs older than {days} days are deleted.",
        floors={"retention": days or _FOR_EVER},
        part_of=(CLUSTER,),
        holds_data=True,
    )


def namespace(name: str) -> Item:
    reason = f"The namespace {name} is deleted, with all that is in it, its pods and claims too."
    return namespace_id(name), Entry(on_removal=reason, part_of=(CLUSTER,), holds_data=True)


def isolation(namespaces: Iterable[str], *, admits_load_balancers: bool) -> Item:
    """`namespaces` are ids. One alone has no traffic with the others, but may have a load balancer."""
    also = " So do those from load balancers, until a NetworkPolicy of yours admits them."
    blocked = "" if admits_load_balancers else also
    return "traffic-blocked:namespaces", Restriction(
        reason=(
            f"Connections between the pods of listed namespaces stop.{blocked} To leave all traffic as it "
            "is, write isolateNamespaces: false."
        ),
        fixed={"load balancers": None if admits_load_balancers else "blocked"},
        affects=tuple(namespaces),
        at_least=2 if admits_load_balancers else 1,
    )


def role(name: str, rights: Rights, part_of: Iterable[str] = ()) -> Item:
    """`name` is `NAMESPACE/ACCOUNT`."""
    owners = (CLUSTER, namespace_id(name.partition("/")[0]), *part_of)
    reason = f"Pods that run as {name} lose their IAM role."
    return role_id(name), Entry(on_removal=reason, rights=rights, part_of=owners)


def node_role(group: str, rights: Rights) -> Item:
    """It goes only with its group."""
    return role_id(f"nodes/{group}"), Entry(rights=rights, part_of=(CLUSTER,))


def old_node_rights() -> Item:
    reason = (
        "The nodes' roles lose ssm:GetParameter, and so do their scripts and pods with hostNetwork. To keep "
        "it, add the ARN of AmazonSSMManagedInstanceCore to a group's `policies`. The system group "
        "loses it either way."
    )
    return OLD_NODE_RIGHTS, Entry(on_removal=reason, part_of=(CLUSTER,))


def boundary(arn: str | None, roles: Iterable[str]) -> Item:
    return "rights-limited:permissionsBoundary", Restriction(
        reason="Running nodes and pods at once lose whatever the new permissions boundary does not allow.",
        fixed={"policy": arn},
        affects=tuple(roles),
    )


def addon(name: str, *, is_harmless: bool, part_of: Iterable[str] = ()) -> Item:
    reason = f"The add-on {name} is uninstalled, and whatever relies on it stops working."
    return addon_id(name), Entry(on_removal="" if is_harmless else reason, part_of=(CLUSTER, *part_of))


def container_logs(configuration: Mapping[str, Any], *, by_default: bool) -> Iterator[Item]:
    """Those of CloudWatch's add-on, which 0.2 left on by default. Turning them off by a key is no loss."""
    reason = (
        f"{CLOUDWATCH} stops sending container logs and Application Signals. To keep the logs, write "
        "containerLogs: {enabled: true} in its configurationValues."
    )
    if configuration.get("containerLogs", {}).get("enabled", True):
        entry = Entry(on_removal=reason if by_default else "", part_of=(CLUSTER, addon_id(CLOUDWATCH)))
        yield "logs-stopped:containers", entry


def feature(name: str, reason: str = "") -> Item:
    """An add-on's whole plan."""
    reason = reason or f"{name} is uninstalled, and whatever relies on it stops working."
    return feature_id(name), Entry(on_removal=reason, part_of=(CLUSTER,))


def claim(name: str, namespace: str, fixed: Settings) -> Item:
    start = f"The claim `{name}` in {namespace} is"
    end = "The update waits until no pod uses it."
    return f"claim-removed:{namespace}/{name}", Entry(
        on_removal=f"{start} deleted. {end}",
        on_change=f"{start} made again, for another {{}}. {end}",
        fixed=fixed,
        part_of=(CLUSTER, namespace_id(namespace), file_system_id(name)),
    )


def lustre_rules(security_group: str) -> Iterator[Item]:
    """They cover every existing file system behind that group, so they are needed while any stays."""
    reason = f"The Lustre rules for {security_group} are deleted, so every mount that relies on them hangs."
    yield f"rule-removed:{security_group}", Entry(on_removal=reason, part_of=(CLUSTER, EXISTING_FILE_SYSTEMS))
    yield EXISTING_FILE_SYSTEMS, Entry()


def client_rules(argument: str, fixed: Settings) -> Item:
    reason = f"The nodes that had the security group in {argument} lose their rules for Lustre."
    return f"rule-removed:{argument}", Entry(on_removal=reason, on_change=reason, fixed=fixed)


def file_system(name: str, fixed: Settings, size_gib: int, *, exports: bool) -> Entry:
    queued = f" {UNEXPORTED}" if exports else ""
    return Entry(
        on_removal=f"The file system `{name}` is deleted, with all its files.{queued}",
        on_change=f"The file system `{name}` is replaced by an empty one, for {{}}.{queued}",
        fixed=fixed,
        floors={"a smaller size": size_gib},
        holds_data=True,
    )


def link(name: str, uri: str, export_events: Iterable[str]) -> Iterator[Item]:
    """A file system's link to S3, and what it exports."""
    id_, events = f"link-removed:{name}", set(export_events)
    owners = (file_system_id(name), id_)
    queued = f" {UNEXPORTED}" if events else ""
    unloaded = f"Files of `{name}` that were never loaded from {uri} can no longer be read there.{queued}"
    overwritten = f"Objects in {uri} overwrite the files of `{name}` that have the same path."
    unmarked = "AWS advises against a second link: files that the old one managed are not exported to it."
    yield (
        id_,
        Entry(
            on_removal=unloaded,
            on_change=f"{overwritten} {unmarked}",
            fixed={"address": uri},
            part_of=owners[:1],
        ),
    )
    yield f"files-overwritten:{name}", Restriction(reason=overwritten, affects=owners[:1])
    if events:
        reason = f"Changes to the files of `{name}` no longer reach {uri}.{queued}"
        yield f"export-stopped:{name}", Entry(on_removal=reason, part_of=owners)
    if "DELETED" in events:
        reason = (
            f"Files that are deleted from `{name}` now stay in {uri}. To go on deleting them there, write "
            f"storage.{name}.allowDelete: true."
        )
        entry = Entry(on_removal=reason, part_of=(*owners, f"export-stopped:{name}"))
        yield f"right-removed:{name}:export-deletions", entry
