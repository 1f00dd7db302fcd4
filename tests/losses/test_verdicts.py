"""The ids of single edits' losses, as `plan --against` and a preview both give them."""

import pytest

from eks_efa.plan.addons.base import AddonPlan, AwsResources, EksAddon, HelmRelease
from eks_efa.plan.impact import IN_PLACE
from eks_efa.plan.pod_roles import PodRole
from eks_efa.plan.record.components import cluster_record
from eks_efa.plan.record.history import NOTHING, History
from eks_efa.plan.record.state import Address
from eks_efa.plan.record.verdict import compare
from tests.blocks import A, B
from tests.edit_cases import patched
from tests.helpers import P5, ZONE, cluster, group, plan_of

FS, OTHER_FS, SG = "fs-0123456789abcdef0", "fs-0123456789abcdef1", "sg-0123456789abcdef0"
MOUNTS = "right-removed:kube-system/s3-csi-driver-sa"
LINKED = {"zone": ZONE, "sizeGib": 1200, "s3": {"uri": "s3://one", "export": True}}


def verdict(old, new):
    return compare(*(cluster_record(plan_of(spec), {}) for spec in (old, new)))


def ids(old, new):
    return sorted(loss.id for loss in verdict(old, new).refused)


def account(**s3):
    return [{"name": "a", "serviceAccounts": {"job": {"s3": s3}}}]


CLUSTER_EDITS = {
    "a new name": ({"namespaces": ["a"], "queue": True}, {"name": "other"}, ["cluster-replaced"]),
    "a renamed namespace": ({"namespaces": account()}, {"namespaces": ["b"]}, ["namespace-deleted:a"]),
    "a namespace and its storage class": (
        {"namespaces": ["a"], "defaultStorageClass": True},
        {"namespaces": None, "defaultStorageClass": None},
        ["feature-removed:ebs-driver", "namespace-deleted:a"],
    ),
    "another prefix": (
        {"storage.ckpt.s3": "s3://ckpt/a"},
        {"storage.ckpt.s3": "s3://ckpt/b"},
        ["claim-removed:default/ckpt", f"{MOUNTS}:s3://ckpt/a"],
    ),
    "read-only": (
        {"storage.ckpt.s3": "s3://ckpt/a"},
        {"storage.ckpt.readOnly": True},
        ["claim-removed:default/ckpt", f"{MOUNTS}:s3://ckpt/a"],
    ),
    "no security group": (
        {"storage.home.lustre": {"id": FS, "securityGroupId": SG}},
        {"storage.home.lustre.securityGroupId": None},
        [f"rule-removed:{SG}"],
    ),
    "the entry that names a shared security group": (
        {"storage.a.lustre": {"id": FS, "securityGroupId": SG}, "storage.b.lustre.id": OTHER_FS},
        {"storage.a": None},
        ["claim-removed:default/a", f"rule-removed:{SG}"],
    ),
    "the last existing file system": (
        {"storage.a.lustre": {"id": FS, "securityGroupId": SG}},
        {"storage": None},
        ["claim-removed:default/a"],
    ),
    "a file system, which covers its link and claim": (
        {"storage.data.lustre": LINKED},
        {"storage": None},
        ["file-system-deleted:data"],
    ),
    "another link": (
        {"storage.data.lustre": LINKED},
        {"storage.data.lustre.s3.uri": "s3://two"},
        ["link-removed:data"],
    ),
    "no export": (
        {"storage.data.lustre": LINKED},
        {"storage.data.lustre.s3.export": False},
        ["export-stopped:data"],
    ),
    "a private endpoint made public": (
        {"endpoint.public": False},
        {"endpoint": None},
        ["allow-list-dropped"],
    ),
    "no NAT": ({}, {"network.egress": "endpoints"}, ["egress-removed:nat"]),
    "a wider prefix": (
        {"namespaces": account(write=["s3://one/x"])},
        {"namespaces": account(write=["s3://one"])},
        [],
    ),
    "a prefix that only starts the same": (
        {"namespaces": account(read=["s3://one/xy"])},
        {"namespaces": account(read=["s3://one/x"])},
        ["right-removed:a/job:s3://one/xy"],
    ),
    "a directory bucket made read-only": (
        {"namespaces": account(write=["s3://b--apne1-az4--x-s3"])},
        {"namespaces": account(read=["s3://b--apne1-az4--x-s3"])},
        ["right-removed:a/job:arn:aws:s3express:*:*:bucket/b--apne1-az4--x-s3"],
    ),
    "a second namespace": ({"namespaces": ["a"]}, {"namespaces": ["a", "b"]}, []),
    "isolation": (
        {"namespaces": ["a", "b"], "isolateNamespaces": False},
        {"isolateNamespaces": None},
        ["traffic-blocked:namespaces"],
    ),
    "no isolation": ({"namespaces": ["a", "b"]}, {"isolateNamespaces": False}, []),
    "no logs, which stay": ({"name": "c", "logging.retentionDays": 30}, {"logging": None}, []),
    "a removed group": ({"queue": True, "metrics.exporters": True}, {"nodeGroups": []}, []),
}


