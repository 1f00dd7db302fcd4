"""Logs, keys, boundaries, access, add-ons and the autoscaler."""

import pytest

from tests.eksctl.samples import cluster, config, converted, errors, keys

KEY, OTHER_KEY = (f"arn:aws:kms:us-east-1:111122223333:key/{name}" for name in "ab")
POLICY, BOUNDARY = (f"arn:aws:iam::111122223333:policy/{name}" for name in ("read", "boundary"))
ROLE = "arn:aws:iam::111122223333:role/dev"
RANGE = {"minSize": 0, "desiredCapacity": 2, "maxSize": 8}
SCALES = {"iam": {"withAddonPolicies": {"autoScaler": True, "xRay": False}}}
BLOCK = {
    "instanceType": "p5.48xlarge",
    "availabilityZones": ["us-east-1a"],
    "instanceMarketOptions": {"marketType": "capacity-block"},
    "capacityReservation": {"capacityReservationTarget": {"capacityReservationID": "cr-0a"}},
}


def logs(*types, **more):
    return config(cloudWatch={"clusterLogging": {"enableTypes": list(types), **more}})


def entry(policy, **scope):
    granted = {"policyARN": f"arn:aws:eks::aws:cluster-access-policy/{policy}", "accessScope": scope}
    return config(accessConfig={"accessEntries": [{"principalARN": ROLE, "accessPolicies": [granted]}]})


def association(**more):
    return {"namespace": "ml", "serviceAccountName": "train", "permissionPolicyARNs": [POLICY]} | more


def pod_role(**more):
    return config(iam={"podIdentityAssociations": [association(**more)]})


def addon(name, **more):
    return config(addons=[{"name": name, **more}])


ACCOUNT = {"namespaces": [{"name": "ml", "serviceAccounts": {"train": {"policies": [POLICY]}}}]}
CARRIED = {
    "logs": (logs("audit", logRetentionInDays=90), {"logging": {"types": ["audit"], "retentionDays": 90}}),
    "all logs": (
        logs("*"),
        {"logging": {"types": ["api", "audit", "authenticator", "controllerManager", "scheduler"]}},
    ),
    "no logs": (logs(), {"logging": None}),
    "keys": (
        config({"volumeEncrypted": True, "volumeKmsKeyID": OTHER_KEY}, secretsEncryption={"keyARN": KEY}),
        {"encryption": {"secretsKey": KEY, "diskKey": OTHER_KEY}},
    ),
    "boundary": (
        config(
            {"iam": {"instanceRolePermissionsBoundary": BOUNDARY}},
            iam={"serviceRolePermissionsBoundary": BOUNDARY},
        ),
        {"permissionsBoundary": BOUNDARY},
    ),
    "a pod role's boundary": (pod_role(permissionsBoundaryARN=BOUNDARY), {"permissionsBoundary": BOUNDARY}),
    "protection": (config(deletionProtection=True), {"deletionProtection": True}),
    "editors": (
        entry("AmazonEKSEditPolicy", type="namespace", namespaces=["a", "b"]),
        {"namespaces": [{"name": "a", "editors": [ROLE]}, {"name": "b", "editors": [ROLE]}], "admins": None},
    ),
    "viewers": (
        entry("AmazonEKSViewPolicy", type="namespace", namespaces=["a"]),
        {"namespaces": [{"name": "a", "viewers": [ROLE]}]},
    ),
    "Pod Identity": (pod_role(createServiceAccount=True), ACCOUNT),
    "IRSA": (
        config(
            iam={
                "serviceAccounts": [
                    {"metadata": {"name": "train", "namespace": "ml"}, "attachPolicyARNs": [POLICY]}
                ]
            }
        ),
        ACCOUNT,
    ),
    "an add-on": (addon("metrics-server"), {"addons": {"metrics-server": True}}),
    "a built-in add-on": (addon("coredns"), {"addons": None}),
    "a pinned one": (addon("coredns", version="latest"), {"addons": {"coredns": {"version": "latest"}}}),
    "values as YAML": (
        addon("coredns", configurationValues="replicaCount: 3"),
        {"addons": {"coredns": {"configurationValues": {"replicaCount": 3}}}},
    ),
    "values as JSON": (
        addon("vpc-cni", configurationValues='{"env": {"WARM_ENI_TARGET": "1"}}'),
        {"addons": {"vpc-cni": {"configurationValues": {"env": {"WARM_ENI_TARGET": "1"}}}}},
    ),
    "an add-on's policies": (
        addon("vpc-cni", attachPolicyARNs=[POLICY]),
        {"addons": {"vpc-cni": {"serviceAccounts": {"aws-node": {"policies": [POLICY]}}}}},
    ),
    "an add-on's usual role": (
        addon("aws-ebs-csi-driver", wellKnownPolicies={"ebsCSIController": True}),
        {"addons": {"aws-ebs-csi-driver": True}},
    ),
    "the EBS driver's policies": (
        addon("aws-ebs-csi-driver", attachPolicyARNs=[POLICY]),
        {
            "addons": {
                "aws-ebs-csi-driver": {"serviceAccounts": {"ebs-csi-controller-sa": {"policies": [POLICY]}}}
            }
        },
    ),
    "an unknown add-on's role": (
        addon("acme", podIdentityAssociations=[association()]),
        {"addons": {"acme": {"serviceAccounts": {"train": {"policies": [POLICY]}}, "namespace": "ml"}}},
    ),
    "the agent that repair installs": (
        config({"nodeRepairConfig": {"enabled": True}}, addons=[{"name": "eks-node-monitoring-agent"}]),
        {"addons": None},
    ),
    "the agent alone": (addon("eks-node-monitoring-agent"), {"addons": {"eks-node-monitoring-agent": True}}),
    "the autoscaler's policy": (config(SCALES | {"minSize": 0, "maxSize": 8}), {"autoscaler": True}),
    "the autoscaler's account": (
        config(
            {"minSize": 0, "maxSize": 8},
            iam={
                "serviceAccounts": [{"metadata": {"name": "ca"}, "wellKnownPolicies": {"autoScaler": True}}]
            },
        ),
        {"autoscaler": True, "namespaces": None},
    ),
}


