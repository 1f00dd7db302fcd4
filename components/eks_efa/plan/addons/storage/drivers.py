"""The CSI drivers, each an EKS add-on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from eks_efa.description import ExpectedWorkload
from eks_efa.plan.addons.base import ON_SYSTEM_GROUP, EksAddon
from eks_efa.plan.addons.storage.target import StorageTarget
from eks_efa.plan.kubernetes import SYSTEM_NAMESPACE
from eks_efa.plan.pod_roles import PodRole


class Driver(NamedTuple):
    addon: str
    name: str  # As a volume or a StorageClass names it.
    prefix: str  # Of its workloads' names.

    def eks_addon(
        self, target: StorageTarget, *roles: PodRole, controller: Mapping[str, Any] | None = None
    ) -> EksAddon:
        settings = {**({"nodeSelector": ON_SYSTEM_GROUP} if target.system else {}), **(controller or {})}
        return EksAddon(self.addon, configuration={"controller": settings} if settings else {}, roles=roles)

    def workloads(self, target: StorageTarget) -> tuple[ExpectedWorkload, ...]:
        groups = tuple(group.name for group in (target.system, *target.linux_groups) if group)
        return (
            ExpectedWorkload(kind="Deployment", namespace=SYSTEM_NAMESPACE, name=f"{self.prefix}-controller"),
            ExpectedWorkload(
                kind="DaemonSet", namespace=SYSTEM_NAMESPACE, name=f"{self.prefix}-node", groups=groups
            ),
        )


EBS = Driver("aws-ebs-csi-driver", "ebs.csi.aws.com", "ebs-csi")
FSX = Driver("aws-fsx-csi-driver", "fsx.csi.aws.com", "fsx-csi")
MOUNTPOINT = Driver("aws-mountpoint-s3-csi-driver", "s3.csi.aws.com", "s3-csi")
DRIVERS = (EBS, FSX, MOUNTPOINT)
