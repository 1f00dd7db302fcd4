"""Short ways to describe a cluster and build a job for it."""

import base64

from eks_efa import build_job
from eks_efa.plan.describe import describe_plan
from tests.helpers import ZONE, cluster, plan_of

# What the kubelet, a shell, mpirun, torchrun or a YAML parser would each take for its own.
AWKWARD = [
    *("$(NNODES)", "$$(NNODES)", "$$", "$", "$HOME", "${local_rank}", "`id`", "*", "it's", '"', "\\", ""),
    *(
        "two\nlines\n",
        " ",
        "\t\x1b[2J",
        "é😀\u2028",
        ":",
        "--mca",
        "-x",
        "--",
        "--n",
        "-m",
        "y",
        "1e3",
        "0o7",
        "~",
    ),
]


def outputs_of(*groups, **keys):
    offerings = {group_spec["instanceType"]: (ZONE,) for group_spec in groups}
    return describe_plan(plan_of(cluster(*groups, **keys), offerings=offerings))


def job_of(outputs, **options):
    return build_job(
        outputs, "g", **{"image": "image", "command": ["true"], "name": "j", "launcher": "none"} | options
    )


def pod_spec(objects):
    return job_spec(objects)["template"]["spec"]


def job_spec(objects):
    """Of the Job, or of the JobSet's one Job."""
    spec = objects[-1]["spec"]
    return spec["replicatedJobs"][0]["template"]["spec"] if "replicatedJobs" in spec else spec


def variables(objects):
    """The container's variables, with those of the job's Secrets filled in."""
    secrets = {item["metadata"]["name"]: item["data"] for item in objects if item["kind"] == "Secret"}

    def value(variable):
        if source := variable.get("valueFrom", {}).get("secretKeyRef"):
            return base64.b64decode(secrets[source["name"]][source["key"]]).decode()
        return variable.get("value")

    return {variable["name"]: value(variable) for variable in pod_spec(objects)["containers"][0]["env"]}
