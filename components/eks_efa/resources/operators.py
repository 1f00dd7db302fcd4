"""The `JobOperators` component."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

import pulumi

from eks_efa.findings import Findings
from eks_efa.plan.addons.operators.standalone import JobOperatorsSpec, describe_operators, plan_standalone
from eks_efa.plan.record.components import operators_record
from eks_efa.plan.record.groups import CLUSTER_ARGUMENT
from eks_efa.resources.addons.deploy import deploy_addons
from eks_efa.resources.addons.target import AddonTarget
from eks_efa.resources.arguments import Name, Options, validate_arguments
from eks_efa.resources.checks import Checks
from eks_efa.resources.cluster_handle import ControlPlaneInput, handle_of
from eks_efa.resources.kubeconfig import provider_on
from eks_efa.resources.record.guard import Guard
from eks_efa.resources.secrets import read_spec
from eks_efa.spec.dicts import JobOperatorsSpecDict


class JobOperators(pulumi.ComponentResource):
    """JobSet with the node watcher, KubeRay and LeaderWorkerSet, for a cluster of your own.

    Example:
        >>> spec = {"operators": {"jobset": True}, "namespaces": ["training"]}
        >>> operators = JobOperators("operators", spec, cluster=cluster)

    Args:
        name: The resource's name.
        spec: A mapping with `operators`, `registries` and `accept`, as for an `EfaCluster`, and
            `namespaces`: those whose jobs get a history, beside `default`. They are not created.
        cluster: An `eks.Cluster`, an `aws.eks.Cluster`, or the name of a cluster that exists.
        nodes: Resources to wait for, as the controllers need a Linux node with no taint.
        opts: A Kubernetes provider among these, or on the parent, is used. Without one the component makes
            its own for `cluster`. Name your namespaces in `depends_on`.

    Raises:
        Refusal: The spec cannot work, or the update would remove an operator that `accept` does not name.
    """

    outputs: dict[str, Any]
    """Export it beside your groups' `outputs`, so that `job` and `verify` know of the operators."""

    @validate_arguments
    def __init__(
        self,
        name: Name,
        spec: JobOperatorsSpecDict,
        *,
        cluster: Annotated[
            ControlPlaneInput,
            "an eks.Cluster, an aws.eks.Cluster or a name. An EfaCluster takes `operators` in its own spec",
        ],
        nodes: Annotated[Sequence[pulumi.Resource], "a list of resources"] = (),
        opts: Options = None,
    ) -> None:
        parsed, checks, findings = read_spec(JobOperatorsSpec, spec), Checks(self, opts), Findings()
        found = checks.lookups.cluster(cluster) if isinstance(cluster, str) else cluster
        plans = plan_standalone(parsed, checks.lookups.region, findings)
        checks.add(findings)
        checks.refuse_errors()
        handle = handle_of(found, opts)

        super().__init__("eks-efa:index:JobOperators", name, None, opts)
        checks.registered()
        record = partial(operators_record, plans, parsed.accept)
        guard = Guard(self, checks, opts, record, {CLUSTER_ARGUMENT: handle.name})
        kubernetes = provider_on(name, cluster, handle, checks.lookups.region, self)
        target = AddonTarget(
            name=name,
            parent=self,
            cluster=handle,
            kubernetes=kubernetes,
            tags={},
            nodes=nodes,
            checked=[guard.gate],
        )
        deploy_addons(plans, target)
        self.outputs = {"inventory": describe_operators(parsed, plans)}
        self.register_outputs(guard.finish())
