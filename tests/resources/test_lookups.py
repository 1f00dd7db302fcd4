"""With every feature on, look-ups go out together and do not grow with the groups."""

import re
import subprocess
import sys
import threading
from collections import Counter

from sandbox.aws.account import account_for
from tests.helpers import P5, ROOT, STACKS, config_of, deploy, group

# One from each module of look-ups. The mocks' engine has no more threads than this on one core.
INDEPENDENT = (
    "getAvailabilityZones",
    "getInstanceTypeOfferings",
    "getServiceQuota",
    "getLogGroup",
    "getClusters",
)


def llm(groups=0):
    spec = config_of("llm")["eks-efa:cluster"] | {"autoscaler": True, "defaultStorageClass": True}
    more = [group(P5, name=f"g{n}", zone="use2-az2", size={"min": 0, "max": 1}) for n in range(groups)]
    return spec | {"nodeGroups": spec["nodeGroups"] + more}


def test_independent_look_ups_are_in_flight_at_once():
    account, all_arrived = account_for(STACKS["llm"]), threading.Barrier(len(INDEPENDENT), timeout=60)

    def wait_for_the_others(_):
        all_arrived.wait()

    account.answers |= dict.fromkeys(INDEPENDENT, wait_for_the_others)

    made = deploy(llm(), "us-east-2", account=account, preview=True)

    assert set(INDEPENDENT) <= {lookup.token.rpartition(":")[2] for lookup in made.lookups}
    assert not all_arrived.broken


def test_more_groups_make_no_more_look_ups():
    def lookups(groups):
        made = deploy(llm(groups), "us-east-2", account=account_for(STACKS["llm"]), preview=True)
        return Counter(lookup.token for lookup in made.lookups)

    assert lookups(4) == lookups(1)


def test_a_plain_cluster_imports_no_sdk_of_a_feature():
    """Each takes a tenth of a second or more."""
    program = (
        "import sys; from tests.helpers import cluster, deploy, group; deploy(cluster(group()));"
        "print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)

    loaded = set(re.findall(r"pulumi_aws\.(\w+)\.", modules))
    assert "ec2" in loaded
    assert loaded.isdisjoint({"cloudwatch", "fsx", "kms", "s3"})
