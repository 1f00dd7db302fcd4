"""The resources of shared storage, in an `EfaCluster` and in a `SharedStorage`."""

import json

import pulumi
import pulumi_aws as aws
import pytest

from eks_efa import EfaCluster, EfaNodeGroup, Refusal, SharedStorage
from eks_efa.description import read_outputs
from eks_efa.testing import Account, FileSystem, run
from tests.helpers import REGION, ZONE, cluster, deploy, group

KEY = "arn:aws:kms:ap-northeast-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
ID = "fs-0123456789abcdef0"
DATA = {"lustre": {"zone": ZONE, "sizeGib": 4800, "s3": "s3://datasets/pile"}}
STORAGE = {
    "data": DATA,
    "out": {
        "lustre": {"zone": ZONE, "sizeGib": 1200, "scratch": True, "s3": {"uri": "s3://out", "export": True}}
    },
    "models": {"s3": "s3://shared/models", "readOnly": True},
    "logs": {"s3": "s3://shared/logs"},
    "work": {"s3": "s3://shared/work", "allowDelete": True},
}
STORAGE = {name: entry | {"namespaces": ["a", "b"]} for name, entry in STORAGE.items()}


@pytest.fixture(scope="module")
def made():
    keys = {"namespaces": ["a", "b"], "defaultStorageClass": True, "encryption": {"diskKey": KEY}}
    return deploy(cluster(group(), storage=STORAGE, tags={"team": "ml"}, **keys))


def statements(made, account):
    (policy,) = (policy for policy in made.all("RolePolicy") if f"kube-system/{account}" in policy.name)
    return json.loads(policy.inputs["policy"])["Statement"]


def rules_of(made):
    """Each Lustre rule, as (direction, group, peer, first port, last port), with its URN."""
    return {
        (
            direction,
            rule.inputs["securityGroupId"],
            rule.inputs["referencedSecurityGroupId"],
            *ports,
        ): rule.urn
        for direction in ("Ingress", "Egress")
        for rule in made.all(f"SecurityGroup{direction}Rule")
        if rule.inputs.get("description") == "Lustre"
        for ports in [(rule.inputs["fromPort"], rule.inputs["toPort"])]
    }


def test_the_file_system_waits_for_the_servers_rules_and_its_claims_for_the_nodes(made):
    system = made.one("LustreFileSystem", "storage-data")
    (servers,) = system.inputs["securityGroupIds"]
    nodes = made.one("aws:eks/cluster:Cluster").outputs["vpcConfig"]["clusterSecurityGroupId"]
    flows = [(way, servers, peer) for way in ("Ingress", "Egress") for peer in (servers, nodes)]
    claim = made.one("PersistentVolumeClaim", "storage-data_a_claim")

    for way, owner, peer in (*flows, ("Ingress", nodes, servers)):
        for ports in ((988, 988), (1018, 1023)):
            rule = rules_of(made)[way, owner, peer, *ports]
            assert (rule in system.depends_on) == (owner == peer)
            assert rule in claim.depends_on or owner == peer
    assert nodes in made.one("LaunchTemplate", "g").inputs["networkInterfaces"][0]["securityGroups"]
    assert system.inputs["subnetIds"] == made.one("Subnet", f"nodes_{ZONE}").outputs["id"]


def test_the_file_systems_and_their_links_are_protected(made):
    protected = sorted(resource.type.rpartition(":")[2] for resource in made.resources if resource.protect)

    assert protected == ["DataRepositoryAssociation"] * 2 + ["LustreFileSystem"] * 2


def test_each_kind_is_lustre_2_15_and_never_takes_the_disk_key(made):
    keys = ("deploymentType", "fileSystemTypeVersion", "perUnitStorageThroughput", "kmsKeyId")

    assert [
        tuple(file_system.inputs.get(key) for key in keys) for file_system in made.all("LustreFileSystem")
    ] == [
        ("PERSISTENT_2", "2.15", 125, None),
        ("SCRATCH_2", "2.15", None, None),
    ]


def test_a_link_exports_only_if_asked_and_deletes_no_file_when_it_goes(made):
    links = [link.inputs for link in made.all("DataRepositoryAssociation")]

    assert [link["s3"].get("autoExportPolicy") for link in links] == [None, {"events": ["NEW", "CHANGED"]}]
    assert [link["dataRepositoryPath"] for link in links] == ["s3://datasets/pile/", "s3://out"]
    assert all(link["batchImportMetaDataOnCreate"] and not link["deleteDataInFilesystem"] for link in links)


