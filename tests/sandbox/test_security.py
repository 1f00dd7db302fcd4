"""The security keys over a cluster's life, on the real engine and with the real provider's plans."""

import pytest

from sandbox.processes import SandboxError
from tests.helpers import REGION, cluster, group
from tests.security.samples import ALICE, BOUNDARY, DISK_KEY, SECRETS_KEY

CLUSTER, ROLE, LOGS = "aws:eks/cluster:Cluster", "aws:iam/role:Role", "aws:cloudwatch/logGroup:LogGroup"
OF_TEAMS = ("ConfigMap", "Role", "RoleBinding")  # The description, and the new editors' rights.


def team(*editable):
    accounts = {"trainer": {"s3": {"write": ["s3://ckpt/a"]}}}
    return [
        {"name": name, "editors": [ALICE] if name in editable else [], "serviceAccounts": accounts}
        for name in "ab"
    ]


def test_from_a_live_cluster_to_a_destroy_and_a_new_cluster(world, new_stack):
    cloud, spec = world.cloud, cluster(group(size=1), logging=True, namespaces=team("a"))
    stack = new_stack(spec=spec)

    def up(**keys):
        spec.update(keys)
        stack.configure({"aws:region": REGION, "eks-efa:cluster": spec})
        cloud.events.clear()
        stack.up()
        return [(each.operation, each.kind) for each in cloud.events]

    # EKS makes the log group of a cluster with no name.
    up()
    name = stack.outputs()["clusterName"]

    # Writing its name down adopts that group. No key replaces the cluster or restarts a node.
    done = up(
        name=name,
        encryption={"secretsKey": SECRETS_KEY},
        permissionsBoundary=BOUNDARY,
        deletionProtection=True,
        namespaces=team("a", "b"),
        accept=["rights-limited:permissionsBoundary"],
    )
    assert {"NodeGroup", "LaunchTemplate"}.isdisjoint(kind for _, kind in done)
    # EKS has one association for a principal and a policy, so the old one must go first.
    assert [each for each in done if each[0] != "update" and each[1] not in OF_TEAMS] == [
        ("delete", "AccessPolicyAssociation"),
        ("create", "AccessPolicyAssociation"),
    ]
    assert [each.inputs["permissionsBoundary"] for each in cloud.all(ROLE)] == [BOUNDARY] * 5

    # The retention changes. The secrets key does not, and the run says so.
    with pytest.raises(SandboxError, match=f"still uses {SECRETS_KEY}"):
        up(
            logging={"retentionDays": 30},
            encryption={"secretsKey": DISK_KEY},
            accept=["logs-deleted:control-plane"],
        )
    assert cloud.account.log_groups == {f"/aws/eks/{name}/cluster": 30}

    # A destroy's preview fails before anything is deleted.
    cloud.events.clear()
    with pytest.raises(SandboxError, match="protect"):
        stack.pulumi("destroy", "--yes")
    assert cloud.events == []

    # Without its preview, the control plane is saved, and the nodes and the namespaces are not.
    with pytest.raises(SandboxError, match="protect"):
        stack.destroy()
    (saved,) = cloud.all(CLUSTER)
    assert saved.inputs["roleArn"] in [each.outputs["arn"] for each in cloud.all(ROLE)]
    assert set(saved.inputs["vpcConfig"]["subnetIds"]) <= cloud.resources.keys()
    assert {"NodeGroup", "Namespace"} <= {each.kind for each in cloud.events if each.operation == "delete"}

    up(deletionProtection=False, encryption={"secretsKey": SECRETS_KEY})
    stack.destroy()
    assert [(each.type, each.inputs["retentionInDays"]) for each in cloud.resources.values()] == [(LOGS, 30)]

    # A new cluster of that name adopts the logs of the old.
    assert ("create", "LogGroup") not in up()
    assert [each["id"] for each in stack.state() if each["type"] == LOGS] == [f"/aws/eks/{name}/cluster"]
