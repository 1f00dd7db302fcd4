"""Accounts for every key that the conversion did not read."""

from __future__ import annotations

import difflib

from eks_efa.converters.eksctl.source import FALSE, TRUE, Key
from eks_efa.findings import Refusal, prefixes

_MOST_LEFTOVERS = 5000
_GROUP_LISTS = ("managednodegroups", "nodegroups")

# Values that say what eks-efa does anyway. `group` stands for an item of either list of groups.
_ALREADY_SO = {
    "accessConfig.accessEntries.type": ("standard",),
    "accessConfig.authenticationMode": ("api",),
    "accessConfig.bootstrapClusterCreatorAdminPermissions": TRUE,
    "addons.resolveConflicts": ("overwrite",),
    "iam.withOIDC": FALSE,
    "kubernetesNetworkConfig.ipFamily": ("ipv4",),
    "vpc.autoAllocateIPv6": FALSE,
    "vpc.clusterEndpoints.privateAccess": TRUE,
    "vpc.nat.gateway": ("single",),
    "group.capacityReservation.capacityReservationPreference": ("open",),
    "group.containerRuntime": ("containerd",),
    "group.disableIMDSv1": TRUE,
    "group.disablePodIMDS": TRUE,
    "group.privateNetworking": TRUE,
    "group.ssh.allow": FALSE,
    "group.ssh.enableSsm": TRUE,
    "group.volumeEncrypted": TRUE,
    "group.volumeType": ("gp3",),
}

# Each reason, with the keys that it holds for. A reason holds for all that is under its key too.
_REASONS = {
    "Nodes are in private subnets, with no public address.": "group.privateNetworking",
    "Nodes take no SSH key. Reach them with Session Manager.": "group.ssh",
    "Instances are named after their group. A Name tag overrides that.": (
        "group.instanceName group.instancePrefix"
    ),
    "Pods cannot reach the node's role. Give them one with `namespaces[].serviceAccounts` or `addons`.": (
        "group.iam.withAddonPolicies group.disablePodIMDS"
    ),
    "This policy installs nothing. `defaultStorageClass` installs the EBS driver with its role.": (
        "group.iam.withAddonPolicies.ebs"
    ),
    "This policy installs nothing. `storage` makes a file system and installs its driver.": (
        "group.iam.withAddonPolicies.fsx"
    ),
    "This policy installs nothing. `metrics.cloudwatch` installs the agent with its role.": (
        "group.iam.withAddonPolicies.cloudWatch"
    ),
    "Each group gets a node role of its own. Add managed policies to it with `policies`.": "group.iam",
    "Nodes always require IMDSv2.": "group.disableIMDSv1",
    "The volume is encrypted gp3 at its base speed. `fastImagePull` makes it faster.": (
        "group.volumeType group.volumeName group.volumeEncrypted group.volumeIOPS"
        " group.volumeThroughput group.ebsOptimized"
    ),
    "A node has one volume for pods. Size it with `diskGib`.": "group.additionalVolumes",
    "Nodes get the cluster's security group, one for EFA, and those in `securityGroupIds`.": (
        "group.securityGroups vpc.securityGroup vpc.sharedNodeSecurityGroup"
        " vpc.manageSharedNodeSecurityGroupRules vpc.controlPlaneSecurityGroupIDs"
    ),
    "EKS manages the Auto Scaling group, and a stack file does not change it.": (
        "group.asgMetricsCollection group.asgSuspendProcesses group.classicLoadBalancerNames"
        " group.targetGroupARNs group.maxInstanceLifetime group.instancesDistribution"
    ),
    "A group with `size: {min, max}` gets Cluster Autoscaler's tags by itself.": (
        "group.propagateASGTags group.disableASGTagPropagation"
    ),
    "See the group's `update`.": "group.updateConfig",
    "Repair is on or off, with EKS's own thresholds.": "group.nodeRepairConfig",
    "Nodes with no reservation named use any open one that matches.": (
        "group.capacityReservation.capacityReservationPreference"
    ),
    "A group has the one type that `instanceType` names.": "group.instanceSelector",
    "The launch template has no key for this.": (
        "group.cpuCredits group.enableDetailedMonitoring group.enclaveEnabled"
    ),
    "Nodes run containerd.": "group.containerRuntime",
    "Nodes get the cluster's name, address, certificate and DNS by themselves.": (
        "group.clusterDNS group.overrideBootstrapCommand.spec.cluster"
    ),
    "The NodeConfig is derived, and no key sets this. See `kubelet` and `script`.": (
        "group.overrideBootstrapCommand"
    ),
    "`kubelet` has no such setting.": "group.kubeletExtraConfig group.overrideBootstrapCommand.spec.kubelet",
    "eks-efa builds in a region's own zones, not on Outposts, in Local Zones or on premises.": (
        "outpost localZones remoteNetworkConfig group.localZones group.outpostARN"
    ),
    "The control plane's zones follow from the region or the subnets. Each group names its own zone.": (
        "availabilityZones"
    ),
    "No OIDC provider is made. `namespaces[].serviceAccounts` gives pods roles through Pod Identity.": (
        "iam.withOIDC"
    ),
    "A service account's role is new, and has only the managed policies and S3 prefixes that are listed.": (
        "iam.serviceAccounts iam.podIdentityAssociations addons.podIdentityAssociations addons.attachPolicy"
        " addons.serviceAccountRoleARN addons.wellKnownPolicies addons.useDefaultPodIdentityAssociations"
        " addons.permissionsBoundary addonsConfig.autoApplyPodIdentityAssociations"
    ),
    "The cluster gets a role of its own, and the CNI uses the node's.": "iam",
    "Access is by access entries, for the creator, `admins` and each namespace's editors and viewers.": (
        "accessConfig iamIdentityMappings identityProviders"
    ),
    "An add-on takes a version, configuration values and roles, and no other setting.": "addons",
    "The CNI, kube-proxy, CoreDNS and the Pod Identity agent are always installed.": "addonsConfig",
    "Nodes always reach the API privately.": "vpc.clusterEndpoints.privateAccess",
    "A new VPC has one NAT gateway, or none with `network.egress: endpoints`.": "vpc.nat",
    "A new VPC has one IPv4 block, and its subnets follow from the zones.": (
        "vpc.subnets vpc.extraCIDRs vpc.extraIPv6CIDRs vpc.ipv6Cidr vpc.ipv6Pool vpc.autoAllocateIPv6"
        " vpc.hostnameType"
    ),
    "The control plane uses `network.subnetIds`.": (
        "vpc.controlPlaneSubnetIDs vpc.controlPlaneOnPrivateSubnets"
    ),
    "A new VPC gets the endpoints that nodes need and no others. One that exists gets none.": (
        "privateCluster.additionalEndpointServices privateCluster.skipEndpointCreation"
    ),
    "The cluster is IPv4, and EKS chooses the block for Services.": "kubernetesNetworkConfig",
    "All nodes are in managed node groups.": "autoModeConfig fargateProfiles karpenter",
    "Nothing is installed from Git.": "git gitops",
    "The cluster keeps EKS's default for this.": (
        "controlPlaneScalingConfig upgradePolicy zonalShiftConfig capabilities kubeAPIServerConfig"
        " kubeControllerManagerConfig kubeSchedulerConfig metadata.forceUpdateVersion metadata.rollbackConfig"
        " vpc.controlPlaneEgressMode"
    ),
    "This is for eksctl alone.": "metadata.annotations metadata.accountID",
}

