"""A cluster with a Lustre file system, and the edits that would delete it."""

from eks_efa.plan.changes import changes, changes_and_verdict
from eks_efa.spec.base import Edit
from tests.edit_cases import patched
from tests.helpers import REGION, ZONE, cluster, group, plan_of

LUSTRE = "aws:fsx/lustreFileSystem:LustreFileSystem"
LINK = "aws:fsx/dataRepositoryAssociation:DataRepositoryAssociation"
KEY = "arn:aws:kms:ap-northeast-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"
DATA = {"lustre": {"zone": ZONE, "sizeGib": 4800, "s3": "s3://datasets/pile"}}
SPEC = cluster(
    group(),
    name="one",
    namespaces=[{"name": "a", "podSecurity": "restricted"}],
    storage={"data": DATA, "logs": {"s3": "s3://logs"}},
    defaultStorageClass=True,
)
SIZE, PROTECTION = "storage.data.lustre.sizeGib", "storage.data.lustre.deletionProtection"
DELETING = {
    "removed key": {"storage.data": None},
    "rename": {"storage.data": None, "storage.files": DATA},
    "smaller size": {SIZE: 2400},
    "new zone": {"storage.data.lustre.zone": "apne1-az1"},
    "new key": {"storage.data.lustre.kmsKey": KEY},
    "new VPC": {"network.cidr": "10.1.0.0/16"},
    "an id in its place": {"storage.data": {"lustre": {"id": "fs-0123456789abcdef0"}}},
}


def edited(stack, edit):
    """Edits SPEC, and accepts what that loses, so that only protection stops it."""
    spec = patched(SPEC, edit)
    _, verdict = changes_and_verdict(plan_of(SPEC), plan_of(spec))
    accept = [loss.id for loss in verdict.losses]
    stack.configure({"aws:region": REGION, "eks-efa:cluster": {"accept": accept} | spec})
    return stack


def file_systems(world):
    return {
        file_system.outputs["id"]: file_system.inputs["storageCapacity"]
        for file_system in world.cloud.all(LUSTRE)
    }


def against(edit, before=SPEC):
    """What `--against` says of the data."""
    found = changes(plan_of(before), plan_of(patched(before, edit)))
    return " ".join(
        note for finding in found if finding.effect == Edit.DELETES_DATA for note in finding.notes
    )
