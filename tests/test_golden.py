"""Every shipped stack's URNs, launch templates and node groups, as users' state holds them.

A changed URN replaces users' resources, and a changed launch template restarts their nodes. If that is meant,
rewrite the files with UPDATE_GOLDEN=1.
"""

import os

import pytest
import yaml

from eks_efa.testing import run
from sandbox.aws.account import account_for
from tests.helpers import ROOT, STACKS, config_of

GOLDEN = ROOT / "tests/golden"


def files_of(stack):
    made = run(
        ROOT / "__main__.py", project="eks-efa", config=config_of(stack), account=account_for(STACKS[stack])
    )
    urns = sorted(
        resource.urn.split("::", 2)[2]
        for resource in made.resources
        if "eks:index:Cluster$" not in resource.urn
    )
    files = {"urns.txt": "\n".join(urns) + "\n"}
    for template in made.all("LaunchTemplate"):
        name = template.name.removeprefix("efa_")
        inputs = {key: value for key, value in template.inputs.items() if key != "userData"}
        record = {"launchTemplate": inputs, "nodeGroup": made.one("NodeGroup", template.name).inputs}
        files[f"{name}.yaml"] = yaml.safe_dump(record, default_flow_style=None)
        files[f"{name}.user-data"] = made.user_data(template.name)
    for component in made.all("aws:imagebuilder/component:Component"):
        files[f"{component.name.removeprefix('efa_')}.component.yaml"] = component.inputs["data"]
    return files


@pytest.mark.parametrize("stack", STACKS)
def test_an_upgrade_replaces_nothing_and_restarts_no_node(stack):
    files, folder = files_of(stack), GOLDEN / stack
    if os.environ.get("UPDATE_GOLDEN"):
        folder.mkdir(exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text)
    assert files == {path.name: path.read_text() for path in folder.iterdir()}
