"""A made-up AWS account: what exists in it, and how it answers look-ups."""

from __future__ import annotations

import re
import string
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from pydantic.alias_generators import to_snake

from eks_efa.catalog import snapshot
from eks_efa.catalog.regions import partition
from eks_efa.plan.facts import Subnet
from eks_efa.testing.cluster_shapes import ExistingClusters, filter_values
from eks_efa.testing.fake_outputs import ACCOUNT_ID, VPC_ID, cluster_outputs, new_outputs
from eks_efa.testing.file_systems import LUSTRE, FileSystem
from eks_efa.testing.keys_and_policies import KeysAndPolicies
from eks_efa.testing.protobuf import Values
from eks_efa.testing.reservations import (
    RESERVATION,
    Reservations,
    as_capacity_block,
    as_cloud_control_resource,
    moved_back,
    state_of,
)


class LookupFailed(Exception):
    """A failed look-up, with the message that AWS or its provider would give."""


class CannotAnswer(LookupFailed):
    """A look-up that the account does not model."""


@dataclass(kw_only=True)
class Account(ExistingClusters, KeysAndPolicies, Reservations):
    """A mock AWS account. By default it has the catalog's offerings, high quotas and a cluster of any name.

    A look-up of a subnet or reservation that is not listed fails, which gives a warning. To say that one
    does not exist, map its id to None.
    """

    offerings: dict[str, list[str]] = field(default_factory=dict)
    """Zone ids by instance type, in place of the catalog's."""
    vcpu_quotas: dict[str, float] = field(default_factory=dict)
    """By quota code, such as `L-417A185B` for On-Demand P instances."""
    clusters: dict[str, str | None] = field(default_factory=dict)
    """Kubernetes versions by cluster name. Other names get 1.35. All are in `vpc_id`."""
    subnets: dict[str, Subnet | None] = field(default_factory=dict)
    """By id. Subnets that the program makes are added."""
    file_systems: dict[str, FileSystem | None] = field(default_factory=dict)
    """By id. Any other id is a Lustre 2.15 file system in `vpc_id`."""
    buckets: dict[str, str | None] = field(default_factory=dict)
    """Regions by bucket name. Any other bucket is in the provider's region."""
    answers: dict[str, Any] = field(default_factory=dict)
    """Answers by look-up, such as `getAmi`: its result in camelCase, or a function of its arguments,
    which may return None to get the default answer."""
    stack_outputs: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The outputs of other stacks, by the name that a `StackReference` gives."""
    denied: set[str] = field(default_factory=set)
    """Look-ups to deny, such as `getServiceQuota`."""
    account_id: str = ACCOUNT_ID
    """That of the default `caller`, and of the resources that the program makes."""
    caller: str = f"arn:aws:sts::{ACCOUNT_ID}:assumed-role/deployer/session"
    node_group_statuses: dict[str, str] = field(default_factory=dict)
    """The `status` that a node group gets in place of `ACTIVE`, such as `CREATE_FAILED` or `DEGRADED`, by its
    resource's name. `mpi` also finds a cluster's `efa_mpi`."""

    vpc_id = VPC_ID

    def __post_init__(self) -> None:
        if self.caller == Account.caller:
            self.caller = self.caller.replace(ACCOUNT_ID, self.account_id)

    def private_subnet(self, zone_id: str) -> str:
        """Adds a /19 private subnet to `vpc_id`, and returns its id."""
        id_ = f"subnet-0e{len(self.subnets):015x}"
        self.subnets[id_] = Subnet(self.vpc_id, zone_id, f"10.{len(self.subnets)}.0.0/19", 8187)
        return id_

    def advance(self, time: timedelta) -> None:
        """Moves the account's clock on. A program reads the real one, so reservations' dates move back."""
        self.reservations = {
            id_: found and moved_back(found, time) for id_, found in self.reservations.items()
        }

    def is_active(self, reservation_id: str) -> bool:
        """Whether instances can run in a reservation. True of one that the account was not told of."""
        found = self.reservations.get(reservation_id)
        return found is None or state_of(found) == "active"

    def zone_ids(self, region: str) -> dict[str, str]:
        """Returns zone ids by name, in reverse order, so that code that relies on the order fails."""
        area, *words, number = region.split("-")
        initials = "".join(word[0] for word in re.findall("north|south|[a-z]+", " ".join(words)))
        ids = snapshot.zones(region) or [f"{area}{initials}{number}-az{index}" for index in (1, 2, 3)]
        return {
            region + letter: id_ for letter, id_ in zip(string.ascii_lowercase, reversed(ids), strict=False)
        }

    def create(self, type_: str, name: str, inputs: Values, region: str, seed: str) -> Values:
        """Returns a new resource's outputs. Its ids are derived from `seed`."""
        outputs = new_outputs(type_, name, inputs, region, self.account_id, seed, self._vpc_of)
        self.note_logs(type_, outputs)
        self.note_cluster(type_, outputs)
        zone = inputs.get("availabilityZoneId") or self.zone_ids(region).get(
            inputs.get("availabilityZone", "")
        )
        if type_ == "aws:ec2/subnet:Subnet" and zone:
            self.subnets[outputs["id"]] = Subnet(inputs["vpcId"], zone, inputs["cidrBlock"], 2**16, None)
        if type_ == RESERVATION and zone:
            self.reserve(outputs, zone)
        if type_ == "aws:eks/nodeGroup:NodeGroup":
            for group, status in self.node_group_statuses.items():
                if f"_{name}".endswith(f"_{group}"):
                    outputs["status"] = status
        return outputs

    def read(self, type_: str, id_: str, region: str) -> Values:
        """Returns the outputs of a resource that the program gets by its id. Most types have only the id."""
        if type_ == "aws:eks/cluster:Cluster":
            found = self.answer("getCluster", {"name": id_}, region)
            blocks = (key for key in ("accessConfig", "computeConfig") if found.get(f"{key}s"))
            return found | {key: found[f"{key}s"][0] for key in blocks}
        if type_ == "aws:ec2/subnet:Subnet" and id_ in self.subnets:
            return self._get_subnet({"id": id_}, region)
        if type_ == LUSTRE:
            if not (system := self.file_systems.get(id_, FileSystem())):
                raise LookupError(f"resource '{id_}' does not exist")
            return system.outputs(id_, region)
        return {"id": id_}

    def _vpc_of(self, subnet_id: str) -> str:
        subnet = self.subnets.get(subnet_id)
        return subnet.vpc_id if subnet else self.vpc_id

    def answer(self, token: str, arguments: Values, region: str) -> Values:
        name = token.rpartition(":")[2]
        if name in self.denied:
            if name == "getBucket":  # The provider says no more of a 403.
                raise LookupFailed(f"reading S3 Bucket ({arguments['bucket']}): empty result")
            raise LookupFailed(f"AccessDenied: {self.caller} is not authorized to perform this operation")
        custom = self.answers.get(name)
        result = custom(arguments) if callable(custom) else custom
        if result is not None:
            return dict(result)
        method = getattr(self, f"_{to_snake(name)}", None)  # `_get_subnet` answers getSubnet.
        with suppress(KeyError):  # It knows only the arguments that the components pass.
            if method:
                if (found := method(arguments, region)) is None:
                    raise LookupFailed(f"{name}: couldn't find resource")
                return dict(found)
        raise CannotAnswer(f"the made-up account cannot answer {name}: give it in Account(answers=...)")

    def _get_region(self, _: Values, region: str) -> Values:
        return {"id": region, "name": region, "region": region}

    def _get_partition(self, _: Values, region: str) -> Values:
        return {"partition": partition(region).name, "dnsSuffix": partition(region).dns_suffix}

    def _get_caller_identity(self, _: Values, region: str) -> Values:
        return {"accountId": self.account_id, "arn": self.caller}

    def _get_availability_zones(self, _: Values, region: str) -> Values:
        return {"names": list(self.zone_ids(region)), "zoneIds": list(self.zone_ids(region).values())}

    def _get_instance_type_offerings(self, arguments: Values, region: str) -> Values:
        pairs = []
        for name in filter_values(arguments, "instance-type") or snapshot.instance_type_names():
            zones = self.offerings.get(name, snapshot.zones_offering(name, region))
            everywhere = self.zone_ids(region).values() if snapshot.instance_type(name) else ()
            pairs += [(name, zone) for zone in (everywhere if zones is None else zones)]
        return {"instanceTypes": [name for name, _ in pairs], "locations": [zone for _, zone in pairs]}

    def _get_instance_type(self, arguments: Values, _: str) -> Values:
        name = arguments["instanceType"]
        if not (found := snapshot.instance_type(name)):
            raise LookupFailed(
                f"InvalidInstanceType: The following supplied instance types do not exist: [{name}]"
            )
        return {
            "instanceType": name,
            "supportedArchitectures": [found.architecture],
            "defaultVcpus": found.vcpus,
            "memorySize": found.memory_mib,
            "maximumNetworkInterfaces": found.cards[0].slots,
            "maximumIpv4AddressesPerInterface": found.addresses_per_interface,
            "supportedUsagesClasses": list(found.purchase_options),
        }

    def _get_service_quota(self, arguments: Values, _: str) -> Values:
        return {"value": float(self.vcpu_quotas.get(arguments["quotaCode"], 1_000_000))}

    def _get_capacity_block_reservation(self, arguments: Values, _: str) -> Values:
        return as_capacity_block(_listed(self.reservations, arguments["id"]))

    def _get_resource(self, arguments: Values, region: str) -> Values | None:
        if arguments["typeName"] == "AWS::EC2::PlacementGroup":
            return self._placement_group_properties(arguments["identifier"])
        if arguments["typeName"] == "AWS::KMS::Key":
            return self._key_properties(arguments["identifier"])
        found = _listed(self.reservations, arguments["identifier"])
        return as_cloud_control_resource(found, region, self.account_id)

    def _get_subnet(self, arguments: Values, region: str) -> Values:
        found = _listed(self.subnets, arguments["id"])
        zone_names = {id_: name for name, id_ in self.zone_ids(region).items()}
        return {
            "id": arguments["id"],
            "vpcId": found.vpc_id,
            "availabilityZone": zone_names.get(found.zone_id),
            "availabilityZoneId": found.zone_id,
            "cidrBlock": found.cidr,
            "availableIpAddressCount": found.free_addresses,
        }

    def _get_bucket(self, arguments: Values, region: str) -> Values:
        if not (found := self.buckets.get(arguments["bucket"], region)):
            raise LookupFailed(f"reading S3 Bucket ({arguments['bucket']}): couldn't find resource")
        if found != region:  # S3 redirects, and the provider does not follow.
            raise LookupFailed(f"reading S3 Bucket ({arguments['bucket']}): empty result")
        return {"bucket": arguments["bucket"], "bucketRegion": found}

    def _get_route_table(self, arguments: Values, _: str) -> Values:
        subnet = self.subnets.get(arguments.get("subnetId", ""))
        if subnet is None or subnet.default_route is None:
            raise LookupFailed("no matching EC2 Route Table found")
        targets = {"internet-gateway": [{"gatewayId": "igw-0e0"}], "private": [{"natGatewayId": "nat-0e0"}]}
        return {
            "routes": [
                {"cidrBlock": "0.0.0.0/0"} | target for target in targets.get(subnet.default_route, [])
            ]
        }

    def _get_instances(self, arguments: Values, _: str) -> Values:
        if (nodes := self._nodes_of_cluster(arguments)) is not None:
            return nodes
        subnets = (self.subnets.get(id_) for id_ in filter_values(arguments, "subnet-id"))
        return {"ids": ["i-0e0" for subnet in subnets if subnet and subnet.has_nodes]}

    def _get_clusters(self, _: Values, region: str) -> Values:
        return {"names": [name for name, version in self.clusters.items() if version]}

    def _get_cluster(self, arguments: Values, region: str) -> Values:
        name = arguments["name"]
        if not (version := self.clusters.get(name, "1.35")):
            raise LookupFailed(f"reading EKS Cluster ({name}): couldn't find resource")
        cluster = self.cluster_named(name)
        inputs = {"version": version, "vpcConfig": {"endpointPrivateAccess": cluster.endpoint_private_access}}
        made = cluster_outputs(name, inputs, self.vpc_id, region, self.account_id)
        return made | {
            "certificateAuthorities": [made["certificateAuthority"]],
            "kubernetesNetworkConfigs": [made["kubernetesNetworkConfig"]],
            "accessConfigs": [{"authenticationMode": cluster.authentication_mode}],
            "computeConfigs": [{"enabled": cluster.auto_mode}],
            "tags": cluster.tags,
            "roleArn": f"arn:{partition(region).name}:iam::{self.account_id}:role/{name}",
        }


def _listed(things: dict[str, Any], id_: str) -> Any:
    if id_ not in things:
        raise LookupFailed(
            f"the made-up account was not told of {id_}: see Account's subnets and reservations"
        )
    if things[id_] is None:
        raise LookupFailed(f"NotFound: The ID '{id_}' does not exist")
    return things[id_]
