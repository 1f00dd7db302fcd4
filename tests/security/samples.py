"""ARNs and short specs for the tests of the security keys."""

import json

from tests.helpers import REGION, cluster, findings_of

IAM = "arn:aws:iam::111122223333:"
KEYS = f"arn:aws:kms:{REGION}:111122223333:key/"
SECRETS_KEY, DISK_KEY = KEYS + "1234abcd-12ab-34cd-56ef-1234567890ab", KEYS + "mrk-0987dcba09fe87dc65baab09"
BOUNDARY, POLICY = IAM + "policy/boundary", IAM + "policy/mine"
ALICE, BOB, DEPLOYER = IAM + "role/alice", IAM + "user/bob", IAM + "role/deployer"


def with_account(account, name="trainer", **keys):
    """A cluster with one service account, in the namespace `a`."""
    return cluster(namespaces=[{"name": "a", "serviceAccounts": {name: account}}], **keys)


def found(spec, level="error", **facts):
    """The key and the rule of each finding."""
    return [(finding.key, finding.id) for finding in findings_of(spec, level=level, **facts)]


def configuration(made, addon):
    return json.loads(addon_of(made, addon).inputs.get("configurationValues", "null"))


def addon_of(made, name):
    (addon,) = (addon for addon in made.all("Addon") if addon.inputs["addonName"] == name)
    return addon


def policies_of(made, role):
    attached = (attachment.inputs for attachment in made.all("RolePolicyAttachment"))
    return sorted(
        attachment["policyArn"] for attachment in attached if attachment["role"] == role.outputs["name"]
    )
