"""A stand-in for `eks.Cluster`, whose real implementation is a plugin that mocks never start.

It follows pulumi-eks 4.3 for the service role, the cluster, the add-ons, access entries, the OIDC provider
and the default security groups, without their rules. The default node group exists only in the account.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from eks_efa.catalog.regions import partition
from eks_efa.testing.protobuf import UNKNOWN, Secret, Values, apply, plain, reference

TYPE = "eks:index:Cluster"

# These reach `aws.eks.Cluster`, or its `vpcConfig`, under the same name.
_CLUSTER_INPUTS = (
    "name",
    "version",
    "enabledClusterLogTypes",
    "deletionProtection",
    "upgradePolicy",
    "bootstrapSelfManagedAddons",
)
_ENDPOINT_INPUTS = ("endpointPrivateAccess", "endpointPublicAccess", "publicAccessCidrs")
_SUBNET_INPUTS = ("subnetIds", "publicSubnetIds", "privateSubnetIds")
_ADDON_INPUTS = ("resolveConflictsOnCreate", "resolveConflictsOnUpdate", "serviceAccountRoleArn")
_SUPPORTED = {
    *_CLUSTER_INPUTS,
    *_ENDPOINT_INPUTS,
    *_SUBNET_INPUTS,
    *("accessEntries", "authenticationMode", "clusterSecurityGroup", "clusterTags", "corednsAddonOptions"),
    *("createOidcProvider", "encryptionConfigKeyArn", "ipFamily", "kubeProxyAddonOptions", "serviceRole"),
    *("kubernetesServiceIpAddressRange", "tags", "useDefaultVpcCni", "vpcCniOptions", "vpcId"),
    # These only leave resources out, or say how the plugin itself reaches the cluster.
    *("skipDefaultNodeGroup", "skipDefaultSecurityGroups", "providerCredentialOpts", "proxy"),
    *("enableConfigMapMutable", "autoMode", "instanceRole", "instanceRoles"),
    *("clusterSecurityGroupTags", "nodeSecurityGroupTags"),
}
# These configure only the default node group, its role and `aws-auth`.
_DEFAULT_GROUP_INPUTS = {
    *("createInstanceRole", "desiredCapacity", "gpu", "instanceProfileName"),
    *("instanceType", "maxSize", "minSize", "nodeAmiId", "nodeGroupOptions"),
    *("nodeAssociatePublicIpAddress", "nodePublicKey", "nodeRootVolumeEncrypted", "nodeRootVolumeSize"),
    *("nodeSubnetIds", "nodeUserData", "roleMappings", "userMappings"),
}
_CNI_VARIABLES = {
    "cniConfigureRpfilter": "AWS_VPC_K8S_CNI_CONFIGURE_RPFILTER",
    "cniCustomNetworkCfg": "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG",
    "cniExternalSnat": "AWS_VPC_K8S_CNI_EXTERNALSNAT",
    "customNetworkConfig": "AWS_VPC_K8S_CNI_CUSTOM_NETWORK_CFG",
    "enablePodEni": "ENABLE_POD_ENI",
    "enablePrefixDelegation": "ENABLE_PREFIX_DELEGATION",
    "eniConfigLabelDef": "ENI_CONFIG_LABEL_DEF",
    "eniMtu": "AWS_VPC_ENI_MTU",
    "externalSnat": "AWS_VPC_K8S_CNI_EXTERNALSNAT",
    "logFile": "AWS_VPC_K8S_CNI_LOG_FILE",
    "logLevel": "AWS_VPC_K8S_CNI_LOGLEVEL",
    "nodePortSupport": "AWS_VPC_CNI_NODE_PORT_SUPPORT",
    "vethPrefix": "AWS_VPC_K8S_CNI_VETHPREFIX",
    "warmEniTarget": "WARM_ENI_TARGET",
    "warmIpTarget": "WARM_IP_TARGET",
    "warmPrefixTarget": "WARM_PREFIX_TARGET",
}
_CNI_INPUTS = {*_CNI_VARIABLES, *_ADDON_INPUTS, "addonVersion", "configurationValues", "enableNetworkPolicy"}


class Child(NamedTuple):
    urn: str
    id: str
    outputs: Values


class EngineCalls(NamedTuple):
    """What the stand-in needs from the engine that runs it."""

    region: str
    # Takes a type, a name, inputs, and the children that the new one depends on.
    register: Callable[[str, str, Values, Sequence[Child]], Child]
    outputs_of: Callable[[str], Values]  # By URN.
    warn: Callable[[str], object]
    # Takes the cluster's name, and the ids of the nodes' and the control plane's security groups.
    add_default_nodes: Callable[[str, str, str], object]


def construct(name: str, inputs: Values, engine: EngineCalls) -> Values:
    """Registers the children, and returns the component's outputs. Inputs may contain a `Secret`."""
    _check(name, plain(inputs), engine)
    role = [] if "serviceRole" in inputs else _service_role(name, inputs, engine)
    role_outputs = role[0].outputs if role else engine.outputs_of(plain(inputs["serviceRole"])["urn"])
    own = _cluster(inputs) | {"roleArn": role_outputs.get("arn", UNKNOWN)}
    cluster = engine.register("aws:eks/cluster:Cluster", f"{name}-eksCluster", own, role)
    in_cluster = {"clusterName": cluster.outputs.get("name", UNKNOWN)}
    for addon, values in _addons(inputs):
        own = {key: value for key, value in values.items() if value != "OVERWRITE"}  # The plugin's default.
        own |= in_cluster | {"addonName": addon, "preserve": True} | _pick(inputs, "tags")
        engine.register("aws:eks/addon:Addon", f"{name}-{addon}", own, [cluster])
    for key, entry in plain(inputs.get("accessEntries", {})).items():
        _access_entry(f"{name}-{key}", entry | in_cluster, cluster, engine)
    issuer = apply(lambda found: found[0]["oidcs"][0]["issuer"], cluster.outputs.get("identities", UNKNOWN))
    oidc: Values = {"arn": ""}
    if plain(inputs.get("createOidcProvider")):
        own = {"clientIdLists": ["sts.amazonaws.com"], "url": issuer}
        type_ = "aws:iam/openIdConnectProvider:OpenIdConnectProvider"
        oidc = engine.register(type_, f"{name}-oidcProvider", own, [cluster]).outputs
    kubeconfig = apply(_kubeconfig, cluster.outputs.get("endpoint", UNKNOWN))
    outputs = {
        "eksCluster": reference(cluster.urn, cluster.id),
        "kubeconfig": kubeconfig,
        "kubeconfigJson": apply(json.dumps, kubeconfig),
        "oidcIssuer": apply(lambda url: url.removeprefix("https://"), issuer),
        "oidcProviderArn": oidc.get("arn", UNKNOWN),
        "oidcProviderUrl": issuer,
        "instanceRoles": inputs.get("instanceRoles") or list(_pick(inputs, "instanceRole").values()),
    }
    return outputs | _security_groups(name, inputs, cluster, engine)


