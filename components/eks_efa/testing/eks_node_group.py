"""A stand-in for `eks.ManagedNodeGroup`. It follows pulumi-eks 4.3, but makes no launch template."""

from __future__ import annotations

from eks_efa.testing.eks_cluster import EngineCalls
from eks_efa.testing.protobuf import UNKNOWN, Values, apply, has_unknown, plain, reference

TYPE = "eks:index:ManagedNodeGroup"

# These reach `aws.eks.NodeGroup` under the same name.
_NODE_GROUP_INPUTS = {
    *("amiType", "capacityType", "clusterName", "diskSize", "forceUpdateVersion", "instanceTypes", "labels"),
    *("launchTemplate", "nodeGroupName", "nodeGroupNamePrefix", "nodeRoleArn", "releaseVersion"),
    *("remoteAccess", "subnetIds", "tags", "taints", "version"),
}
_OWN_INPUTS = {"cluster", "nodeRole", "scalingConfig"}
_DEFAULT_SIZES = {"minSize": 1, "desiredSize": 2, "maxSize": 2}


def construct(name: str, inputs: Values, engine: EngineCalls) -> Values:
    """Registers the node group, and returns the component's outputs. Inputs may contain a `Secret`."""
    known = plain(inputs)
    if "urn" not in known.get("cluster", {}):
        raise ValueError(
            f"The stand-in for eks.ManagedNodeGroup needs the eks.Cluster itself as {name}'s cluster."
        )
    if ("nodeRole" in known) == ("nodeRoleArn" in known):
        raise ValueError(f"{name} needs either nodeRole or nodeRoleArn")
    if ignored := sorted(key for key in known.keys() - _NODE_GROUP_INPUTS - _OWN_INPUTS if known[key]):
        engine.warn(
            "The stand-in for eks.ManagedNodeGroup makes no launch template and chooses no image, "
            f"so nothing checks these inputs of {name}: {', '.join(ignored)}."
        )

    def follow(resource: Values) -> Values:
        return dict(plain(engine.outputs_of(resource["urn"])))

    component = follow(known["cluster"])
    cluster = follow(component["eksCluster"])
    role_arn = known.get("nodeRoleArn") or follow(known["nodeRole"]).get("arn", UNKNOWN)
    listed = [follow(role).get("arn", UNKNOWN) for role in component.get("instanceRoles", ())]
    uses_aws_auth = cluster["accessConfig"]["authenticationMode"] == "CONFIG_MAP"
    if uses_aws_auth and role_arn not in listed and not has_unknown([role_arn, listed]):
        raise ValueError(f"The role of {name} must be among its cluster's instanceRoles")
    defaults = {
        "clusterName": cluster.get("name", UNKNOWN),
        "nodeRoleArn": role_arn,
        "subnetIds": apply(lambda vpc: vpc["subnetIds"], cluster["vpcConfig"]),
        "scalingConfig": apply(lambda sizes: _DEFAULT_SIZES | sizes, inputs.get("scalingConfig", {})),
    }
    passed_on = {key: value for key, value in inputs.items() if key in _NODE_GROUP_INPUTS}
    node_group = engine.register("aws:eks/nodeGroup:NodeGroup", name, defaults | passed_on, [])
    return {"nodeGroup": reference(node_group.urn, node_group.id), "placementGroupName": ""}
