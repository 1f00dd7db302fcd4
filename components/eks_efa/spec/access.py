"""The keys that give pods an IAM role."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from eks_efa.spec.aws import PolicyArn, S3Location, S3Uri
from eks_efa.spec.base import Invalid, List, Model, Token, matching


def _can_be_granted(uri: str) -> str:
    location = S3Location.of(uri)
    if location.is_directory_bucket and location.prefix:
        reason = "IAM grants a directory bucket as a whole, not by prefix."
        raise Invalid(reason, f"write s3://{location.bucket}, or use a general-purpose bucket.")
    if any(ord(character) > 0xFF for character in uri):
        raise Invalid("An IAM policy holds only Latin-1 characters.", "grant a prefix above this one.")
    return uri


GrantedS3Uri = Annotated[S3Uri, AfterValidator(_can_be_granted)]
"""An `S3Uri` that an IAM policy can grant, with nothing beyond it."""

_Prefixes = List[GrantedS3Uri]


class S3Access(Model):
    """Buckets and prefixes. `s3://ckpt/team` covers what is under `team/`, and not `team-b/`."""

    read: _Prefixes = []
    """`s3://` prefixes to list and read."""
    write: _Prefixes = []
    """`s3://` prefixes to list, read, write and delete."""


class ServiceAccount(Model):
    """What a service account's pods may do in AWS."""

    s3: S3Access = Field(default_factory=S3Access)
    """Access to S3. `s3://ckpt/team` covers what is under `team/`, and not `team-b/`."""
    policies: List[PolicyArn] = []
    """ARNs of IAM policies for its role."""


_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_AccountName = Annotated[
    Token,
    matching(
        rf"(?=.{{1,253}}$){_LABEL}(\.{_LABEL})*",
        "a name that Kubernetes accepts",
        "use up to 253 lower-case letters, digits, and inner hyphens and dots.",
    ),
]
# `trainer:` with nothing after it, which Pulumi reads as empty text, has a role with no permissions yet.
ServiceAccounts = dict[
    _AccountName,
    Annotated[ServiceAccount, BeforeValidator(lambda value: {} if value in (None, "") else value)],
]
