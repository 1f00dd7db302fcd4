"""The key for the nodes' machine image."""

from typing import Annotated

from eks_efa.spec.base import OneOf, Token, Word, resource_id


class Image(OneOf):
    """The machine image."""

    release: Token | None = None
    """A release of EKS's image: `1.64.0-0123abcd` (Bottlerocket), `1.35.0-20260714` (Amazon Linux)."""
    id: Annotated[Word, resource_id("ami", "an AMI")] | None = None
    """An AMI of your own, built from the system that `os` names. Adding or removing it replaces the group."""
