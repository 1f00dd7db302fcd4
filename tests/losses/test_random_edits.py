"""Random edits of one stack: the verdict of each must match the resources that really change under mocks."""

import json
import random
from fnmatch import fnmatchcase

import pytest

from eks_efa.plan.changes import changes_and_verdict
from eks_efa.testing import Account
from tests.blocks import DAY, A, B, block
from tests.edit_cases import patched
from tests.helpers import P5, ZONE, cluster, deploy, findings_of, group, plan_of
from tests.losses.helpers import refused
from tests.security.samples import BOUNDARY, DISK_KEY, POLICY


def team(name, **s3):
    return {"name": name, "serviceAccounts": {"job": {"s3": s3}}}


def lustre(**keys):
    return {
        "lustre": {"zone": ZONE, "sizeGib": 2400, "deletionProtection": False} | keys,
        "namespaces": ["a"],
    }


def bucket(uri, **keys):
    return {"s3": uri, "namespaces": ["a"]} | keys


# The values that each key may be given. None removes it.
CLUSTER_KEYS = {
    "tags": [None, {"a": "b"}],
    "namespaces": [
        ["a"],
        ["a", "b"],
        ["a", "c"],
        [team("a", read=["s3://one/x"]), "b"],
        [team("a", write=["s3://one/x"]), "b"],
        [team("a", write=["s3://one"]), team("b", read=["s3://two"])],
    ],
    "storage.data": [None, lustre(), lustre(sizeGib=1200), lustre(s3="s3://one"), lustre(s3="s3://two")],
    "storage.ckpt": [None, bucket("s3://one/x"), bucket("s3://one/y"), bucket("s3://one/x", readOnly=True)],
    "endpoint.allowedCidrs": [None, ["203.0.113.0/24"], ["198.51.100.0/24"]],
    "logging.retentionDays": [30, 365],
    "defaultStorageClass": [None, True],
    "queue": [None, True],
    "autoscaler": [None, True],
    "metrics.exporters": [None, True],
    "addons.metrics-server": [None, True],
    "encryption.diskKey": [None, DISK_KEY],
    "permissionsBoundary": [None, BOUNDARY],
}
GROUP_KEYS = {
    "size": [0, 1, 2],
    "capacity": [None, "spot", {"block": A}, {"blocks": [A]}, {"blocks": [A, B]}, {"blocks": [B]}],
    "os": [None, "al2023"],
    "diskGib": [None, 300],
    "labels": [None, {"a": "b"}],
    "tags": [None, {"c": "d"}],
    "policies": [None, [POLICY]],
    "kubelet": [None, {"maxPods": 50}],
    "repair": [None, True],
    "placementGroup": [None, False],
    "taints": [None, ["x=y:NoExecute"]],
}
# What terraform-provider-aws marks as ForceNew in aws_eks_node_group.
REPLACING = ("amiType", "capacityType", "instanceTypes", "nodeGroupNamePrefix", "nodeRoleArn", "subnetIds")
OBJECTS = [f"arn:aws:s3:::{path}" for path in ("one/x/f", "one/y/f", "one/f", "two/f")]


def edited(spec, rng):
    """The spec after one to three edits that leave it valid."""
    while True:
        new = spec
        for _ in range(rng.randint(1, 3)):
            if rng.random() < 0.6:
                new = with_one_of(CLUSTER_KEYS, new, rng)
            else:
                new = new | {"nodeGroups": [with_one_of(GROUP_KEYS, new["nodeGroups"][0], rng)]}
        if new != spec and not findings_of(new):
            return new


def with_one_of(keys, spec, rng):
    key = rng.choice(list(keys))
    return patched(patched(spec, {key: "old"}), {key: rng.choice(keys[key])})


def by_name(made, kind):
    return {resource.name: resource for resource in made.all(kind)}


def gone(old, new, kind, *inputs):
    """The resources of a kind that are deleted, or whose `inputs` change."""
    after = by_name(new, kind)
    return [
        resource
        for name, resource in by_name(old, kind).items()
        if name not in after or any(resource.inputs.get(key) != after[name].inputs.get(key) for key in inputs)
    ]


def allowed(made, role):
    """What a role may do with a few objects, by IAM's own matching."""
    roles = {resource.outputs["name"] for resource in made.all("Role") if resource.name.endswith(role)}
    documents = (
        policy.inputs["policy"] for policy in made.all("RolePolicy") if policy.inputs["role"] in roles
    )
    return {
        (action, arn)
        for document in documents
        for statement in json.loads(document)["Statement"]
        for action in statement["Action"]
        for arn in OBJECTS
        if any(fnmatchcase(arn, pattern) for pattern in statement["Resource"])
    }


def loses_key(old, new):
    """Whether the EBS driver stays, and may no longer use the key of its existing volumes."""
    before, after = (
        any(DISK_KEY in policy.inputs["policy"] for policy in made.all("RolePolicy")) for made in (old, new)
    )
    return before and not after and new.all("StorageClass")


def pools(made):
    """Each EKS node group of `g` with its launch template's inputs, by its block."""
    found = {}
    for node_group in (resource for resource in made.all("NodeGroup") if resource.name.startswith("efa_g")):
        template = by_name(made, "LaunchTemplate")[node_group.name].inputs
        target = template.get("capacityReservationSpecification", {}).get("capacityReservationTarget", {})
        found[target.get("capacityReservationId")] = node_group, template
    return found


