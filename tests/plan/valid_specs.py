"""Strategies for specs that should plan. Each key is drawn from what the hardware and system allow."""

from hypothesis import strategies as st

from eks_efa.catalog import snapshot
from tests.helpers import AMI, REGION

ROLE = "arn:aws:iam::111122223333:role/ops"
KEY = f"arn:aws:kms:{REGION}:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
RELEASES = {"bottlerocket": "1.64.0-0123abcd", "al2023": "{}.0-20261001", "al2": "{}.0-20251101"}
TEXT = st.text(st.characters(exclude_categories=["C"]), max_size=12)

_OFFERED = [hardware for hardware in snapshot.efa_types() if snapshot.zones_offering(hardware.name, REGION)]
_KINDS = {
    kind: [hardware for hardware in _OFFERED if (hardware.accelerator and hardware.accelerator.kind) == kind]
    for kind in (None, "nvidia", "neuron")
}


def some(required=None, **optional):
    """A mapping with any of the optional keys. A list gives the values to choose from."""

    def strategies(table):
        return {
            key: st.sampled_from(strategy) if isinstance(strategy, list) else strategy
            for key, strategy in table.items()
        }

    return st.fixed_dictionaries(strategies(required or {}), optional=strategies(optional))


@st.composite
def groups(draw, name, version):
    systems = ["bottlerocket", "al2023", "windows", *(["al2"] if version == "1.32" else [])]
    os = draw(st.sampled_from(systems))
    common = {
        "size": [0, 2, {"min": 0, "max": 4}],
        "os": [os],
        "name": [name],
    }
    anywhere = {
        "labels": [{"team": "ml"}],
        "taints": [[], ["a:NoExecute"], ["a=b:NoSchedule"]],
        "diskGib": [200, 500],
        "update": [{"strategy": "minimal"}, {"maxUnavailable": "25%"}],
    }
    if os == "windows":
        common["instanceType"] = ["g4dn.2xlarge", "m6i.xlarge"]
        return draw(some(common, image=[{"id": AMI}], **anywhere))

    hardware = draw(st.one_of([st.sampled_from(types) for types in _KINDS.values()]))
    common |= {"instanceType": [hardware.name], "zone": list(snapshot.zones_offering(hardware.name, REGION))}
    keys = {
        "efa": [True, False],
        "image": [{"id": AMI}, {"release": RELEASES[os].format(version)}],
        "kubelet": [{"maxPods": 20}, {"kubeReserved": {"cpu": "1", "memory": "1Gi"}}],
        "hugepagesMib": [0, 1024],
    }
    if os == "bottlerocket":
        keys["bottlerocket"] = some({"motd": TEXT})
    else:
        keys["script"] = TEXT.map(lambda text: f"echo {text}")
    if hardware.devices("nvidia"):
        keys["gpu"] = [{"timeSlicing": 2}, {"isolation": False}, {"deviceIdStrategy": "uuid"}]
    if hardware.devices("neuron"):
        keys["plugins"] = [{"neuronScheduler": True}]
    placed = [{}, {"placementGroup": False}, {"capacity": {"reservation": f"cr-0{name}"}}]
    placed += [{"placementGroup": {"shared": name}}] if hardware.cluster_placement else []
    placed += [{"capacity": "spot"}] if "spot" in hardware.purchase_options else []
    if "capacity-block" in hardware.purchase_options:
        placed += [{"capacity": {"block": f"cr-1{name}"}, "size": 2}]
    return draw(some(common, **anywhere, **keys)) | draw(st.sampled_from(placed))


@st.composite
def clusters(draw):
    version = draw(st.sampled_from(["1.32", "1.35"]))
    node_groups = [draw(groups(name, version)) for name in draw(st.sampled_from(["a", "ab"]))]
    spec = some(
        admins=[[ROLE]],
        defaultStorageClass=[True],
        encryption=[{"secretsKey": KEY, "diskKey": KEY}],
        logging=[True],
        metrics=[{"exporters": True}],
        namespaces=[["team-a"], [{"name": "team-a", "podSecurity": "restricted", "editors": [f"{ROLE}2"]}]],
        tags=[{"team": "ml"}],
    )
    return draw(spec) | {"version": version, "nodeGroups": node_groups}