def _security_groups(name: str, inputs: Values, cluster: Child, engine: EngineCalls) -> Values:
    """Registers the default security groups, and returns their outputs."""
    vpc = cluster.outputs.get("vpcConfig", UNKNOWN)
    if plain(inputs.get("skipDefaultSecurityGroups", _is_auto_mode(inputs))):
        id_ = apply(lambda known: known["clusterSecurityGroupId"], vpc)
        return {"clusterSecurityGroupId": id_, "nodeSecurityGroupId": id_}

    def register(suffix: str, tags_key: str) -> Values:
        tags = [{"Name": f"{name}-{suffix}"}, *_pick(inputs, tags_key, "tags").values()]
        own = {
            "vpcId": inputs.get("vpcId") or apply(lambda known: known["vpcId"], vpc),
            "tags": apply(lambda known: {key: value for part in known for key, value in part.items()}, tags),
        }
        made = engine.register("aws:ec2/securityGroup:SecurityGroup", f"{name}-{suffix}", own, [])
        return reference(made.urn, made.id)

    passed = plain(inputs.get("clusterSecurityGroup"))
    control_plane = passed or register("eksClusterSecurityGroup", "clusterSecurityGroupTags")
    nodes = register("nodeSecurityGroup", "nodeSecurityGroupTags")
    if cluster.id and not (plain(inputs.get("skipDefaultNodeGroup")) or _is_auto_mode(inputs)):
        engine.add_default_nodes(plain(cluster.outputs["name"]), nodes["id"], control_plane["id"])
    return {
        "clusterSecurityGroup": control_plane,
        "clusterSecurityGroupId": control_plane.get("id") or UNKNOWN,
        "nodeSecurityGroup": nodes,
        "nodeSecurityGroupId": nodes["id"] or UNKNOWN,
    }


