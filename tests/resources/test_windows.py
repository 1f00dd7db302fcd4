import json
import re
import subprocess

import pytest
import yaml

from tests.helpers import AMI, cluster, deploy, env_of, group

TEXT = "</powershell> $x grüß"
SCRIPT = f"'{TEXT}'.Length"


def windows(instance_type="g4dn.2xlarge", **keys):
    return deploy(cluster(group(instance_type, os="windows", **keys), name="lab"))


@pytest.fixture(scope="module")
def baked():
    return windows(gpu={"timeSlicing": 4}, script=SCRIPT)


def powershell(tools, folder, script):
    (folder / "script.ps1").write_text(script)
    env = {
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "ProgramFiles": str(folder),
        "POWERSHELL_TELEMETRY_OPTOUT": "1",
    }
    env |= {"POWERSHELL_UPDATECHECK": "Off"}
    done = subprocess.run(
        [tools["pwsh"], "-NoProfile", "-File", folder / "script.ps1"], env=env, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_the_cluster_is_made_ready_before_the_nodes(baked):
    entry, node_group = baked.one("AccessEntry"), baked.one("NodeGroup", "g")
    support = baked.one("RolePolicyAttachment", "AmazonEKSVPCResourceController")

    assert (entry.inputs["type"], entry.inputs["principalArn"]) == (
        "EC2_WINDOWS",
        node_group.inputs["nodeRoleArn"],
    )
    assert support.inputs == {
        "role": baked.one("Role", "efa-eksRole-role").outputs["name"],
        "policyArn": "arn:aws:iam::aws:policy/AmazonEKSVPCResourceController",
    }
    assert {entry.urn, support.urn} < node_group.depends_on
    assert (
        json.loads(baked.one("Addon", "efa-vpc-cni").inputs["configurationValues"])["enableWindowsIpam"]
        == "true"
    )
    assert baked.all("PlacementGroup") == []


def test_the_plugins_are_host_processes_with_multitenancy(baked):
    assert [daemon_set.name for daemon_set in baked.all("DaemonSet")] == ["efa_g_mcdm", "efa_g_wddm"]
    for model in ("wddm", "mcdm"):
        pod = baked.one("DaemonSet", model).inputs["spec"]["template"]["spec"]
        assert pod["securityContext"]["windowsOptions"] == {
            "hostProcess": True,
            "runAsUserName": "NT AUTHORITY\\SYSTEM",
        }
        assert env_of(pod["containers"][0]) == {f"{model.upper()}_DEVICE_PLUGIN_MULTITENANCY": "4"}


def test_the_baked_image_is_used_and_its_builder_reads_one_bucket(baked):
    (built,) = baked.one("Image").outputs["outputResources"][0]["amis"]
    statements = json.loads(baked.one("RolePolicy", "g_builder").inputs["policy"])["Statement"]

    assert baked.one("LaunchTemplate", "g").inputs["imageId"] == built["image"]
    assert baked.one("ImageRecipe").inputs["parentImage"].endswith("Full-EKS_Optimized-1.35/image_id")
    assert {statement["Resource"].removesuffix("/*") for statement in statements} == {
        "arn:aws:s3:::ec2-windows-nvidia-drivers"
    }
    assert not any("ssm" in lookup.token or "Ami" in lookup.token for lookup in baked.lookups)


def test_an_image_of_the_users_bakes_nothing():
    made = windows(image={"id": AMI})
    assert made.all("ImageRecipe") == []
    assert "Start-EKSBootstrap.ps1" in made.user_data("g")


def test_the_stock_image_gets_no_second_bootstrap():
    made = windows("m6i.xlarge", script="hostname")
    assert made.one("NodeGroup", "g").inputs["amiType"] == "WINDOWS_FULL_2022_x86_64"
    assert "Bootstrap" not in made.user_data("g")
    assert made.all("DaemonSet") == []


def test_the_user_data_runs_the_users_text_and_then_the_bootstrap(baked, tools, tmp_path):
    (body,) = re.findall("<powershell>(.*?)</powershell>", baked.user_data("g"), re.DOTALL)
    (tmp_path / "Amazon/EKS").mkdir(parents=True)
    (tmp_path / "Amazon/EKS/Start-EKSBootstrap.ps1").write_text("$args")

    length, *arguments = powershell(tools, tmp_path, body)

    assert int(length) == len(TEXT)
    assert dict(zip(arguments[::2], arguments[1::2], strict=True)) == {
        "-EKSClusterName": "lab",
        "-APIServerEndpoint": "https://lab.eks.invalid",
        "-Base64ClusterCA": baked.one("aws:eks/cluster:Cluster").outputs["certificateAuthority"]["data"],
        "-DNSClusterIP": "172.20.0.10",
        "-ServiceCIDR": "172.20.0.0/16",
        "-KubeletExtraArgs": "--node-labels=eks-efa/node-group=g",
    }


def test_the_bake_installs_the_newest_driver_for_server_2022(baked, tools, tmp_path):
    (install,) = yaml.safe_load(baked.one("Component").inputs["data"])["phases"][0]["steps"][0]["inputs"][
        "commands"
    ]
    stand_ins = """
    $keys = 'a_server2022.exe', 'b_server2022.exe', 'c_server2025.exe'
    function Get-S3Object { $keys | % { [pscustomobject]@{ Key = $_; LastModified = $_ } } }
    function Read-S3Object($Key, $File) { Set-Content $File $Key }
    function Start-Process($FilePath, $ArgumentList) {
        Write-Host (Get-Content $FilePath) $ArgumentList; @{ ExitCode = 0 }
    }
    """
    assert powershell(tools, tmp_path, stand_ins + install) == [
        "b_server2022.exe -s -clean -noreboot -noeula"
    ]
