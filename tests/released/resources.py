"""Programs as users of the releases wrote them, and all that they register under mocks."""

from datetime import UTC, datetime
from pathlib import Path

import pulumi
import pulumi_aws as aws
import pulumi_eks as eks
import pulumi_kubernetes as k8s
import yaml

from eks_efa import EfaCluster, EfaNodeGroup, EfaSecurityGroup, WorkloadNamespace
from eks_efa.spec import Namespace
from eks_efa.testing import Account, Reservation, Subnet, run

HERE = Path(__file__).parent
RELEASES = sorted(path.name for path in HERE.glob("v*.*") if path.is_dir())
STACKS = {path.stem.removeprefix("Pulumi."): path for path in sorted(HERE.glob("stacks/Pulumi.*.yaml"))}
ZONE, SUBNETS = "use2-az2", ["subnet-0a", "subnet-0b"]
GPU, CPU = {"instanceType": "p4d.24xlarge", "size": 2}, {"instanceType": "hpc6a.48xlarge", "size": 2}


def account():
    zones = {"subnet-0a": "use2-az1", "subnet-0b": ZONE, "subnet-0c": ZONE}
    p4d, p5en = Reservation("p4d.24xlarge", ZONE, 2), Reservation("p5en.48xlarge", ZONE, 16, is_block=True)
    later = {"start": datetime(2099, 2, 1, 11, 30, tzinfo=UTC), "is_block": True}
    return Account(
        subnets={
            id_: Subnet(Account.vpc_id, zone, f"10.{index}.0.0/19", 8000)
            for index, (id_, zone) in enumerate(zones.items())
        },
        reservations=dict.fromkeys(("cr-0a", "cr-0b", "cr-0c"), p4d)
        | {"cr-0d": p5en, "cr-0e": p5en._replace(**later), "cr-0f": p4d._replace(**later)},
    )


def on_an_efa_cluster():
    cluster = EfaCluster("lab", {"version": "1.35", "nodeGroups": [CPU | {"name": "mpi", "zone": ZONE}]})
    subnet_id = cluster.network.node_subnet_ids[ZONE]
    pulumi.export("train", EfaNodeGroup("train", GPU, cluster=cluster, subnet_id=subnet_id).outputs)


def on_an_eks_cluster():
    cluster = eks.Cluster(
        "lab",
        version="1.35",
        vpc_id=Account.vpc_id,
        private_subnet_ids=SUBNETS,
        authentication_mode=eks.AuthenticationMode.API,
        skip_default_node_group=True,
    )
    first = EfaNodeGroup("first", GPU, cluster=cluster, subnet_id=SUBNETS[1])
    shared = {key: getattr(first, key) for key in ("node_role", "efa_security_group", "placement_group")}
    EfaNodeGroup("second", GPU | {"os": "al2023"}, cluster=cluster, subnet_id=SUBNETS[1], **shared)
    provider = k8s.Provider("lab", kubeconfig=cluster.kubeconfig_json)
    WorkloadNamespace("jobs", Namespace(name="jobs"), pulumi.ResourceOptions(providers=[provider]))


def on_an_aws_cluster():
    role = aws.iam.Role("lab", assume_role_policy="{}")
    cluster = aws.eks.Cluster(
        "lab",
        role_arn=role.arn,
        version="1.35",
        vpc_config={"subnet_ids": SUBNETS},
        access_config={"authentication_mode": "API"},
    )
    EfaNodeGroup(
        "mpi",
        CPU | {"os": "al2023", "image": {"id": "ami-0a"}},
        cluster=cluster,
        subnet_id=SUBNETS[1],
        efa_security_group=EfaSecurityGroup("efa", vpc_id=cluster.vpc_config.vpc_id),
    )


def on_a_cluster_name():
    EfaNodeGroup(
        "train",
        GPU | {"capacity": {"block": "cr-0b"}},
        cluster="lab",
        subnet_id=SUBNETS[1],
        node_role="arn:aws:iam::111122223333:role/nodes",
        registries={"eks": "mirror.example"},
    )


def on_outputs():
    EfaNodeGroup(
        "mpi",
        CPU | {"size": {"min": 0, "max": 4}},
        cluster=pulumi.Output.from_input("lab"),
        subnet_id=pulumi.Output.from_input(SUBNETS[1]),
        placement_group=pulumi.Output.from_input("pg"),
        security_group_ids=[pulumi.Output.from_input("sg-0a")],
    )


STANDALONE = {
    program.__name__.replace("_", "-"): program
    for program in (on_an_efa_cluster, on_an_eks_cluster, on_an_aws_cluster, on_a_cluster_name, on_outputs)
}
NAMES = [*STACKS, *STANDALONE]
DEPLOYED = ("deployed", "teams")  # Their state is recorded too.


def deploy(name):
    if name in STANDALONE:
        return run(STANDALONE[name], region="us-east-2", account=account())
    config = yaml.safe_load(STACKS[name].read_text())["config"]
    options = {"project": "eks-efa", "account": account()}
    if name == "windows-gpu":  # Its GPU group has no zone, which is allowed only once it is deployed.
        allowed = config | {"eks-efa:cluster": config["eks-efa:cluster"] | {"suppress": ["zone-rebalancing"]}}
        options["deployed"] = run(HERE / "__main__.py", config=allowed, **options)
    return run(HERE / "__main__.py", config=config, **options)


def short(urn):
    return urn.split("::", 2)[2]


def described(deployment, resource):
    """Returns the inputs, and the options that decide what an update does."""
    inputs = dict(resource.inputs)
    if "userData" in inputs:
        inputs["userData"] = deployment.user_data(resource.name)
    options = {
        "provider": resource.provider,
        "protect": resource.protect,
        "deleteBeforeReplace": resource.delete_before_replace,
        "ignoreChanges": list(resource.ignore_changes),
        "replaceOnChanges": list(resource.replace_on_changes),
    }
    return inputs | {f"option:{key}": value for key, value in options.items() if value}


def recorded(pattern):
    """Every release's files that match, by an id such as `v0.1-mixed`."""
    return {
        f"{release}-{path.stem}": path
        for release in RELEASES
        for path in sorted((HERE / release).glob(pattern))
    }