def _is_auto_mode(inputs: Values) -> bool:
    return bool(plain(inputs).get("autoMode", {}).get("enabled"))


def _check(name: str, inputs: Values, engine: EngineCalls) -> None:
    if "subnetIds" in inputs and ("privateSubnetIds" in inputs or "publicSubnetIds" in inputs):
        raise ValueError("subnetIds excludes privateSubnetIds and publicSubnetIds")
    if "publicAccessCidrs" in inputs and inputs.get("endpointPublicAccess") is False:
        raise ValueError("publicAccessCidrs needs endpointPublicAccess")
    if _is_auto_mode(inputs) and inputs.get("authenticationMode", "CONFIG_MAP") == "CONFIG_MAP":
        raise ValueError("autoMode needs the authenticationMode API or API_AND_CONFIG_MAP")
    passed = {key for key, value in inputs.items() if value is not False}
    unsupported = sorted(passed - _SUPPORTED - _DEFAULT_GROUP_INPUTS)
    unsupported += [f"vpcCniOptions.{key}" for key in inputs.get("vpcCniOptions", {}).keys() - _CNI_INPUTS]
    if unsupported:
        raise ValueError(
            f"The stand-in for eks.Cluster does not support {', '.join(unsupported)}, which {name} sets. "
            "Leave that out under mocks and in the sandbox."
        )
    if ignored := sorted(passed & _DEFAULT_GROUP_INPUTS):
        engine.warn(
            "The stand-in for eks.Cluster makes no default node group or aws-auth, "
            f"so nothing checks these inputs of {name}: {', '.join(ignored)}."
        )


def _service_role(name: str, inputs: Values, engine: EngineCalls) -> list[Child]:
    trust = {"Effect": "Allow", "Principal": {"Service": "eks.amazonaws.com"}, "Action": "sts:AssumeRole"}
    own = {"assumeRolePolicy": json.dumps({"Version": "2012-10-17", "Statement": [trust]})}
    role = engine.register("aws:iam/role:Role", f"{name}-eksRole-role", own | _pick(inputs, "tags"), [])
    attachment = {
        "role": role.outputs.get("name", UNKNOWN),
        "policyArn": f"arn:{partition(engine.region).name}:iam::aws:policy/AmazonEKSClusterPolicy",
    }
    type_ = "aws:iam/rolePolicyAttachment:RolePolicyAttachment"
    return [role, engine.register(type_, f"{name}-eksRole", attachment, [role])]