def test_each_namespace_has_a_retained_volume_reserved_for_its_claim(made):
    system = made.one("LustreFileSystem", "storage-data").outputs
    for namespace in "ab":
        volume = made.one("PersistentVolume", f"storage-data_{namespace}_volume").inputs
        claim = made.one("PersistentVolumeClaim", f"storage-data_{namespace}_claim").inputs

        assert volume["spec"]["claimRef"] == claim["metadata"] == {"name": "data", "namespace": namespace}
        assert claim["spec"]["volumeName"] == volume["metadata"]["name"]
        assert volume["spec"]["persistentVolumeReclaimPolicy"] == "Retain"
        assert volume["spec"]["csi"] == {
            "driver": "fsx.csi.aws.com",
            "volumeHandle": system["id"],
            "volumeAttributes": {"dnsname": system["dnsName"], "mountname": system["mountName"]},
        }


def test_mountpoint_may_read_write_and_delete_only_where_its_entries_say(made):
    def prefixes(action):
        granted = (
            grant["Resource"] for grant in statements(made, "s3-csi-driver-sa") if action in grant["Action"]
        )
        return sorted(arn.removeprefix("arn:aws:s3:::shared/") for arns in granted for arn in arns)

    assert prefixes("s3:GetObject") == ["logs/*", "models/*", "work/*"]
    assert prefixes("s3:PutObject") == prefixes("s3:AbortMultipartUpload") == ["logs/*", "work/*"]
    assert prefixes("s3:DeleteObject") == ["work/*"]


def test_ebs_volumes_get_the_disk_key_and_the_tags(made):
    driver = made.one("Addon", "aws-ebs-csi-driver").inputs

    assert made.one("StorageClass").inputs["reclaimPolicy"] == "Retain"
    assert made.one("StorageClass").inputs["parameters"] == {
        "type": "gp3",
        "encrypted": "true",
        "kmsKeyId": KEY,
    }
    assert {
        arn for statement in statements(made, "ebs-csi-controller-sa") for arn in statement["Resource"]
    } == {KEY}
    assert json.loads(driver["configurationValues"])["controller"]["extraVolumeTags"] == {"team": "ml"}


def test_renaming_one_that_exists_keeps_its_rules():
    def rules(name):
        spec = cluster(storage={name: {"lustre": {"id": ID, "securityGroupId": "sg-1"}}})
        made = deploy(spec, account=Account(file_systems={ID: FileSystem()}))
        return {rule.urn for rule in made.all("SecurityGroupIngressRule")}

    assert rules("home") == rules("users") != set()


def test_rules_that_two_entries_name_are_made_once_and_outlast_the_claims_of_both():
    storage = {name: {"lustre": {"id": ID[:-1] + name, "securityGroupId": "sg-1"}} for name in "ab"}
    both, one = deploy(cluster(storage=storage)), deploy(cluster(storage={"b": storage["b"]}))

    assert rules_of(both) == rules_of(one)
    assert len(both.all("SecurityGroupIngressRule")) == 4
    assert all(
        set(rules_of(both).values()) <= claim.depends_on for claim in both.all("PersistentVolumeClaim")
    )


def test_another_partition_gets_its_own_arns():
    spec = cluster(storage={"logs": {"s3": "s3://logs"}}, defaultStorageClass=True)

    made = deploy(spec, "us-gov-west-1")

    assert "arn:aws:" not in json.dumps([resource.inputs for resource in made.resources])


@pytest.mark.parametrize(
    ("found", "rules"),
    [
        ({}, []),
        ({"version": "2.10"}, ["lustre-version"]),
        ({"vpc_id": "vpc-9"}, ["lustre-other-vpc"]),
        ({"zone": "apne1-az1"}, ["lustre-other-zone"]),
    ],
)
def test_a_file_system_that_exists_is_read_and_checked(found, rules):
    account = Account()
    subnets = {zone: account.private_subnet(zone) for zone in (ZONE, "apne1-az1")}
    account.file_systems[ID] = FileSystem(subnet_id=subnets[found.pop("zone", ZONE)], **found)
    network = {"vpcId": account.vpc_id, "subnetIds": list(subnets.values())}
    storage = {"home": {"lustre": {"id": ID, "securityGroupId": "sg-1"}}}

    made = deploy(cluster(group(), network=network, storage=storage), account=account)

    assert [warning.partition("[")[2].partition("]")[0] for warning in made.warnings] == rules
    assert made.all("LustreFileSystem") == []
    assert made.one("PersistentVolume").inputs["spec"]["csi"]["volumeAttributes"]["dnsname"].startswith(ID)
    assert sorted(key[3] for key in rules_of(made) if key[:2] == ("Ingress", "sg-1")) == [988, 1018]


