"""The ways in which kubectl fails. Each is a `Refusal`, so one that no caller handles reaches the user."""

from __future__ import annotations

import re
from typing import NamedTuple

from eks_efa.findings import Finding, Refusal

GET_KUBECONFIG = (
    "get one with `aws eks update-kubeconfig --name CLUSTER`. The stack's owner can also run "
    "`pulumi stack output kubeconfig > kubeconfig.json`, and pass --kubeconfig."
)


class KubectlError(Refusal):
    def __init__(self, reason: str, fix: str) -> None:
        super().__init__([Finding("error", (), None, reason, fix, id="kubectl-failed")])


class NotSetUp(KubectlError):
    """kubectl, the kubeconfig or its sign-in command is missing or broken."""


class NotSignedIn(KubectlError):
    """The user's credentials are missing, expired or unknown to the cluster."""


class Forbidden(KubectlError):
    """The user is signed in, and lacks a permission."""


class NotFound(KubectlError):
    """The cluster has no such object, or no such kind of object."""


class Unreachable(KubectlError):
    """The API server did not answer."""


class _Known(NamedTuple):
    pattern: str  # In kubectl's error. Its group, if any, fills the `{}` of the cause.
    error: type[KubectlError]
    cause: str
    fix: str


# The first match counts.
_KNOWN = (
    _Known(
        r"(?:executable|fork/exec) (\S+?)(?: not found|: no such file)",
        NotSetUp,
        "The kubeconfig signs in with `{}`, which is not on your PATH.",
        "install it. EKS's kubeconfigs need version 2 of the AWS CLI.",
    ),
    _Known(
        r"getting credentials: exec",
        NotSignedIn,
        "The kubeconfig's sign-in command failed.",
        "renew your AWS credentials, such as with `aws sso login`, and check AWS_PROFILE.",
    ),
    _Known(r"error loading config file", NotSetUp, "The kubeconfig cannot be read.", GET_KUBECONFIG),
    _Known(
        r"current-context must exist",
        NotSetUp,
        "There is no kubeconfig, or it has no current context.",
        GET_KUBECONFIG,
    ),
    _Known(
        r"cannot locate context|context was not found|context .* does not exist",
        NotSetUp,
        "The kubeconfig has no such context.",
        "choose one from `kubectl config get-contexts`.",
    ),
    _Known(
        r"Unauthorized|must be logged in|provide credentials",
        NotSignedIn,
        "The cluster does not accept your identity.",
        "check AWS_PROFILE, or ask the stack's owner to give your role access.",
    ),
    _Known(
        r"Forbidden",
        Forbidden,
        "The cluster does not allow this.",
        "use a role that may do what the message names, or ask the stack's owner for that right.",
    ),
    _Known(
        r"\(NotFound\)|doesn't have a resource type",
        NotFound,
        "The cluster has no such object.",
        "check the name, the namespace and the kubeconfig's context.",
    ),
    _Known(
        r"Unable to connect|connection .*refused|no such host|i/o timeout",
        Unreachable,
        "The cluster's endpoint cannot be reached.",
        "check that the cluster exists, and that `endpoint` allows this machine.",
    ),
    _Known(r"", KubectlError, "", "check the kubeconfig and your access."),
)


def error_from(stderr: str, heading: str) -> KubectlError:
    """The error that kubectl's words stand for. It quotes them, without their repeated log lines."""
    known = next(known for known in _KNOWN if re.search(known.pattern, stderr))
    cause = known.cause.format(*re.findall(known.pattern, stderr)[:1])
    lines = (line.strip() for line in stderr.splitlines() if not re.match(r"[EIW]\d{4} ", line))
    quoted = [f"  > {line}" for line in dict.fromkeys(lines) if line][:4]
    return known.error("\n".join([f"{heading} {cause}", *quoted]), known.fix)
