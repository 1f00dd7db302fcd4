"""A whole cluster."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import pulumi
import pulumi_aws as aws
import pulumi_eks as eks
import pulumi_kubernetes as k8s

from eks_efa.plan.addons.service_accounts import plan_name
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.describe import describe_inventory
from eks_efa.plan.describe_in_cluster import plan_description
from eks_efa.plan.group.model import SYSTEM_GROUP
from eks_efa.resources import run_context
from eks_efa.resources.addons.deploy import deploy_addons
from eks_efa.resources.addons.file_system import file_systems_in, storage_outputs
from eks_efa.resources.addons.target import AddonTarget
from eks_efa.resources.arguments import (
    KeyArnInput,
    Name,
    Options,
    PolicyArnInput,
    SubnetsByZone,
    VpcId,
    validate_arguments,
)
from eks_efa.resources.arn_arguments import ArnArguments
from eks_efa.resources.cluster.access import grant_access
from eks_efa.resources.cluster.control_plane import control_plane
from eks_efa.resources.cluster.namespace import WorkloadNamespace, kubernetes_keys
from eks_efa.resources.cluster.network import ClusterNetwork
from eks_efa.resources.cluster.network_arguments import NetworkArguments
from eks_efa.resources.cluster.network_ids import SubnetIds
from eks_efa.resources.cluster.outputs import infrastructure_outputs
from eks_efa.resources.cluster.planning import ClusterPlanning
from eks_efa.resources.cluster_handle import handle_of
from eks_efa.resources.deferred import resolve
from eks_efa.resources.group.reservation import ClusterCapacity
from eks_efa.resources.group.resources import GroupDependencies, PlannedNodeGroup
from eks_efa.resources.group.security_group import EfaSecurityGroup
from eks_efa.resources.group.windows_image import BakeInputs
from eks_efa.resources.kubeconfig import kubeconfig, kubernetes_provider
from eks_efa.resources.outputs import ClusterOutputs, OptionalClusterOutputs
from eks_efa.spec import ClusterSpec
from eks_efa.spec.dicts import ClusterSpecDict


class EfaCluster(pulumi.ComponentResource):
    """An EKS cluster with its network, a system group, add-ons, node groups and workload namespaces.

    Example:
        >>> mpi = {"name": "mpi", "instanceType": "hpc7g.16xlarge", "zone": "use1-az6", "size": 2}
        >>> cluster = EfaCluster("hpc", {"version": "1.35", "nodeGroups": [mpi]})
        >>> pulumi.export("kubeconfig", cluster.kubeconfig)

    Args:
        name: The resource's name.
        spec: A `ClusterSpec`, or a dict with its keys. Plain values only.
        opts: The region is that of the AWS provider.
        vpc_id: In place of `network.vpcId`. This and all that follow may be Outputs.
        subnet_ids: In place of `network.subnetIds`.
        node_subnet_ids: In place of `network.nodeSubnets`: a subnet by zone id.
        secrets_key: In place of `encryption.secretsKey`.
        disk_key: In place of `encryption.diskKey`.
        permissions_boundary: In place of `permissionsBoundary`.

    Raises:
        Refusal: The spec cannot work. It holds every finding, and no resource has been made. A check
            that needs an Output fails the run later, before the control plane is created.
    """

    plan: ClusterPlan
    """Every decision about the cluster. Its fields may change between releases."""
    cluster: eks.Cluster
    """The control plane."""
    kubeconfig: pulumi.Output[str]
    """As JSON. It signs in through the `aws` command, and is secret only if its proxy has a login."""
    provider: k8s.Provider
    """For your own Kubernetes resources."""
    network: ClusterNetwork | None
    """None if the VPC is yours."""
    efa_security_group: EfaSecurityGroup | None
    """Shared by all the groups that have EFA."""
    system_group: PlannedNodeGroup
    node_groups: dict[str, PlannedNodeGroup]
    """By name. Each has the attributes of an `EfaNodeGroup`."""
    namespaces: dict[str, WorkloadNamespace]
    if TYPE_CHECKING:  # Pulumi evaluates annotations, and would import FSx's SDK for every cluster.
        file_systems: dict[str, aws.fsx.LustreFileSystem]
        """By the name of their claim."""
    addons: dict[str, list[pulumi.Resource]]
    """Each add-on's resources, by its name under `features` in `plan --json`. Use them in `depends_on`."""
    pod_role_arns: dict[str, pulumi.Output[str]]
    """The roles of service accounts, add-ons' too, by `NAMESPACE/NAME`."""
    outputs: ClusterOutputs
    """The kubeconfig, each group's `outputs`, and the ids and ARNs of the resources. Export it."""

    @validate_arguments
    def __init__(
        self,
        name: Name,
        spec: ClusterSpec | ClusterSpecDict,
        opts: Options = None,
        *,
        vpc_id: VpcId = None,
        subnet_ids: Annotated[SubnetIds | None, "a list of ids or Outputs, or an Output of a list"] = None,
        node_subnet_ids: SubnetsByZone = None,
        secrets_key: KeyArnInput = None,
        disk_key: KeyArnInput = None,
        permissions_boundary: PolicyArnInput = None,
    ) -> None:
        network_args = NetworkArguments(vpc_id, subnet_ids, node_subnet_ids)
        arns = ArnArguments(
            secrets_key=secrets_key, disk_key=disk_key, permissions_boundary=permissions_boundary
        )
        planning = ClusterPlanning(self, name, spec, network_args, arns, opts)
        self.plan = planning.plan
        self._arn_values = arns.values

        super().__init__("eks-efa:index:EfaCluster", name, None, opts)
        planning.checks.registered()
        self._guard = planning.guard(self, opts)
        self._gate = planning.gate(self._guard)
        self._create_network(name, network_args)
        self._create_control_plane(name, planning)
        self._create_kubernetes_provider(name)
        self._create_efa_security_group(name)
        self._create_node_groups(name)
        self._create_namespaces(name)
        self._create_addons(name)
        self.outputs = self._collect_outputs()
        self.register_outputs(self._guard.finish())

    def _create_network(self, name: str, network_args: NetworkArguments) -> None:
        spec = self.plan.spec
        self.network = None
        if vpc := self.plan.network.new_vpc:
            child = pulumi.ResourceOptions(parent=self)
            self.network = ClusterNetwork(name, vpc, spec.name or name, spec.tags, child)
        self._ids = network_args.ids(self.plan, self.network, self)

    def _create_control_plane(self, name: str, planning: ClusterPlanning) -> None:
        self._capacity = ClusterCapacity(name, self.plan, self._ids.of_group, self._gate, self)
        self.cluster = control_plane(name, self.plan, self._ids, self._arn_values, self._capacity.gate, self)
        self._handle = handle_of(self.cluster)
        planning.count_group_names(self.cluster, self._handle.name)

    def _create_kubernetes_provider(self, name: str) -> None:
        aws_provider = run_context.provider_of(self, "aws")
        self.kubeconfig = kubeconfig(self._handle, self.plan.spec.kubeconfig, self.plan.region, aws_provider)
        access = grant_access(name, self.plan, self._handle, self)
        opts = pulumi.ResourceOptions(parent=self, depends_on=[self.cluster, *access])
        self.provider = kubernetes_provider(name, self._handle, self.kubeconfig, opts)

    def _create_efa_security_group(self, name: str) -> None:
        self.efa_security_group = None
        if any(group.node.efas for group in self.plan.groups):
            child = pulumi.ResourceOptions(parent=self)
            self.efa_security_group = EfaSecurityGroup(
                name, vpc_id=self._handle.vpc_id, tags=self.plan.spec.tags, opts=child
            )

    def _create_node_groups(self, name: str) -> None:
        child = pulumi.ResourceOptions(parent=self)
        depends_on: list[pulumi.Resource] = [self.cluster, *filter(None, [self.network])]
        policies = {
            policy: aws.iam.RolePolicyAttachment(
                f"{name}_{policy}", role=self._handle.role_name, policy_arn=arn, opts=child
            )
            for policy, arn in self.plan.cluster_policies.items()
        }
        bake = BakeInputs(
            self._ids.vpc_id, self.plan.spec.version, [self._capacity.gate, *filter(None, [self.network])]
        )
        self.node_groups = {}
        for group in self.plan.all_groups:
            dependencies = GroupDependencies(
                cluster=self._handle,
                subnet_ids=self._ids.of_group(group),
                kubernetes=lambda _: self.provider,
                depends_on=[*depends_on, *(policies[policy] for policy in group.os.cluster_policies)],
                bake=bake,
                efa_security_group=self.efa_security_group if group.node.efas else None,
                placement_group=self._capacity.placement_groups.get(group.name),
                reservation=self._capacity.reservations.get(group.name),
                values=self._arn_values,
            )
            self.node_groups[group.name] = PlannedNodeGroup(
                f"{name}_{group.name}", group, dependencies, child
            )
        self.system_group = self.node_groups.pop(SYSTEM_GROUP)

    def _create_namespaces(self, name: str) -> None:
        opts = pulumi.ResourceOptions(parent=self, providers=[self.provider])
        self.namespaces = {
            namespace.name: WorkloadNamespace(
                f"{name}_{namespace.name}", kubernetes_keys(namespace), opts, isolated=False
            )
            for namespace in self.plan.namespaces
        }

    def _create_addons(self, name: str) -> None:
        plan = self.plan
        target = AddonTarget(
            name=name,
            parent=self,
            cluster=self._handle,
            kubernetes=self.provider,
            tags=plan.spec.tags,
            nodes=[self.system_group.node_group] if self.system_group.node_group else [],
            namespaces=self.namespaces,
            permissions_boundary=resolve(plan.context.permissions_boundary, self._arn_values),
            values={**self._arn_values, **self._ids.values},
            has_secrets=plan.context.facts.has_secrets,
            groups=self.node_groups,
            checked=[self._capacity.gate],
        )
        self.addons = deploy_addons(plan.addons, target)
        deploy_addons([plan_description(plan)], target)
        self.pod_role_arns = target.role_arns
        self.file_systems = file_systems_in(plan.addons, self.addons)
        for namespace in plan.namespaces:
            for account in namespace.service_accounts:
                self.namespaces[namespace.name].wait_for(self.addons[plan_name(namespace.name, account)])

    def _collect_outputs(self) -> ClusterOutputs:
        storage = storage_outputs(self.plan.addons, self.addons)
        optional: OptionalClusterOutputs = {"storage": storage} if storage else {}
        return {
            "clusterName": self._handle.name,
            "kubeconfig": self.kubeconfig,
            "nodeGroups": {name: group.outputs for name, group in self.node_groups.items()},
            **infrastructure_outputs(self._handle, self._ids, self.network, self.efa_security_group),
            "systemNodeRoleArn": self.system_group.outputs["nodeRoleArn"],
            "podRoleArns": self.pod_role_arns,
            "inventory": describe_inventory(self.plan),
            **optional,
        }
