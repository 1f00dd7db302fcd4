"""Short ways to write a spec, plan it and deploy it under mocks."""

import email
from pathlib import Path

import yaml

from eks_efa import EfaCluster
from eks_efa.plan.cluster.planner import plan_cluster
from eks_efa.plan.facts import Facts
from eks_efa.spec import ClusterSpec
from eks_efa.spec.parse import validate
from eks_efa.testing import run

ROOT = Path(__file__).parents[1]
STACKS = {path.stem.removeprefix("Pulumi."): path for path in sorted(ROOT.glob("stacks/Pulumi.*.yaml"))}

# This zone offers hpc7g, p5 and trn2.
REGION, ZONE = "ap-northeast-1", "apne1-az4"
HPC7G, P5, TRN2 = "hpc7g.16xlarge", "p5.48xlarge", "trn2.48xlarge"
AMI, RESERVATION = "ami-0123456789abcdef0", "cr-0123456789abcdef0"


def group(instance_type=HPC7G, **keys):
    return {"name": "g", "instanceType": instance_type, "zone": ZONE, "size": 2} | keys


def cluster(*groups, **keys):
    """On 1.32 if a group runs AL2."""
    version = "1.32" if any(isinstance(spec, dict) and spec.get("os") == "al2" for spec in groups) else "1.35"
    return {"version": version, "nodeGroups": list(groups)} | keys


def findings_of(spec, region=REGION, level="error", **facts):
    cluster_spec, findings = validate(ClusterSpec, spec)
    if cluster_spec:
        findings = plan_cluster(cluster_spec, Facts(region=region, **facts)).findings
    return [finding for finding in findings if finding.level == level]


def plan_of(spec, region=REGION, **facts):
    plan = plan_cluster(ClusterSpec.model_validate(spec), Facts(region=region, **facts))
    assert [str(finding) for finding in plan.findings if finding.level == "error"] == []
    return plan


def group_plan(instance_type=HPC7G, **keys):
    """In any zone: the facts say that it is offered there."""
    return plan_of(cluster(group(instance_type, **keys)), offerings={instance_type: (ZONE,)}).groups[0]


def deploy(spec, region=REGION, **options):
    return run(lambda: EfaCluster("efa", spec), region=region, **options)


def config_of(stack):
    return yaml.safe_load(STACKS[stack].read_text())["config"]


def mime_parts(user_data):
    message = email.message_from_string(user_data)
    assert message.is_multipart()
    assert not message.defects
    return [(part.get_content_type(), part.get_payload()) for part in message.get_payload()]


def pod_of(plan, plugin):
    (workload,) = (candidate.workload for candidate in plan.plugins if candidate.key == plugin)
    return workload["spec"]["template"]["spec"]


def env_of(container):
    return {variable["name"]: variable.get("value") for variable in container["env"]}