@pytest.mark.parametrize(("before", "edit", "expected"), CLUSTER_EDITS.values(), ids=CLUSTER_EDITS)
def test_cluster_edits(before, edit, expected):
    old = patched(cluster(group()), before)
    assert ids(old, patched(old, edit)) == expected


GROUP_EDITS = {
    "a tag on a block": ({"capacity.block": A}, {"tags.a": "b"}, ["group-replaced:g"]),
    "the same on an empty block": ({"capacity.block": A, "size": 0}, {"tags.a": "b", "size": 2}, []),
    "the same while it is emptied": ({"capacity.block": A}, {"tags.a": "b", "size": 0}, []),
    "a dropped block": ({"capacity.blocks": [A, B]}, {"capacity.blocks": [B]}, [f"nodes-ended:g/{A}"]),
    "onto a reservation": ({}, {"capacity.reservation": A}, ["group-replaced:g"]),
    "another type": ({}, {"instanceType": "p4d.24xlarge"}, ["group-replaced:g"]),
    "a security group": ({"securityGroupIds": [SG]}, {"securityGroupIds": None}, [f"rule-removed:g/{SG}"]),
    "a smaller size": ({}, {"size": 1}, []),
    "a rolling restart": ({}, {"diskGib": 300}, []),
}


@pytest.mark.parametrize(("before", "edit", "expected"), GROUP_EDITS.values(), ids=GROUP_EDITS)
def test_group_edits(before, edit, expected):
    old = patched(group(P5), before)
    assert ids(cluster(old), cluster(patched(old, edit))) == expected


def test_the_end_of_an_exporting_link_names_the_queue():
    old = cluster(storage={"data": {"lustre": LINKED}})
    for edit in ({"storage": None}, {"storage.data.lustre.s3": None}, {"storage.data.lustre.s3": "s3://two"}):
        (loss,) = verdict(old, patched(old, edit)).losses
        assert "AgeOfOldestQueuedMessage" in loss.reason


def test_an_entry_that_was_deployed_does_not_cover_the_next_loss():
    first = cluster(group(P5))
    second = cluster(group(P5, capacity="spot", accept=["group-replaced:g"]))
    third = cluster(group(P5, accept=["group-replaced:g"]))

    assert ids(first, second) == []
    assert ids(second, third) == ["group-replaced:g:2"]
    assert verdict(second, second).unused == ["group-replaced:g"]


def test_the_record_of_300_groups_is_small_and_reads_back_whole():
    record = cluster_record(plan_of(cluster(*(group(name=f"g{index}") for index in range(300)))), {})
    text = History.after(Address("eks-efa:index:EfaCluster", "efa"), [NOTHING], record).text()

    assert History.model_validate_json(text).records[-1] == record
    assert len(text) < 500_000


class Table(AwsResources):
    pass


PARTS = {
    "resource-deleted:new/Table": {"aws": (Table(),)},
    "role-removed:ns/sa": {"roles": (PodRole("ns", "sa"),)},
    "addon-removed:x": {"eks_addons": (EksAddon("x"),)},
    "feature-removed:new": {
        "releases": (HelmRelease(name="x", chart="oci://x", version="1", namespace="x", values={}),)
    },
    "object-deleted:Widget/ns/w": {
        "objects": {"w": {"kind": "Widget", "metadata": {"name": "w", "namespace": "ns"}}}
    },
}


@pytest.mark.parametrize(("id_", "parts"), PARTS.items(), ids=PARTS)
def test_a_new_add_on_is_guarded_without_saying_so(id_, parts):
    plan = plan_of(cluster())
    addon = AddonPlan(name="new", title="New", summary=(), on_removal=IN_PLACE, **parts)
    with_it = plan._replace(addon_plans={**plan.addon_plans, "new": (addon,)})

    found = compare(cluster_record(with_it, {}), cluster_record(plan, {}))

    assert [loss.id for loss in found.losses] == [id_]