def test_a_missing_bucket_warns_and_each_bucket_is_looked_up_once():
    storage = {"a": {"s3": "s3://gone/a"}, "b": {"s3": "s3://gone/b"}}

    made = deploy(cluster(storage=storage), account=Account(buckets={"gone": None}), preview=True)

    assert ["bucket-not-found" in warning for warning in made.warnings] == [True, True]
    assert sum(lookup.token.endswith("getBucket") for lookup in made.lookups) == 1


def shared(spec, subnet_zone=ZONE, preview=False, **arguments):
    def program():
        subnet = aws.ec2.Subnet(
            "subnet", vpc_id=Account.vpc_id, availability_zone_id=subnet_zone, cidr_block="10.0.0.0/19"
        )
        given = {"cluster": "mine", "vpc_id": Account.vpc_id, "node_subnet_ids": {ZONE: subnet.id}}
        SharedStorage("s", spec, **given | arguments)

    return run(program, region=REGION, preview=preview)


def test_a_cluster_of_the_callers_gets_the_same_storage(made):
    spec = {"storage": STORAGE, "namespaces": ["a", "b"], "defaultStorageClass": True}

    own = shared(
        spec,
        disk_key=KEY,
        security_group_ids=["sg-7"],
        permissions_boundary="arn:aws:iam::111122223333:policy/b",
    )

    for kind in ("LustreFileSystem", "DataRepositoryAssociation", "PersistentVolumeClaim", "StorageClass"):
        assert [resource.name[1:] for resource in own.all(kind)] == [
            resource.name[3:] for resource in made.all(kind)
        ]
    assert own.one("StorageClass").inputs == made.one("StorageClass").inputs
    assert own.warnings == []
    assert [addon.inputs.get("configurationValues") for addon in own.all("Addon")] == [None] * 3
    assert [role.inputs["permissionsBoundary"][-2:] for role in own.all("Role")] == ["/b", "/b"]
    assert sum(key[:2] == ("Ingress", "sg-7") for key in rules_of(own)) == 4
    assert {claim.provider for claim in own.all("PersistentVolumeClaim")} == {"s"}


def test_an_installed_driver_is_left_alone():
    own = shared({"defaultStorageClass": True, "installedDrivers": "aws-ebs-csi-driver"}, preview=True)

    assert (own.all("Addon"), own.all("Role"), len(own.all("StorageClass"))) == ([], [], 1)


def test_the_callers_groups_are_checked_and_the_outputs_tell_job_and_verify():
    account = Account()
    subnets = {zone: account.private_subnet(zone) for zone in (ZONE, "apne1-az1")}
    spec = {"storage": {"data": {"lustre": {"zone": "apne1-az1", "sizeGib": 1200}}}}

    def program():
        nodes = EfaNodeGroup("g", group(), cluster="mine", subnet_id=subnets[ZONE])
        storage = SharedStorage(
            "s", spec, cluster="mine", vpc_id=account.vpc_id, node_subnet_ids=subnets, node_groups=[nodes]
        )
        pulumi.export("nodes", nodes.outputs)
        pulumi.export("storage", storage.outputs)

    made = run(program, region=REGION, account=account)

    assert ["lustre-other-zone" in warning for warning in made.warnings] == [True]
    known = read_outputs(made.outputs)
    assert [(claim.name, claim.mount_path) for claim in known.claims] == [("data", "/mnt/data")]
    assert {workload.name: workload.groups for workload in known.workloads} == {
        "fsx-csi-controller": (),
        "fsx-csi-node": ("g",),
    }


@pytest.mark.parametrize(
    ("arguments", "key"),
    [
        ({"vpc_id": None}, "vpc_id"),
        ({"node_subnet_ids": {}}, "storage.data.lustre.zone"),
        ({"node_subnet_ids": ["subnet-1"]}, "node_subnet_ids"),
        ({"disk_key": "alias/ebs"}, "disk_key"),
        ({"node_groups": ["train"]}, "node_groups"),
        ({"subnet_zone": "apne1-az1"}, f"node_subnet_ids.{ZONE}"),
    ],
)
def test_bad_arguments_are_refused(arguments, key):
    with pytest.raises(Refusal) as refusal:
        shared({"storage": {"data": DATA}}, **arguments)

    assert [finding.key for finding in refusal.value.findings] == [key]


def test_an_efa_cluster_is_pointed_to_its_own_key():
    with pytest.raises(Refusal, match="takes `storage` in its own spec"):
        run(lambda: SharedStorage("s", {}, cluster=EfaCluster("efa", cluster())), region=REGION, preview=True)