@pytest.mark.parametrize(("source", "expected"), CARRIED.values(), ids=CARRIED)
def test_carried_over(source, expected):
    conversion = converted(source)
    assert {key: cluster(conversion).get(key) for key in expected} == expected
    assert (conversion.todos, conversion.not_carried, errors(conversion.text)) == ([], [], [])


LISTED = {
    "editors of the whole cluster": (entry("AmazonEKSEditPolicy", type="cluster"), "accessEntries[0]"),
    "a pattern": (entry("AmazonEKSViewPolicy", type="namespace", namespaces=["dev-*"]), "namespaces[0]"),
    "kube-system": (pod_role(namespace="kube-system"), "podIdentityAssociations[0]"),
    "an existing role": (pod_role(roleARN=ROLE, permissionPolicyARNs=None), "podIdentityAssociations[0]"),
    "nothing to scale": (config(SCALES), "autoScaler"),
    "retention of no logs": (logs(logRetentionInDays=7), "logRetentionInDays"),
}


@pytest.mark.parametrize(("source", "key"), LISTED.values(), ids=LISTED)
def test_listed_and_not_granted(source, key):
    conversion = converted(source)
    (finding,) = conversion.not_carried
    assert finding.key.endswith(key)
    assert list(cluster(conversion)) == ["name", "version", "network", "nodeGroups"]


TODOS = {
    "two disk keys": (
        config({"volumeKmsKeyID": KEY}, nodeGroups=[{"name": "b", "volumeKmsKeyID": OTHER_KEY}]),
        "encryption.diskKey",
    ),
    "a key's alias": (config({"volumeKmsKeyID": "alias/disks"}), "encryption.diskKey"),
    "a key's placeholder": (config(secretsEncryption={"keyARN": "${KEY}"}), "encryption.secretsKey"),
    "a session policy": (pod_role(policy='{"Statement": []}'), "TODO[0]"),
    "part of a version": (addon("coredns", version="1.12"), "addons.coredns.version"),
    "values that are no mapping": (
        addon("coredns", configurationValues="{"),
        "addons.coredns.configurationValues",
    ),
    "policies for an unknown account": (addon("acme", attachPolicyARNs=[POLICY]), "TODO[0]"),
}


@pytest.mark.parametrize(("source", "key"), TODOS.values(), ids=TODOS)
def test_todo(source, key):
    conversion = converted(source)
    assert keys(conversion.todos) == [key]
    assert errors(conversion.text)


@pytest.mark.parametrize(
    ("given", "size"),
    [
        (RANGE, 2),
        (RANGE | BLOCK, 2),
        (RANGE | SCALES, {"min": 0, "max": 8}),
        (RANGE | SCALES | BLOCK, {"min": 2, "max": 8}),
        (RANGE | {"tags": {"k8s.io/cluster-autoscaler/enabled": "true"}}, {"min": 0, "max": 8}),
    ],
)
def test_a_group_has_its_desired_nodes_unless_an_autoscaler_will_add_them(given, size):
    assert cluster(converted(config(given)))["nodeGroups"][0]["size"] == size


def test_eksctls_node_labels_are_mentioned():
    (finding,) = (
        difference
        for difference in converted(config()).differences
        if "alpha.eksctl.io/" in difference.reason
    )
    assert finding.key == "managedNodeGroups[0]"
