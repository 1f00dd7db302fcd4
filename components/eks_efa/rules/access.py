"""Rules on IAM roles and access to the cluster."""

from eks_efa.rules.base import Rule

RULES = {
    "allow-list-open": Rule("`endpoint.allowedCidrs` is given, yet the API is open to the internet."),
    "allowed-cidr-not-public": Rule("No call from the internet comes from an allowed block."),
    "boundary-not-found": Rule("The account has no such permissions boundary."),
    "boundary-too-narrow": Rule("The permissions boundary denies nodes something that they need."),
    "cluster-description": Rule("The cluster has no description of itself that you can read."),
    "directory-bucket-no-route": Rule("Without NAT, a directory bucket needs an endpoint of its own."),
    "isolation-multi-nic": Rule("A NetworkPolicy would drop traffic on `efa.ipCards`.", overridable=True),
    "isolation-windows": Rule("Windows pods cannot be isolated from other namespaces.", overridable=True),
    "kubeconfig-role-not-admin": Rule("The role that Pulumi signs in as may have no access."),
    "pod-policy-too-long": Rule("A service account has more S3 prefixes than fit in a role's policy."),
    "policy-quota": Rule("A role has more managed policies than the account's quota may allow."),
    "principal-invalid": Rule("EKS would make no access entry for this principal."),
    "private-endpoint-new-vpc": Rule("Nothing routes to the private endpoint of a new VPC."),
    "security-group-rule-quota": Rule("A security group has more rules than the default quota."),
    "service-account-has-two-roles": Rule("Two keys give one service account a role."),
    "team-member-is-admin": Rule("A namespace's editor or viewer is an admin of the whole cluster."),
    "team-member-is-deployer": Rule("A namespace's editor or viewer may be the cluster's creator."),
    "too-many-policies": Rule("A role has more managed policies than IAM allows."),
}
