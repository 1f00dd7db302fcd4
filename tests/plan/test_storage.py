"""What `storage` and `defaultStorageClass` refuse, warn of and plan, and what `--against` says of them."""

import pytest

from eks_efa.plan.changes import changes
from eks_efa.plan.facts import KmsKey, Subnet
from eks_efa.spec.base import Edit
from tests.edit_cases import patched
from tests.helpers import P5, REGION, ZONE, cluster, findings_of, group, plan_of

KEY = "arn:aws:kms:ap-northeast-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
ID = "fs-0123456789abcdef0"
MOUNT = {"s3": "s3://bucket"}
VPC = {"vpcId": "vpc-1", "subnetIds": ["subnet-1", "subnet-2"]}


def lustre(**keys):
    given = {"zone": ZONE, "sizeGib": 4800} | keys
    return {"lustre": {key: value for key, value in given.items() if value is not None}}


def with_data(entry, *groups, **keys):
    return cluster(*(groups or [group()]), storage={"data": entry}, **keys)


def objects(spec, kind):
    made = (manifest for addon in plan_of(spec).addons for manifest in addon.objects.values())
    return [manifest for manifest in made if manifest["kind"] == kind]


REFUSED = {
    "size between two": (lustre(sizeGib=5000), "lustre.sizeGib", "use 4800 or 7200."),
    "size after the smallest": (lustre(sizeGib=2000), "lustre.sizeGib", "use 1200 or 2400."),
    "size of scratch 1": (lustre(sizeGib=3600), "lustre.sizeGib", "use 2400 or 4800."),
    "size zero": (lustre(sizeGib=0), "lustre.sizeGib", "use 1200."),
    "negative size": (lustre(sizeGib=-2400), "lustre.sizeGib", "use 1200."),
    "no size": (lustre(sizeGib=None), "lustre", "add sizeGib"),
    "throughput between two": (lustre(throughputPerTib=200), "lustre.throughputPerTib", "use 125 or 250."),
    "throughput too high": (lustre(throughputPerTib=4000), "lustre.throughputPerTib", "use 1000."),
    "scratch throughput": (lustre(scratch=True, throughputPerTib=250), "lustre", "remove throughputPerTib"),
    "scratch key": (lustre(scratch=True, kmsKey=KEY), "lustre", "remove kmsKey"),
    "no zone": (lustre(zone=None), "lustre.zone", f"use {ZONE}, where the nodes are."),
    "zone of another region": (lustre(zone="use1-az1"), "lustre.zone", f"use {ZONE}"),
    "Local Zone": (lustre(zone="apne1-tpe1-az1"), "lustre.zone", "network.vpcId"),
    "key of another region": (lustre(kmsKey=KEY.replace(REGION, "us-east-1")), "lustre.kmsKey", REGION),
    "id and size": (lustre(id=ID), "lustre", "remove sizeGib, zone"),
    "subnet in a new VPC": (lustre(subnetId="subnet-1"), "lustre.subnetId", "remove subnetId"),
    "link to a directory bucket": (lustre(s3="s3://a--apne1-az4--x-s3"), "lustre.s3", "general purpose"),
    "prefix of a directory bucket": (
        {"s3": "s3://a--apne1-az4--x-s3/b"},
        "s3",
        "write s3://a--apne1-az4--x-s3,",
    ),
    "prefix that IAM cannot hold": ({"s3": "s3://bucket/データ"}, "s3", "a prefix above"),
    "both kinds": (lustre() | {"s3": "s3://bucket"}, "", "move s3 under lustre"),
    "neither kind": (None, "", "either lustre or s3"),
    "unlisted namespace": (lustre() | {"namespaces": ["team-c"]}, "namespaces[0]", "did you mean team-a?"),
    "relative path": (lustre() | {"mountPath": "data"}, "mountPath", "absolute"),
    "root path": (lustre() | {"mountPath": "/"}, "mountPath", "absolute"),
    **{
        f"path {path}": (lustre() | {"mountPath": path}, "mountPath", "another path")
        for path in (
            "/dev/shm",
            "/etc",
            "/run/secrets/eks-efa",
            "/var/run",
            "/usr",
            "/opt",
            "/tmp/",
            "/lib/x",
        )
    },
    "deleting read-only": (MOUNT | {"allowDelete": True, "readOnly": True}, "", "allowDelete or readOnly"),
    "deleting with no link": (lustre() | {"allowDelete": True}, "", "remove allowDelete"),
    "deleting with no export": (lustre(s3="s3://one") | {"allowDelete": True}, "", "remove allowDelete"),
    "options for Lustre": (lustre() | {"mountpointOptions": ["debug"]}, "", "remove mountpointOptions"),
    **{
        f"option {option}": (MOUNT | {"mountpointOptions": [option]}, "mountpointOptions[0]", fix)
        for option, fix in {
            "--allow-delete": "allowDelete",
            "allow-overwrite": "allowDelete",
            "prefix other/": "prefix in s3",
            "uid=1 --allow-delete": "write each like",
            "-o": "write each like",
            "uid=": "write each like",
        }.items()
    },
    "option twice": (MOUNT | {"mountpointOptions": ["uid=1", "--uid 2"]}, "mountpointOptions", "keep one"),
}