_already_so = {key.lower(): values for key, values in _ALREADY_SO.items()}
_reasons = {key.lower(): reason for reason, keys in _REASONS.items() for key in keys.split()}
_holders = {key.rpartition(".")[0] for key in _already_so}


def list_leftovers(parent: Key) -> None:
    for key in parent.children.values():
        names = [part.lower() for part in key.path if isinstance(part, str)]
        names[0] = "group" if names[0] in _GROUP_LISTS else names[0]
        name = ".".join(names)
        if key.is_settled or (key.typed or "").lower() in _defaults(names):
            continue
        if len(key.ledger.skipped) + len(key.ledger.decisions) > _MOST_LEFTOVERS:
            limit = f"More than {_MOST_LEFTOVERS:,} keys cannot be carried over, which is past the limit."
            raise Refusal.of("eksctl-file", limit, "check that this is the right file.")
        reason = next(
            (_reasons[above] for above in map(".".join, prefixes(names)) if above in _reasons), None
        )
        if key.is_opened or (key.children and name in _holders):
            list_leftovers(key)
        # eksctl refuses a misspelt or misplaced key. Skipped, it could leave capacity idle or the API open.
        elif name not in _reasons and (meant := _meant(key, parent)):
            key.decide(f"eksctl has no such key. Did you mean {meant}?")
        elif not reason and (place := _right_place(key, parent)):
            key.decide(f"eksctl has no such key here. Did you mean {place}?")
        else:
            key.skip(reason or "eks-efa does not know this key, and has nothing like it.")


def _defaults(names: list[str]) -> tuple[str, ...]:
    """The values of a key that ask for nothing new."""
    is_policy_switch = names[-2:-1] in (["withaddonpolicies"], ["wellknownpolicies"])
    return FALSE if is_policy_switch else _already_so.get(".".join(names), ())


def _meant(key: Key, parent: Key) -> str | None:
    lacking = {name.lower(): name for name in sorted(parent.lacking)}
    matches = difflib.get_close_matches(str(key.path[-1]).lower()[:80], lacking, n=1, cutoff=0.88)
    return lacking[matches[0]] if matches else None


def _right_place(key: Key, parent: Key) -> str | None:
    """Where eksctl reads this key, or one that is nested a level too deep under it."""
    path = key.ledger.places.get(str(key.path[-1]).lower())
    nested = (name for name in sorted(parent.asked) if name in key.children)
    path = path or next(((*parent.path, name) for name in nested), None)
    return Key(key.ledger, path).name if path else None
