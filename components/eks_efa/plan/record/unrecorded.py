"""The record of a component that 0.1 or 0.2 deployed, worked out from its resources in Pulumi's state.

The names and shapes here are those two releases', and do not follow today's code.
"""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic.alias_generators import to_camel

from eks_efa.catalog.eks_addons import CLOUDWATCH
from eks_efa.plan.addons.storage.model import FileSystemRefs
from eks_efa.plan.cluster.endpoint import EVERYWHERE
from eks_efa.plan.facts import UNBUILT_CLUSTER
from eks_efa.plan.group.blocks import ManagedGroup
from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.group.node_group import node_group_data
from eks_efa.plan.record import entries
from eks_efa.plan.record.components import record_of
from eks_efa.plan.record.groups import (
    CLUSTER_ARGUMENT,
    ROLE_ARGUMENT,
    part_name,
    pool_key,
    subnets_argument,
    template_of,
)
from eks_efa.plan.record.model import CLUSTER, Arguments, Entry, Group, Pool, Record, Settings
from eks_efa.plan.record.rights import rights_of
from eks_efa.plan.record.state import ComponentState, Outputs, export_events, reservation_of
from eks_efa.plan.refs import Ref, fill

_OTHER = "(another value)"
_IAM_ROLE = "iam/role:Role"  # Kubernetes has a Role too.
_SSM_POLICY = "/AmazonSSMManagedInstanceCore"
_HARMLESS_ADDONS = (
    *(CLOUDWATCH, "eks-node-monitoring-agent"),
    *("aws-fsx-csi-driver", "aws-mountpoint-s3-csi-driver"),
)
_AUTOSCALER = "kube-system/cluster-autoscaler"


def unrecorded(
    state: ComponentState, new: Record, groups: Sequence[GroupPlan], arguments: Arguments
) -> Record:
    """A setting that the state cannot give in a record's form is that of `new` if the two agree."""
    deployed = state.node_groups()
    names = {plan.name: "" if new.has_one_group else plan.name for plan in groups}
    staying = [plan for plan in groups if names[plan.name] in deployed]
    record = record_of(
        [
            *_cluster(state, new),
            *state.stored_data(),
            *_storage(state),
            *_addons(state),
            *_node_roles(state, {names[plan.name]: plan for plan in staying}),
            *_boundary(state),
        ],
        {
            plan.name: _group(plan, deployed[names[plan.name]], state, new.groups[plan.name], arguments)
            for plan in staying
        },
    )
    return record.model_copy(update={"has_one_group": new.has_one_group})


def _cluster(state: ComponentState, new: Record) -> Iterator[entries.Item]:
    if not (cluster := state.cluster) or CLUSTER not in new.entries:
        return
    is_generated = re.fullmatch(r".+-eksCluster-[0-9a-f]{7}", cluster["name"])
    yield entries.cluster(
        region=cluster["arn"].split(":")[3],
        name="" if is_generated else cluster["name"],
        vpc=_vpc(state, cluster["vpcConfig"]["vpcId"]),
        has_secrets_key=bool(cluster.get("encryptionConfig")),
    )
    network = cluster["vpcConfig"]
    public_cidrs = network.get("publicAccessCidrs", [EVERYWHERE])
    if not (network.get("endpointPublicAccess") and EVERYWHERE in public_cidrs):
        yield entries.allow_list()
    if state.all("NatGateway"):
        yield entries.internet()
    for outputs in state.all("AccessPolicyAssociation").values():
        if outputs["policyArn"].endswith("/AmazonEKSClusterAdminPolicy"):
            yield f"admin:{outputs['principalArn']}", Entry()


def _vpc(state: ComponentState, id_: str) -> str:
    """As a plan knows it: the CIDR block of one that the cluster made, and else the id."""
    return str(next((vpc["cidrBlock"] for vpc in state.all("Vpc").values()), id_))


def _zones(state: ComponentState) -> dict[str, str]:
    """The zone of each subnet that the cluster made, by its id."""
    return {subnet["id"]: subnet.get("availabilityZoneId", "") for subnet in state.all("Subnet").values()}