@pytest.mark.parametrize(("entry", "key", "fix"), REFUSED.values(), ids=REFUSED)
def test_refused(entry, key, fix):
    (error,) = findings_of(with_data(entry, namespaces=["team-a"]))

    assert error.key == f"storage.data.{key}".rstrip(".")
    assert fix in error.fix


@pytest.mark.parametrize(
    ("storage", "key"),
    [
        ({"a": {"s3": "s3://one"}, "b": {"s3": "s3://two", "mountPath": "/mnt/a/"}}, "storage.b.mountPath"),
        ({"a": {"lustre": {"id": ID}}, "b": {"lustre": {"id": ID}}}, "storage.b.lustre.id"),
        ({"a": {"s3": "s3://one", "mountPath": "/mnt/b"}, "b": {"s3": "s3://two"}}, "storage.a.mountPath"),
    ],
)
def test_entries_that_clash_are_refused(storage, key):
    assert [finding.key for finding in findings_of(cluster(storage=storage))] == [key]


def test_one_file_system_may_be_read_only_for_another_namespace():
    storage = {
        "mine": {"lustre": {"id": ID}, "namespaces": "a", "mountPath": "/data"},
        "theirs": {"lustre": {"id": ID}, "namespaces": "b", "mountPath": "/data", "readOnly": True},
    }
    volumes = objects(cluster(namespaces=["a", "b"], storage=storage), "PersistentVolume")

    assert [volume["spec"]["mountOptions"] for volume in volumes] == [["flock"], ["flock", "ro"]]


LIVE = {
    "bucket elsewhere": ({"s3": "s3://far"}, {"bucket_regions": {"far": "eu-west-1"}}, "bucket-other-region"),
    "linked elsewhere": (
        lustre(s3="s3://far"),
        {"bucket_regions": {"far": "eu-west-1"}},
        "bucket-other-region",
    ),
    "disabled key": (
        lustre(kmsKey=KEY),
        {"keys": {KEY: KmsKey("Disabled", "SYMMETRIC_DEFAULT")}},
        "key-unusable",
    ),
}


@pytest.mark.parametrize(("entry", "facts", "rule"), LIVE.values(), ids=LIVE)
def test_refused_by_what_the_account_says(entry, facts, rule):
    assert [finding.id for finding in findings_of(with_data(entry), **facts)] == [rule]


WARNED = {
    "lustre-other-zone": with_data(lustre(zone="apne1-az1")),
    "lustre-quota": with_data(lustre(sizeGib=103_200)),
    "mountpoint-on-al2": with_data({"s3": "s3://bucket"}, group(os="al2")),
    "directory-bucket-no-route": with_data(
        {"s3": "s3://a--apne1-az4--x-s3"}, network={"egress": "endpoints"}
    ),
}


@pytest.mark.parametrize("rule", WARNED)
def test_warned(rule):
    assert [finding.id for finding in plan_of(WARNED[rule]).findings if finding.path[:1] == ("storage",)] == [
        rule
    ]


def test_the_ebs_driver_gets_no_tag_that_it_reserves():
    tags = {"team": "ml", "kubernetes.io/role": "hpc", "ebs.csi.aws.com/cluster": "true"}
    plans = plan_of(cluster(defaultStorageClass=True, tags=tags)).addon_plans["defaultStorageClass"]

    assert plans[0].eks_addons[0].configuration["controller"]["extraVolumeTags"] == {"team": "ml"}


def test_a_role_for_the_fsx_driver_keeps_its_endpoint():
    def endpoints(settings):
        spec = with_data(lustre(), network={"egress": "endpoints"}, addons={"aws-fsx-csi-driver": settings})
        return plan_of(spec).network.endpoints

    assert "fsx" in endpoints({"serviceAccounts": {"fsx-csi-controller-sa": {}}})
    assert "fsx" not in endpoints({"version": "latest"})