def real_group_effects(old, new):
    before, after = pools(old), pools(new)
    if not any(node_group.inputs["scalingConfig"]["desiredSize"] for node_group, _ in after.values()):
        return
    for key, (node_group, template) in before.items():
        if not node_group.inputs["scalingConfig"]["desiredSize"]:
            continue
        if key not in after:
            yield "nodes end"
            continue
        successor, new_template = after[key]
        if any(node_group.inputs.get(name) != successor.inputs.get(name) for name in REPLACING):
            yield "nodes end"
        elif template != new_template:
            yield "nodes end" if "launchTemplate" in successor.replace_on_changes else "restart"
        evicting = [taint for taint in successor.inputs.get("taints", ()) if taint["effect"] == "NO_EXECUTE"]
        if any(taint not in node_group.inputs.get("taints", ()) for taint in evicting):
            yield "pods-evicted"


def real_effects(old, new):
    """The kinds of loss that the two deployments' resources show, and `restart`."""
    found = set(real_group_effects(old, new))
    if "nodes end" in found:
        found -= {"pods-evicted", "restart"}
    namespaces = {resource.inputs["metadata"]["name"] for resource in gone(old, new, "Namespace")}
    staying = {resource.inputs["metadata"]["name"] for resource in old.all("Namespace")} - namespaces
    sizes = [
        [system.inputs["storageCapacity"] for system in made.all("LustreFileSystem")] for made in (old, new)
    ]
    is_deleted = bool(sizes[0]) and sizes[1] < sizes[0]
    claims = gone(old, new, "PersistentVolumeClaim", "spec")
    links = [made.all("DataRepositoryAssociation") for made in (old, new)]
    roles = [name for name in ("a/job", "b/job", "s3-csi-driver-sa") if name[0] not in namespaces]
    kept_roles = [role for role in roles if any(name.endswith(role) for name in by_name(new, "Role"))]
    lost_roles = [role.name for role in gone(old, new, "Role") if role.name.endswith("/job")]
    cidrs = [
        made.one("aws:eks/cluster:Cluster").inputs["vpcConfig"]["publicAccessCidrs"] for made in (old, new)
    ]
    days = [made.one("LogGroup").inputs["retentionInDays"] for made in (old, new)]
    bounded = [any("permissionsBoundary" in role.inputs for role in made.all("Role")) for made in (old, new)]
    had_nodes = any(made.inputs["scalingConfig"]["desiredSize"] for made, _ in pools(old).values())
    detached = gone(old, new, "RolePolicyAttachment")
    shown = {
        "namespace-deleted": namespaces,
        "file-system-deleted": is_deleted,
        "link-removed": not is_deleted and gone(old, new, "DataRepositoryAssociation", "dataRepositoryPath"),
        "files-overwritten": sizes[0] and not is_deleted and links[1] and not links[0],
        "claim-removed": any(
            claim.inputs["metadata"]["name"] != "data" or not is_deleted for claim in claims
        ),
        "role-removed": any(name.removeprefix("efa_")[0] not in namespaces for name in lost_roles),
        "right-removed": loses_key(old, new)
        or any(allowed(old, role) - allowed(new, role) for role in kept_roles)
        or (had_nodes and any(made.inputs["policyArn"] == POLICY for made in detached)),
        "feature-removed": gone(old, new, "Release") or gone(old, new, "StorageClass"),
        "addon-removed": any(addon.name == "efa_metrics-server" for addon in gone(old, new, "Addon")),
        "allow-list-dropped": cidrs[0] != cidrs[1] == ["0.0.0.0/0"],
        "logs-deleted": days[1] < days[0],
        "rights-limited": bounded == [False, True],
        "traffic-blocked": len(staying) > 1 and new.all("NetworkPolicy") and not old.all("NetworkPolicy"),
    }
    return found | {kind for kind, evidence in shown.items() if evidence}


def said_effects(ids, made):
    kinds = {id_.partition(":")[0] for id_ in ids}
    if kinds & {"group-replaced", "nodes-ended"}:
        kinds = kinds - {"group-replaced", "nodes-ended", "pods-evicted"} | {"nodes end"}
    restarted = [warning.partition(", for")[0] for warning in made.warnings if "[nodes-restart]" in warning]
    return kinds | ({"restart"} if any(text.endswith((" g", " g, system")) for text in restarted) else set())


@pytest.mark.parametrize("seed", range(8))
def test_the_verdict_matches_the_resources(seed):
    rng, blocks = random.Random(seed), {A: block(-DAY), B: block(-DAY / 2)}

    results = []

    def update(spec, deployed=None):
        results.append(deploy(spec, account=Account(reservations=dict(blocks)), deployed=deployed))
        return results[-1]

    spec = cluster(group(P5), name="c", namespaces=["a"], logging={"retentionDays": 365})
    for _ in range(6):
        spec = edited(spec, rng)
    old = update(spec)
    for _ in range(8):
        # The entries of `accept` are forgotten in the file, and must excuse nothing.
        new_spec = edited(spec, rng)
        ids = refused(update, new_spec, old)
        offline = changes_and_verdict(plan_of(spec), plan_of(new_spec))[1]
        accepted = new_spec | {"accept": [*new_spec.get("accept", ()), *ids]}
        new = update(accepted, old) if ids else results[-1]

        edit = f"{json.dumps(spec)}\n{json.dumps(new_spec)}"
        assert said_effects(ids, new) == real_effects(old, new), edit
        assert sorted(loss.id for loss in offline.refused) == sorted(ids), edit
        spec, old = accepted, new
