"""Tells the files that usually hold a person's credentials, which `--code` must not hand to a team."""

from __future__ import annotations

from pathlib import PurePosixPath

# Each is matched against the end of a path.
_CREDENTIALS = (
    *(".env", ".env.*", "*.env", ".envrc"),
    *("kubeconfig", "kubeconfig.json", "kubeconfig.yaml", "kubeconfig.yml", "*.kubeconfig", ".kube/config"),
    *(".aws/credentials", ".aws/*/cache/*", "*_accessKeys.csv"),
    *("id_ecdsa", "id_ed25519", "id_rsa", "*.pem"),
    *(".netrc", ".git-credentials", ".pypirc", ".docker/config.json", "huggingface/token"),
)
_SAMPLES = (".example", ".sample", ".template")


def may_hold_credentials(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix not in _SAMPLES and any(map(path.match, _CREDENTIALS))