def test_the_one_line_form_needs_nothing_else_and_no_more_without_nat():
    with_nat, without = (with_data(lustre(), network={"egress": egress}) for egress in ("nat", "endpoints"))
    bare = cluster(group(), network={"egress": "endpoints"})

    assert plan_of(with_nat).findings == plan_of(without).findings == ()
    assert plan_of(without).network.endpoints == plan_of(bare).network.endpoints
    assert [claim["metadata"] for claim in objects(with_nat, "PersistentVolumeClaim")] == [
        {"name": "data", "namespace": "default"}
    ]


def test_its_subnet_outlives_the_last_group_in_its_zone():
    with_group, alone = (plan_of(cluster(*groups, storage={"data": lustre()})) for groups in ([group()], []))

    assert alone.network.new_vpc.node_subnets[ZONE] == with_group.network.new_vpc.node_subnets[ZONE]
    assert ZONE not in plan_of(cluster()).network.new_vpc.node_subnets


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({}, "zone-without-subnet"),
        ({"subnetId": "subnet-1"}, "subnet-mismatch"),
        ({"subnetId": "subnet-9"}, "subnet-not-found"),
    ],
)
def test_an_existing_vpc_needs_a_subnet_in_its_zone(keys, rule):
    subnets = {f"subnet-{n}": Subnet("vpc-1", f"apne1-az{n}", "10.0.0.0/19", 8000) for n in (1, 2)}
    spec = cluster(storage={"data": lustre(**keys)}, network=VPC)

    found = findings_of(spec, live=True, subnets=subnets | {"subnet-9": None})

    assert [finding.id for finding in found] == [rule]


def test_mountpoint_is_told_the_region_the_prefix_and_one_cards_bandwidth():
    (volume,) = objects(with_data({"s3": "s3://bucket/year=2026/a b/"}, group(P5)), "PersistentVolume")

    # A p5 has 3200 Gbps on 32 cards.
    wanted = {f"region={REGION}", "prefix=year=2026/a b/", "maximum-throughput-gbps=100", "allow-other"}
    assert wanted <= set(volume["spec"]["mountOptions"])
    assert volume["spec"]["csi"]["volumeAttributes"] == {"bucketName": "bucket"}


def test_more_prefixes_than_one_role_can_hold_are_refused():
    storage = {f"s{index}": {"s3": f"s3://bucket/{'x' * 500}{index}"} for index in range(8)}

    assert [(finding.id, finding.key) for finding in findings_of(cluster(storage=storage))] == [
        ("pod-policy-too-long", "storage")
    ]


def test_each_mountpoint_volume_has_its_own_handle():
    spec = cluster(namespaces=["a", "b"], storage={name: MOUNT | {"namespaces": ["a", "b"]} for name in "xy"})

    assert len({volume["spec"]["csi"]["volumeHandle"] for volume in objects(spec, "PersistentVolume")}) == 4


def test_a_file_system_has_aws_list_price():
    (cost,) = (cost for addon in plan_of(with_data(lustre())).addons for cost in addon.costs)

    assert cost.hourly == pytest.approx(4800 * 0.145 / 730, rel=0.02)


NEW = with_data(lustre(s3="s3://one", kmsKey=KEY) | {"namespaces": ["a", "b"]}, namespaces=["a", "b"])
IN_VPC = with_data(lustre(), network=VPC)
LISTED = patched(IN_VPC, {"network.nodeSubnets": {ZONE: "subnet-4"}})
PINNED = patched(LISTED, {"storage.data.lustre.subnetId": "subnet-4"})
KEYS = "storage.data.lustre"
TWO_STEPS = f"first deploy only `{KEYS}.deletionProtection: false`, and then deploy this edit"

