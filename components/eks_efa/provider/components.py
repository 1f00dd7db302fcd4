"""The package's components: what each takes beside its spec's keys, and what it returns."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic.alias_generators import to_camel

from eks_efa.plan.addons.operators.standalone import JobOperatorsSpec
from eks_efa.resources.cluster.efa_cluster import EfaCluster
from eks_efa.resources.group.efa_node_group import EfaNodeGroup
from eks_efa.resources.operators import JobOperators
from eks_efa.spec import ClusterSpec, NodeGroupSpec
from eks_efa.spec.base import Model

PACKAGE = "eks-efa"

# Types, as Pulumi's schema writes them.
TypeSpec = dict[str, Any]
ANY: TypeSpec = {"$ref": "pulumi.json#/Any"}
STRING: TypeSpec = {"type": "string"}


def _list(item: TypeSpec) -> TypeSpec:
    return {"type": "array", "items": item}


def _map(item: TypeSpec) -> TypeSpec:
    return {"type": "object", "additionalProperties": item}


def _plain(type_: TypeSpec) -> TypeSpec:
    return type_ | {"plain": True}


class Property(NamedTuple):
    """A keyword argument of a constructor, or an output."""

    schema: TypeSpec
    description: str
    # Where the spec has a key of the same name: the plain values that are the key's, and not the argument's.
    key_takes: tuple[type, ...] = ()
    optional: bool = False  # An output that may be null.


@dataclass(frozen=True, kw_only=True)
class Component:
    cls: type[EfaCluster] | type[EfaNodeGroup] | type[JobOperators]
    spec: type[Model]
    arguments: Mapping[str, Property]  # By their names in camelCase.
    outputs: Mapping[str, Property]  # Keys of the component's `outputs`, which is also returned whole.

    @property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """The constructor's keyword arguments, by their names in camelCase."""
        found = inspect.signature(self.cls).parameters
        return {
            to_camel(name): parameter
            for name, parameter in found.items()
            if name not in ("name", "spec", "opts")
        }

    @property
    def required(self) -> list[str]:
        return [name for name, parameter in self.parameters.items() if parameter.default is parameter.empty]


_CLUSTER = Component(
    cls=EfaCluster,
    spec=ClusterSpec,
    arguments={
        "vpcId": Property(STRING, "In place of `network.vpcId`, for an id that is an Output."),
        "subnetIds": Property(_list(STRING), "In place of `network.subnetIds`."),
        "nodeSubnetIds": Property(_plain(_map(STRING)), "In place of `network.nodeSubnets`, by zone id."),
        "secretsKey": Property(STRING, "In place of `encryption.secretsKey`, for an ARN that is an Output."),
        "diskKey": Property(STRING, "In place of `encryption.diskKey`."),
        "permissionsBoundary": Property(STRING, "It may be an Output.", key_takes=(str,)),
    },
    outputs={
        "clusterName": Property(STRING, "The cluster's name in EKS."),
        "kubeconfig": Property(STRING, "As JSON. It holds no secret: it signs in through the `aws` command."),
        "nodeGroups": Property(_map(ANY), "Each group's outputs, by its name."),
        "network": Property(_map(ANY), "The ids of the VPC, its subnets and its route tables."),
        "securityGroupIds": Property(_map(ANY), "`cluster`, and `efa` and `endpoints` where they exist."),
        "clusterRoleArn": Property(STRING, "The control plane's IAM role."),
        "systemNodeRoleArn": Property(STRING, "The system group's IAM role."),
        "podRoleArns": Property(_map(STRING), "The IAM roles of service accounts, by `NAMESPACE/NAME`."),
        "storage": Property(_map(ANY), "Each claim, with its file system's ids.", optional=True),
    },
)

_NODE_GROUP = Component(
    cls=EfaNodeGroup,
    spec=NodeGroupSpec,
    arguments={
        "cluster": Property(ANY, "An `EfaCluster`, an `eks.Cluster`, an `aws.eks.Cluster`, or a name."),
        "subnetId": Property(STRING, "A private subnet of the cluster's VPC. It decides the zone."),
        "nodeRole": Property(STRING, "The ARN of the nodes' IAM role. Default: a role of its own."),
        "efaSecurityGroup": Property(
            STRING, "The id of a security group that is open to itself. Groups that talk EFA must share one."
        ),
        "placementGroup": Property(STRING, "Text is the name of one that exists.", key_takes=(bool, dict)),
        "reservation": Property(STRING, "In place of `capacity.reservation`, for an id that is an Output."),
        "securityGroupIds": Property(_plain(_list(STRING)), "They may be Outputs.", key_takes=(list, str)),
        "registries": Property(_plain(_map(_plain(STRING))), "Mirrors for the plugins' images, by registry."),
        "permissionsBoundary": Property(STRING, "A policy's ARN, for the roles that the group makes."),
        "diskKey": Property(STRING, "The ARN of the KMS key for the nodes' volumes."),
    },
    outputs={
        "job": Property(_map(ANY), "`nodeSelector`, `tolerations` and `resources` for a whole-node pod."),
        "instanceType": Property(STRING, "The EC2 instance type."),
        "zone": Property(STRING, "The zone's id."),
        "efas": Property({"type": "integer"}, "The number of EFAs on each node."),
        "allocatable": Property(_map(STRING), "The devices and huge pages that each node advertises."),
        "nodeGroupName": Property(STRING, "The node group's name in EKS.", optional=True),
        "placementGroup": Property(STRING, "The placement group's name, if there is one.", optional=True),
        "nodeRoleArn": Property(STRING, "The nodes' IAM role. Pass it as another group's `nodeRole`."),
        "efaSecurityGroupId": Property(
            STRING, "Pass it as another group's `efaSecurityGroup`.", optional=True
        ),
        "subnetIds": Property(_list(STRING), "The nodes' subnets."),
        "reservationId": Property(STRING, "With `capacity.reserve` or `reservation`.", optional=True),
        "blocks": Property(
            _list(ANY), "Each block's `id`, `start`, `end` and `nodeGroupName`.", optional=True
        ),
    },
)

_OPERATORS = Component(
    cls=JobOperators,
    spec=JobOperatorsSpec,
    arguments={
        "cluster": Property(ANY, "An `eks.Cluster`, an `aws.eks.Cluster`, or a name."),
        "nodes": Property(_plain(_list(ANY)), "Resources to wait for, such as a node group with no taint."),
    },
    outputs={},
)

COMPONENTS = {
    f"{PACKAGE}:index:{component.cls.__name__}": component
    for component in (_CLUSTER, _NODE_GROUP, _OPERATORS)
}
"""By type token, which is that of the Python class, so a program can change language and keep its state."""
