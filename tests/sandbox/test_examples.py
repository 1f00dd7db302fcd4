"""The examples, and the package as other projects install it."""

import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import PathDistribution, distribution

from packaging.requirements import Requirement

from eks_efa.testing import Subnet
from tests.helpers import HPC7G, ROOT

EXAMPLES = ROOT / "examples"
SUBNETS = {
    f"subnet-0123456789abcdef{n}": Subnet("vpc-0e000000000000000", f"use2-az{n + 1}", f"10.{n}.0.0/19", 8000)
    for n in (0, 1)
}


WITH_AN_EXPLICIT_PROVIDER = """
import pulumi, pulumi_aws
east = pulumi.ResourceOptions(providers=[pulumi_aws.Provider("east", region="us-east-2")])
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def first_requirement(project):
    return (project / "requirements.txt").read_text().splitlines()[0]


def link_packages(requirements, site_packages, extras=()):
    """Links the required packages, and no others, from this environment. Installing them is slow."""
    for requirement in map(Requirement, requirements):
        marker = requirement.marker
        if marker and not any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            continue
        installed = distribution(requirement.name)
        names = {
            line.partition(",")[0].partition("/")[0] for line in installed.read_text("RECORD").splitlines()
        }
        missing = [name for name in names - {"__pycache__"} if not (site_packages / name).exists()]
        for name in missing:
            (site_packages / name).symlink_to(installed.locate_file(name))
        if missing:
            link_packages(installed.requires or (), site_packages, requirement.extras)


def test_a_project_with_its_own_cluster_and_no_default_providers(world, new_stack, tmp_path):
    world.cloud.account.subnets |= SUBNETS
    project = shutil.copytree(EXAMPLES / "unit-tested", tmp_path / "project")
    program = re.sub(
        r"(cluster=cluster|version=\S+),", r"\1, opts=east,", (project / "__main__.py").read_text()
    )
    (project / "__main__.py").write_text(WITH_AN_EXPLICIT_PROVIDER + program)
    stack = new_stack("dev", project=project)
    stack.pulumi("config", "set", "aws:region", "eu-west-1")
    stack.pulumi("config", "set", "pulumi:disable-default-providers", '["aws", "kubernetes"]')

    previewed = {step["urn"] for step in stack.preview()}
    stack.up()

    assert previewed == {each["urn"] for each in stack.state() if "::default" not in each["urn"]}
    assert {each.region for each in world.cloud.resources.values()} == {"us-east-2"}
    assert stack.preview() == []


def test_a_group_joins_an_existing_cluster(world, new_stack):
    world.cloud.account.subnets |= SUBNETS
    stack = new_stack("dev", project=EXAMPLES / "existing-cluster")
    stack.up()
    world.kubelets.settle()
    assert world.schedule("train", stack.outputs()["train"]["job"]).startswith("train-")
    assert stack.preview() == []


def test_the_package_works_from_a_wheel_and_from_git_in_a_clean_environment(world, new_stack, tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for words in (("init",), ("add", "."), (*identity, "commit", "--no-gpg-sign", "-m", "test")):
        run("git", *words, cwd=source)
    run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=source)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.partition("/")[0].partition("-")[0] for name in names} == {"eks_efa"}
    assert "eks_efa/py.typed" in names

    run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=tmp_path)
    (site_packages,) = venv.glob("lib/python*/site-packages")
    (metadata,) = (path for path in zipfile.Path(wheel).iterdir() if path.name.endswith(".dist-info"))
    link_packages([*PathDistribution(metadata).requires, "pip", "pytest"], site_packages)
    pip = (venv / "bin/python", "-m", "pip")
    install = (*pip, "install", "--force-reinstall", "--no-deps", "--no-compile")
    run(*install, wheel, cwd=tmp_path)
    run(*pip, "check", cwd=tmp_path)
    assert not (site_packages / "rattler").exists()

    init = (venv / "bin/eks-efa", "init", "--type", HPC7G, "--region", "us-east-1")
    run(*init, "lab", cwd=tmp_path)
    assert f"eks-efa @ {wheel.as_uri()}#sha256=" in (tmp_path / "lab/requirements.txt").read_text()
    run(*install, first_requirement(tmp_path / "lab"), cwd=tmp_path)
    assert "2 passed" in run(venv / "bin/python", "-m", "pytest", cwd=tmp_path / "lab")
    lab = new_stack("dev", project=tmp_path / "lab", venv=venv)
    lab.up()
    world.kubelets.settle()
    assert world.schedule("mpi", lab.outputs()["nodeGroups"]["mpi"]["job"], "research").startswith("mpi-")

    run(*install, f"git+{source.as_uri()}", cwd=tmp_path)
    run(*init, "from-git", cwd=tmp_path)
    commit = run("git", "rev-parse", "HEAD", cwd=source).strip()
    assert first_requirement(tmp_path / "from-git") == f"eks-efa @ git+{source.as_uri()}@{commit}"
    project = shutil.copytree(EXAMPLES / "unit-tested", tmp_path / "project")
    assert "2 passed" in run(venv / "bin/python", "-m", "pytest", cwd=project)
    assert "efa_installer.sh" in run(
        venv / "bin/eks-efa",
        "plan",
        "-s",
        ROOT / "stacks/Pulumi.al2-legacy.yaml",
        "--user-data",
        "mpi",
        cwd=tmp_path,
    )
