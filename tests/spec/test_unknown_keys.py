import pytest

from eks_efa import ClusterSpec
from eks_efa.spec.fields import all_keys
from eks_efa.spec.other_tools import EQUIVALENTS
from tests.helpers import cluster, findings_of, group


def fix_for(spec):
    (finding,) = (finding for finding in findings_of(spec) if finding.id == "unknown-key")
    return finding.fix


def test_every_pointer_leads_to_a_key():
    assert set(EQUIVALENTS.values()) - set(all_keys(ClusterSpec)) == set()


@pytest.mark.parametrize(
    ("key", "fix"),
    [
        ("capacityReservation", "use capacity.reservation."),
        ("spot", "did you mean capacity?"),
        ("minSize", "use size.min."),
        ("timeSlicing", "move it under gpu."),
        ("autoscaler", "use autoscaler, on the cluster."),
        ("lables", "did you mean labels?"),
    ],
)
def test_on_a_group(key, fix):
    assert fix_for(cluster(group(**{key: 1}))) == fix


@pytest.mark.parametrize(
    ("key", "fix"),
    [
        ("managed_node_groups", "did you mean nodeGroups?"),
        ("subnet_ids", "move it under network."),
        ("vpcId", "move it under network."),
        ("instanceType", "move it under nodeGroups[]."),
        ("desiredCapacity", "use nodeGroups[].size."),
        ("region", "set aws:region under config, beside eks-efa:cluster."),
    ],
)
def test_on_the_cluster(key, fix):
    assert fix_for(cluster(**{key: 1})) == fix


@pytest.mark.parametrize(
    ("keys", "fix"),
    [
        ({"logging": {"tpyes": ["api"]}}, "did you mean types?"),
        ({"network": {"allowedCidrs": []}}, "use endpoint.allowedCidrs, on the cluster."),
        ({"system": {"desiredCapacity": 3}}, "did you mean size?"),
        ({"storage": {"a": {"lustre": {"kmsKeyId": "k"}}}}, "did you mean kmsKey?"),
        ({"namespaces": [{"name": "a", "serviceAccounts": {"b": {"policy": []}}}]}, "did you mean policies?"),
    ],
)
def test_in_a_nested_key(keys, fix):
    assert fix_for(cluster(**keys)) == fix