def _cluster(inputs: Values) -> Values:
    lists = [inputs.get(key, []) for key in _SUBNET_INPUTS]
    subnets = apply(lambda known: [id_ for ids in known for id_ in ids] or ["subnet-0default"], lists)
    vpc = {"subnetIds": subnets} | _pick(inputs, *_ENDPOINT_INPUTS)
    if group := plain(inputs.get("clusterSecurityGroup")):
        vpc["securityGroupIds"] = [group.get("id") or UNKNOWN]
    cluster = _pick(inputs, *_CLUSTER_INPUTS) | {
        "vpcConfig": vpc,
        "accessConfig": {"authenticationMode": inputs.get("authenticationMode", "CONFIG_MAP")},
    }
    if tags := list(_pick(inputs, "clusterTags", "tags").values()):
        cluster["tags"] = apply(lambda known: known[0] | known[-1], tags)
    if _is_auto_mode(inputs):
        cluster["computeConfig"] = {"enabled": True}
        cluster["storageConfig"] = {"blockStorage": {"enabled": True}}
        cluster["bootstrapSelfManagedAddons"] = False
    if key := inputs.get("encryptionConfigKeyArn"):
        cluster["encryptionConfig"] = {"provider": {"keyArn": key}, "resources": ["secrets"]}
    if inputs.keys() & {"ipFamily", "kubernetesServiceIpAddressRange"}:
        network = cluster["kubernetesNetworkConfig"] = {"ipFamily": inputs.get("ipFamily", "ipv4")}
        if network["ipFamily"] == "ipv4" and "kubernetesServiceIpAddressRange" in inputs:
            network["serviceIpv4Cidr"] = inputs["kubernetesServiceIpAddressRange"]
    if _is_auto_mode(inputs):
        cluster.setdefault("kubernetesNetworkConfig", {})["elasticLoadBalancing"] = {"enabled": True}
    return cluster


def _addons(inputs: Values) -> Iterator[tuple[str, Values]]:
    """Yields each add-on's name and inputs. The real plugin also looks up a version where none is given."""
    for addon, key, default in (
        ("kube-proxy", "kubeProxyAddonOptions", not _is_auto_mode(inputs)),
        ("coredns", "corednsAddonOptions", _is_auto_mode(inputs)),
    ):
        options = _options(inputs, key)
        if plain(options.get("enabled", default or bool(options))):
            values = _pick(options, *_ADDON_INPUTS)
            if "version" in options:
                values["addonVersion"] = options["version"]
            if "configurationValues" in options:
                values["configurationValues"] = apply(json.dumps, options["configurationValues"])
            yield addon, values
    if not plain(inputs.get("useDefaultVpcCni", _is_auto_mode(inputs))):
        options = _options(inputs, "vpcCniOptions")
        settings = _pick(options, "configurationValues", "enableNetworkPolicy", *_CNI_VARIABLES)
        configuration = {"configurationValues": apply(_cni_configuration, settings)}
        yield "vpc-cni", _pick(options, "addonVersion", *_ADDON_INPUTS) | configuration


def _cni_configuration(options: Values) -> str:
    """Merges the options as pulumi-eks does, but leaves out the defaults that it adds."""

    def text(value: Any) -> str:
        return value if isinstance(value, str) else json.dumps(value)

    values = dict(options.get("configurationValues", {}))
    if "enableNetworkPolicy" in options:
        values.setdefault("enableNetworkPolicy", text(options["enableNetworkPolicy"]))
    if env := {variable: text(options[key]) for key, variable in _CNI_VARIABLES.items() if key in options}:
        values["env"] = env | values.get("env", {})
    return json.dumps(values)


def _access_entry(name: str, entry: Values, cluster: Child, engine: EngineCalls) -> None:
    own = _pick(entry, "clusterName", "principalArn", "kubernetesGroups", "tags", "type")
    if "username" in entry:
        own["userName"] = entry["username"]
    made = engine.register("aws:eks/accessEntry:AccessEntry", name, own, [cluster])
    for key, policy in entry.get("accessPolicies", {}).items():
        own = _pick(entry, "clusterName", "principalArn") | policy
        type_ = "aws:eks/accessPolicyAssociation:AccessPolicyAssociation"
        engine.register(type_, f"{name}-{key}", own, [made])


def _kubeconfig(endpoint: str) -> Values:
    server = {"name": "kubernetes", "cluster": {"server": endpoint}}
    return {"apiVersion": "v1", "kind": "Config", "clusters": [server]}


def _options(inputs: Values, key: str) -> Values:
    options = inputs.get(key, {})
    if isinstance(options, Secret):
        return {name: Secret(value) for name, value in options.value.items()}
    return dict(options)


def _pick(inputs: Values, *keys: str) -> Values:
    return {key: inputs[key] for key in keys if key in inputs}