def _storage(state: ComponentState) -> Iterator[entries.Item]:
    systems, links = state.storage("LustreFileSystem"), state.storage("DataRepositoryAssociation")
    zones = _zones(state)
    for name, system in systems.items():
        subnet = system["subnetIds"]  # One, despite its name.
        fixed: Settings = {
            "another VPC": _vpc(state, system["vpcId"]),
            **({"another zone": zones[subnet]} if subnet in zones else {"another subnet": [subnet]}),
            "a change of scratch": system["deploymentType"],
            "another KMS key": system.get("kmsKeyId"),
        }
        exports = bool(export_events(links.get(name, {})))
        yield (
            entries.file_system_id(name),
            entries.file_system(name, fixed, int(system["storageCapacity"]), exports=exports),
        )
    for claim in state.all("PersistentVolumeClaim").values():
        name, volume = claim["metadata"]["name"], claim["spec"]["volumeName"]
        if name in systems:
            volume = volume.replace(systems[name]["id"], str(FileSystemRefs.of(name).id))
        yield entries.claim(name, claim["metadata"]["namespace"], {"volume": volume})
    for name in state.all("SecurityGroupIngressRule"):
        if match := re.match(r"storage_(sg-[0-9a-f]+)_", name):
            yield from entries.lustre_rules(match[1])
        if match := re.search(r"_from_nodes-(\d+)_", name):
            yield entries.client_rules(f"security_group_ids[{match[1]}]", {})


def _addons(state: ComponentState) -> Iterator[entries.Item]:
    features = {"queue": "queue_kueue" in state.all("Release"), "ebs-driver": bool(state.all("StorageClass"))}
    yield from (entries.feature(name) for name, is_on in features.items() if is_on)
    owners = {}
    for own_name, addon in state.all("Addon").items():
        name = addon["addonName"]
        if own_name == name:  # The others are pulumi-eks's, and always stay.
            part_of = [entries.feature_id("ebs-driver")] if name == "aws-ebs-csi-driver" else []
            yield entries.addon(name, is_harmless=name in _HARMLESS_ADDONS, part_of=part_of)
        if name == CLOUDWATCH:
            configuration = json.loads(addon.get("configurationValues") or "{}")
            yield from entries.container_logs(configuration, by_default="containerLogs" not in configuration)
        for association in addon.get("podIdentityAssociations") or ():
            owners[association["roleArn"]] = entries.addon_id(name)
    documents, attachments = state.all("RolePolicy"), state.all("RolePolicyAttachment")
    for name, role in state.all(_IAM_ROLE).items():
        if "/" in name and name != _AUTOSCALER:
            inline = (
                json.loads(held["policy"]) for held in documents.values() if held["role"] == role["name"]
            )
            statements = [statement for document in inline for statement in document["Statement"]]
            rights = rights_of(statements, _policies(role, attachments))
            yield entries.role(name, rights, filter(None, [owners.get(role["arn"])]))


def _policies(role: Outputs, attachments: Mapping[str, Outputs]) -> list[str]:
    return [attached["policyArn"] for attached in attachments.values() if attached["role"] == role["name"]]


def _node_roles(state: ComponentState, groups: Mapping[str, GroupPlan]) -> Iterator[entries.Item]:
    roles = {role["arn"]: role for role in state.all(_IAM_ROLE).values()}
    attachments, deployed = state.all("RolePolicyAttachment"), state.node_groups()
    for name, plan in groups.items():
        role = roles.get(next(iter(deployed[name].values())).get("nodeRoleArn"))
        policies = _policies(role, attachments) if role else []
        dropped = [arn for arn in policies if arn.endswith(_SSM_POLICY) and arn not in plan.policies]
        if dropped:  # Every group had it, so it is one loss and not one for each.
            yield entries.old_node_rights()
        yield entries.node_role(plan.name, rights_of((), (arn for arn in policies if arn not in dropped)))


def _boundary(state: ComponentState) -> Iterator[entries.Item]:
    for role in state.all(_IAM_ROLE).values():
        if arn := role.get("permissionsBoundary"):
            yield entries.boundary(arn, ())


def _group(
    plan: GroupPlan, deployed: Mapping[str, Outputs], state: ComponentState, new: Group, arguments: Arguments
) -> Group:
    templates, pools, taints, reservation = state.all("LaunchTemplate"), {}, set(), None
    planned = {pool_key(plan, managed): managed for managed in plan.capacity.managed_groups}
    for name, node_group in deployed.items():
        template = templates.get(name, {})
        reservation = reservation_of(template)
        key = (reservation or "") if node_group.get("capacityType") == "CAPACITY_BLOCK" else ""
        like = key if key in planned else next(iter(planned), None)
        pool = Pool(identity={}, template={}, size=0)
        if like is not None:
            agreements = _agreements(plan, planned[like], node_group, template, _zones(state), arguments)
            pool = Pool(
                identity=_as_agreed(new.pools[like].identity, agreements),
                template=_as_agreed(new.pools[like].template, agreements),
                size=0,
            )
        scaling, block = node_group["scalingConfig"], plan.node.context.facts.reservations.get(key)
        # EKS takes no maximum below 1, so a group of size 0 has that one.
        is_empty = (scaling["desiredSize"], scaling["maxSize"]) == (0, 1) and not plan.is_autoscaled
        dates = {"start": block.start, "end": block.end} if block else {}
        pools[key] = pool.model_copy(update={"size": 0 if is_empty else int(scaling["maxSize"]), **dates})
        for taint in node_group.get("taints") or ():
            if taint["effect"] == "NO_EXECUTE":
                taints.add(f"{taint['key']}={taint.get('value') or ''}".removesuffix("=") + ":NoExecute")
    return Group(pools=pools, reservation=reservation, evicting_taints=tuple(sorted(taints)))


