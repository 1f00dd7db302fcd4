import botocore.loaders
import pytest
from botocore.session import get_session
from botocore.stub import Stubber

from eks_efa.catalog import regions, snapshot
from eks_efa.catalog.quotas import vcpu_quota
from scripts import refresh_catalog


def test_the_bundled_data_is_what_the_script_makes_of_moto():
    for name, text in refresh_catalog.render(refresh_catalog.from_moto()).items():
        assert (refresh_catalog.DATA / name).read_text() == text


def client(service):
    keys = {"aws_access_key_id": "x", "aws_secret_access_key": "x"}
    return get_session().create_client(service, "us-east-1", endpoint_url="http://127.0.0.1:9", **keys)


def session_of(client):
    return type("Session", (), {"client": lambda *_, **__: client})()


def test_the_script_reads_every_page_from_ec2():
    raw, ec2 = refresh_catalog.from_moto().instance_types, client("ec2")
    offering = {"InstanceType": "hpc7g.16xlarge", "Location": "use1-az6"}
    with Stubber(ec2) as stub:
        stub.add_response("describe_regions", {"Regions": [{"RegionName": "us-east-1"}]})
        stub.add_response(
            "describe_instance_types", {"InstanceTypes": [raw["p5.48xlarge"]], "NextToken": "2"}
        )
        stub.add_response("describe_instance_types", {"InstanceTypes": [raw["hpc7g.16xlarge"]]})
        by_id = {"LocationType": "availability-zone-id"}
        stub.add_response("describe_instance_type_offerings", {"InstanceTypeOfferings": [offering]}, by_id)
        dump = refresh_catalog.from_ec2(session_of(ec2))

    assert set(dump.instance_types) == {"p5.48xlarge", "hpc7g.16xlarge"}
    assert 'us-east-1\t{"use1-az6":["hpc7g.16xlarge"]}' in refresh_catalog.render(dump)["offerings.tsv"]


@pytest.mark.parametrize(
    ("name", "architecture", "accelerator"),
    [
        ("hpc7g.16xlarge", "arm64", None),
        ("x8g.48xlarge", "arm64", None),
        ("g5g.16xlarge", "arm64", ("nvidia", "T4g", 2)),
        ("g4dn.8xlarge", "x86_64", ("nvidia", "T4", 1)),
        ("p6e-gb200.36xlarge", "arm64", ("nvidia", "B200", 4)),
        ("trn2u.48xlarge", "x86_64", ("neuron", "Trainium2", 16)),
        ("trn3.48xlarge", "x86_64", ("neuron", "Trainium3", 16)),
        ("inf1.24xlarge", "x86_64", ("neuron", "Inferentia", 16)),
    ],
)
def test_hardware(name, architecture, accelerator):
    found = snapshot.instance_type(name)
    assert (found.architecture, found.accelerator) == (architecture, accelerator)


def test_partitions_agree_with_botocore():
    listed = {
        region: (partition["id"], partition["outputs"]["dnsSuffix"])
        for partition in botocore.loaders.Loader().load_data("partitions")["partitions"]
        for region in partition["regions"]
    }
    assert {region: regions.partition(region) for region in regions.REGISTRY_ACCOUNTS} == {
        region: listed[region] for region in regions.REGISTRY_ACCOUNTS
    }


def test_every_region_with_offerings_has_a_registry():
    assert set(snapshot.regions()) <= set(regions.REGISTRY_ACCOUNTS)


def test_every_efa_type_has_a_quota():
    assert [
        hardware.name for hardware in snapshot.efa_types() if not vcpu_quota(hardware.name, spot=False)
    ] == []
    assert vcpu_quota("inf2.xlarge", spot=False).code == "L-1945791B"  # Not that of the I family.
    assert vcpu_quota("hpc7g.16xlarge", spot=True) is None