DELETING = {
    "the whole key removed": (NEW, {"storage": None}, TWO_STEPS),
    "scratch": (IN_VPC, {f"{KEYS}.scratch": True}, TWO_STEPS),
    "now a bucket": (NEW, {"storage.data.lustre": None, "storage.data.s3": "s3://one"}, TWO_STEPS),
    "now an id": (NEW, {KEYS: {"id": ID}}, "even if the id is this file system's own"),
    "a zone's name": (NEW, {f"{KEYS}.zone": "ap-northeast-1a"}, "are one zone in your account"),
    "into an existing VPC": (NEW, {"network": VPC}, "another VPC"),
    "a new name and size": (NEW, {"name": "other", f"{KEYS}.sizeGib": 1200}, "a smaller size"),
    "its zone gets a node subnet": (IN_VPC, {"network.nodeSubnets": {ZONE: "subnet-4"}}, "subnetId"),
    "a node subnet by zone name": (
        IN_VPC,
        {"network.nodeSubnets": {"ap-northeast-1a": "subnet-4"}},
        "may not",
    ),
    "its node subnet changes": (LISTED, {"network.nodeSubnets": {ZONE: "subnet-5"}}, "another subnet"),
    "a control plane subnet changes": (IN_VPC, {"network.subnetIds": ["subnet-1", "subnet-3"]}, "subnet-1"),
    "a new cluster with EBS": (NEW | {"defaultStorageClass": True}, {"name": "other"}, "Take snapshots"),
    "a namespace with EBS": (
        cluster(namespaces=["a", "b"], defaultStorageClass=True),
        {"namespaces": ["a"]},
        "claims in b",
    ),
}
EXPORTING = with_data(lustre(s3={"uri": "s3://one", "export": True}))
HARMLESS = {
    "growth": (NEW, {f"{KEYS}.sizeGib": 9600}, "keeps its files", False),
    "no key": (NEW, {f"{KEYS}.kmsKey": None}, "keeps its KMS key", False),
    "protection off": (NEW, {f"{KEYS}.deletionProtection": False}, "a destroy or an edit can delete", False),
    "export": (NEW, {f"{KEYS}.s3": {"uri": "s3://one", "export": True}}, "does the same in s3://one", False),
    "no export": (EXPORTING, {f"{KEYS}.s3.export": False}, "no longer reach s3://one", True),
    "export elsewhere": (EXPORTING, {f"{KEYS}.s3.uri": "s3://two"}, "does the same in s3://two", True),
    "another link": (NEW, {f"{KEYS}.s3": "s3://two"}, "Objects in s3://two overwrite", True),
    "no link": (NEW, {f"{KEYS}.s3": None}, "never loaded from s3://one", True),
    "read-only": (NEW, {"storage.data.readOnly": True}, "`data` in a is made again", True),
    "one namespace": (NEW, {"storage.data.namespaces": ["a"]}, "`data` in b is deleted", True),
    "its subnet written down": (LISTED, {f"{KEYS}.subnetId": "subnet-4"}, "", False),
    "a node subnet once pinned": (PINNED, {"network.nodeSubnets": {ZONE: "subnet-5"}}, "", False),
    "another zone's subnet": (IN_VPC, {"network.nodeSubnets": {"apne1-az1": "subnet-5"}}, "", False),
    "an id removed": (with_data({"lustre": {"id": ID}}), {"storage": None}, "left as it is", True),
    "a bucket removed": (with_data({"s3": "s3://one"}), {"storage": None}, "left as it is", True),
    "no EBS driver": (cluster(defaultStorageClass=True), {"defaultStorageClass": None}, "attach", True),
}


def cluster_changes(spec, edit):
    found = [
        change for change in changes(plan_of(spec), plan_of(patched(spec, edit))) if change.group is None
    ]
    return found, " ".join(text for finding in found for text in (*finding.losses, *finding.notes))


@pytest.mark.parametrize(("spec", "edit", "words"), DELETING.values(), ids=DELETING)
def test_against_says_deletes_data(spec, edit, words):
    found, text = cluster_changes(spec, edit)

    assert [finding.ends_jobs for finding in found if finding.effect == Edit.DELETES_DATA] == [True]
    assert words in text


@pytest.mark.parametrize(("spec", "edit", "words", "disrupts"), HARMLESS.values(), ids=HARMLESS)
def test_against_says_in_place(spec, edit, words, disrupts):
    (change,), text = cluster_changes(spec, edit)

    assert (change.effect, change.ends_jobs) == (Edit.IN_PLACE, disrupts)
    assert words in text


def test_against_says_whether_the_file_system_outlives_a_replaced_cluster():
    (change,), text = cluster_changes(NEW, {"name": "other"})

    assert (change.effect, "`data` keeps its files" in text) == (Edit.REPLACES_CLUSTER, True)
    assert "keeps" not in cluster_changes(NEW, {"name": "other", f"{KEYS}.sizeGib": 1200})[1]


@pytest.mark.parametrize(
    ("entry", "meant"),
    [
        (lustre(sizeGib=None, size=1200), "sizeGib"),
        (lustre(throughput=250), "throughputPerTib"),
    ],
)
def test_a_key_without_its_unit_is_pointed_to_ours(entry, meant):
    (error,) = (finding for finding in findings_of(with_data(entry)) if finding.id == "unknown-key")

    assert error.fix == f"did you mean {meant}?"
