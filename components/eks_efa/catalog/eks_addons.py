"""What is known of the EKS add-ons that AWS publishes. No look-up gives these."""

from typing import NamedTuple

CLOUDWATCH = "amazon-cloudwatch-observability"


class KnownAddon(NamedTuple):
    namespace: str = "kube-system"
    # Where its configuration takes each controller's node selector. Empty if it has only DaemonSets.
    selectors: tuple[str, ...] = ()
    # The service account that cannot work without a role, and the AWS managed policy for it.
    role: tuple[str, str] | None = None
    # The service accounts whose role EKS takes with the add-on. It refuses any other.
    accounts: tuple[str, ...] = ()
    endpoints: tuple[str, ...] = ()  # The AWS APIs that it calls, beyond those that nodes call.
    after: tuple[str, ...] = ()  # Add-ons that must be installed first.
    oldest: str | None = None  # The first version whose schema takes the values that eks-efa sets.


# Roles are from the EKS user guide. Namespaces, selectors and versions are from EKS's DescribeAddonVersions
# and DescribeAddonConfiguration, as github.com/plumdog/eks-addon-configuration recorded them in August 2026.
KNOWN_ADDONS = {
    "adot": KnownAddon(
        "opentelemetry-operator-system",
        ("nodeSelector",),
        accounts=("adot-col-container-logs", "adot-col-otlp-ingest", "adot-col-prom-metrics"),
        after=("cert-manager",),
    ),
    CLOUDWATCH: KnownAddon(
        "amazon-cloudwatch",
        ("manager.nodeSelector",),
        role=("cloudwatch-agent", "CloudWatchAgentServerPolicy"),
        accounts=("cloudwatch-agent",),
        endpoints=("logs", "monitoring"),
        oldest="v4.0.0",
    ),
    "aws-ebs-csi-driver": KnownAddon(
        selectors=("controller.nodeSelector",), accounts=("ebs-csi-controller-sa",)
    ),
    "aws-efs-csi-driver": KnownAddon(
        selectors=("controller.nodeSelector",),
        role=("efs-csi-controller-sa", "service-role/AmazonEFSCSIDriverPolicy"),
        accounts=("efs-csi-controller-sa",),
        endpoints=("elasticfilesystem",),
    ),
    "aws-fsx-csi-driver": KnownAddon(
        selectors=("controller.nodeSelector",), accounts=("fsx-csi-controller-sa",), endpoints=("fsx",)
    ),
    "aws-guardduty-agent": KnownAddon("amazon-guardduty", endpoints=("guardduty-data",)),
    "aws-mountpoint-s3-csi-driver": KnownAddon(
        selectors=("controller.nodeSelector",), accounts=("s3-csi-driver-sa",), oldest="v2.0.0"
    ),
    "aws-network-flow-monitoring-agent": KnownAddon(
        "amazon-network-flow-monitor",
        role=(
            "aws-network-flow-monitor-agent-service-account",
            "CloudWatchNetworkFlowMonitorAgentPublishPolicy",
        ),
        accounts=("aws-network-flow-monitor-agent-service-account",),
        endpoints=("networkflowmonitorreports",),
    ),
    "cert-manager": KnownAddon(
        "cert-manager", ("nodeSelector", "cainjector.nodeSelector", "webhook.nodeSelector")
    ),
    "coredns": KnownAddon(selectors=("nodeSelector",)),
    "eks-node-monitoring-agent": KnownAddon(oldest="v1.3.0"),
    "eks-pod-identity-agent": KnownAddon(),
    "external-dns": KnownAddon("external-dns", ("nodeSelector",), accounts=("external-dns",)),
    "fluent-bit": KnownAddon("fluent-bit"),
    "kube-proxy": KnownAddon(),
    "kube-state-metrics": KnownAddon("kube-state-metrics", ("nodeSelector",)),
    "metrics-server": KnownAddon(selectors=("nodeSelector",)),
    "prometheus-node-exporter": KnownAddon("prometheus-node-exporter"),
    "snapshot-controller": KnownAddon(selectors=("nodeSelector",), oldest="v8.0.0"),
    "vpc-cni": KnownAddon(),
}

_DCGM_SIZES = {
    "g3": "4xlarge 8xlarge 16xlarge",
    "g3s": "xlarge",
    "g4dn": "xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge metal",
    "g5": "xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge 24xlarge 48xlarge",
    "g6": "xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge 24xlarge 48xlarge",
    "g6e": "xlarge 2xlarge 4xlarge 8xlarge 12xlarge 16xlarge 24xlarge 48xlarge",
    "g6f": "large xlarge 2xlarge 4xlarge",
    "g7": "2xlarge 4xlarge 8xlarge 12xlarge 24xlarge 48xlarge",
    "g7e": "2xlarge 4xlarge 8xlarge 12xlarge 24xlarge 48xlarge",
    "gr6": "4xlarge 8xlarge",
    "gr6f": "4xlarge",
    "p2": "xlarge 8xlarge 16xlarge",
    "p3": "2xlarge 8xlarge 16xlarge",
    "p3dn": "24xlarge",
    "p4d": "24xlarge",
    "p4de": "24xlarge",
    "p5": "4xlarge 48xlarge",
    "p5e": "48xlarge",
    "p5en": "48xlarge",
    "p6-b200": "48xlarge",
    "p6-b300": "48xlarge",
}
DCGM_INSTANCE_TYPES = frozenset(
    f"{family}.{size}" for family, sizes in _DCGM_SIZES.items() for size in sizes.split()
)
"""The x86 types on which the monitoring agent's chart 1.7.0 runs its DCGM pod."""
