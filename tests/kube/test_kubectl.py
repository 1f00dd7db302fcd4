"""What real kubectl fails with, and the errors that this gives."""

import json

import pytest

from eks_efa.findings import Refusal
from eks_efa.kube import errors
from eks_efa.kube.kubectl import Kubectl
from sandbox.processes import free_ports
from sandbox.tools import SANDBOX_PACKAGES, Tools


def kubeconfig(server, command="aws", *arguments):
    sign_in = {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": command, "args": arguments}
    return {
        "clusters": [{"name": "c", "cluster": {"server": server}}],
        "users": [{"name": "u", "user": {"exec": sign_in}}],
        "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
        "current-context": "x",
    }


@pytest.mark.parametrize(
    ("sign_in", "flags", "words"),
    [
        (None, {}, ["There is no kubeconfig", "pulumi stack output kubeconfig"]),
        (None, {"kubeconfig": "gone.json"}, ["gone.json does not exist", "pulumi stack output kubeconfig"]),
        ("text", {"kubeconfig": "config"}, ["cannot be read"]),
        (["aws"], {"kubeconfig": "config", "context": "y"}, ["no such context"]),
        (["aws"], {"kubeconfig": "config"}, ["signs in with `aws`, which is not on your PATH", "AWS CLI"]),
        (
            ["/bin/sh", "-c", "echo Token has expired >&2; exit 255"],
            {"kubeconfig": "config"},
            ["has expired", "sso"],
        ),
    ],
)
def test_kubectls_errors(tmp_path, monkeypatch, sign_in, flags, words):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Tools.install(*SANDBOX_PACKAGES).prefix / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("KUBECONFIG", raising=False)
    if sign_in:
        config = kubeconfig(f"https://127.0.0.1:{free_ports(1)[0]}", *sign_in)
        (tmp_path / "config").write_text("[secret]" if sign_in == "text" else json.dumps(config))
    kubectl = Kubectl(**flags)

    with pytest.raises(Refusal) as refused:
        kubectl.current_config() and kubectl.server_version()

    assert refused.type is (errors.NotSignedIn if "sso" in words else errors.NotSetUp)
    assert [word for word in words if word not in str(refused.value)] == [], str(refused.value)


def test_no_kubectl(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Refusal, match="install kubectl"):
        Kubectl().current_config()


@pytest.mark.parametrize(
    ("stderr", "error"),
    [
        ('Error from server (NotFound): jobs.batch "a" not found', errors.NotFound),
        ('error: the server doesn\'t have a resource type "workloads"', errors.NotFound),
        (
            'Error from server (Forbidden): nodes is forbidden: User "u" cannot list resource',
            errors.Forbidden,
        ),
        ("error: You must be logged in to the server (Unauthorized)", errors.NotSignedIn),
        ("The connection to the server 127.0.0.1:1 was refused", errors.Unreachable),
        ("error: something new", errors.KubectlError),
    ],
)
def test_the_servers_answers(stderr, error):
    found = errors.error_from(stderr, "It failed:")
    assert (type(found), stderr in str(found), "admin" in str(found)) == (error, True, False)