def _as_agreed(new: Settings, agreements: Mapping[str, bool]) -> Settings:
    return {name: value if agreements.get(name, True) else _OTHER for name, value in new.items()}


def _agreements(
    plan: GroupPlan,
    managed: ManagedGroup,
    node_group: Outputs,
    template: Outputs,
    zones: Mapping[str, str],
    arguments: Arguments,
) -> dict[str, bool]:
    """Whether each setting of a deployed pool is what the plan asks for."""

    def known(ref: Ref) -> object:
        value = arguments.get(ref.name)
        return ref if value is None else f"{ref.before}{value}{ref.after}"

    inputs, parts = node_group_data(plan, managed), fill(template_of(plan, managed, arguments), known)
    user_data = base64.b64decode(template.get("userData") or "").decode()
    subnets = {zones.get(id_, id_) for id_ in node_group["subnetIds"]}
    was_reserved = "-reserved-" in node_group["nodeGroupNamePrefix"]
    return {
        **{part_name(key): _agrees(part, template.get(to_camel(key))) for key, part in parts.items()},
        "user data": _is_user_data(
            parts["user_data"] or "", user_data, is_custom=plan.during(managed.reservation_id).image.is_custom
        ),
        "image release": inputs["release_version"] in (None, node_group.get("releaseVersion")),
        "Kubernetes version": inputs["version"] in (None, node_group.get("version")),
        "instance type": plan.spec.instance_type
        in (*(node_group.get("instanceTypes") or ()), template.get("instanceType")),
        "subnet": subnets == set(arguments.get(subnets_argument(plan.name)) or subnets),
        "AMI type": (inputs["ami_type"] or "CUSTOM") == (node_group.get("amiType") or "CUSTOM"),
        "capacity type": (inputs["capacity_type"], plan.capacity.is_reserved)
        == (node_group["capacityType"], was_reserved),
        "name": node_group["nodeGroupNamePrefix"].startswith(f"{plan.name_stem}-"),
        "cluster": arguments.get(CLUSTER_ARGUMENT) in (None, node_group["clusterName"]),
        "node role": arguments.get(ROLE_ARGUMENT) in (None, node_group["nodeRoleArn"]),
    }


def _agrees(planned: Any, actual: Any) -> bool:
    """AWS adds defaults to a launch template, so of other keys than the plan's only these are compared."""
    if isinstance(planned, Ref):
        return bool(actual)
    if isinstance(planned, dict):
        if not isinstance(actual, Mapping):
            return False
        if "tags" in planned:
            planned, tags = dict(planned), planned["tags"]
            del planned["tags"]
            old_tags = actual.get("tags") or {}
            if tags.keys() != old_tags.keys() or not all(_agrees(tags[key], old_tags[key]) for key in tags):
                return False
        expected = {"kms_key_id": None} | planned
        return all(_agrees(value, actual.get(to_camel(key))) for key, value in expected.items())
    if isinstance(planned, list):
        if len(planned) != len(actual or ()):
            return False
        if all(isinstance(item, str | Ref) for item in planned):  # Security groups, which have no order.
            return all(isinstance(item, Ref) or item in actual for item in planned)
        return all(map(_agrees, planned, actual))
    return bool(planned == actual or not (planned or actual))


def _is_user_data(planned: str, actual: str, *, is_custom: bool) -> bool:
    """A custom image's user data has placeholders for the cluster in a plan."""
    pattern = re.escape(planned)
    for placeholder in (*UNBUILT_CLUSTER, UNBUILT_CLUSTER.dns_address) if is_custom else ():
        pattern = pattern.replace(re.escape(placeholder), r"\S+?")
    return re.fullmatch(pattern, actual) is not None
