"""The keys of an EKS add-on."""

import json
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from eks_efa.spec.access import ServiceAccounts
from eks_efa.spec.base import DNS_LABEL, Either, Invalid, Model, Settings, Token, matching


def _from_json(value: object) -> object:
    """Reads the JSON text that EKS's own API takes."""
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        raise Invalid("This text is not JSON.", "write the values as a mapping, not as text.") from None


def _json_only(values: dict[str, Any]) -> dict[str, Any]:
    try:
        plain: dict[str, Any] = json.loads(json.dumps(values, allow_nan=False))
    except (TypeError, ValueError):
        reason = "EKS takes these values as JSON, which cannot hold one of them."
        raise Invalid(reason, "use only text, finite numbers, booleans, lists and mappings.") from None
    return plain


_Version = Annotated[
    Token,
    matching(
        r"default|latest|v[0-9]+\.[0-9]+\.[0-9]+-[-.0-9A-Za-z]+",
        "an add-on's version",
        "write default, latest, or the whole version, like v1.12.1-eksbuild.2. "
        "`aws eks describe-addon-versions --addon-name NAME` lists them.",
    ),
]
_NamespaceName = Annotated[Token, matching(DNS_LABEL, "a namespace", "write it like kube-system.")]


class AddonSpec(Model):
    """The settings of one EKS add-on."""

    version: _Version | None = None
    """Such as `v1.12.1-eksbuild.2`. `default` and `latest` follow EKS's default and newest for the cluster's
    version, on every run. Default: it stays as installed, but `vpc-cni` and `kube-proxy` follow `latest`."""
    configuration_values: Annotated[
        Settings,
        BeforeValidator(_from_json, json_schema_input_type=dict[str, Any] | str),
        AfterValidator(_json_only),
    ] = {}
    """As `aws eks describe-addon-configuration` describes them. They are merged with those of eks-efa."""
    service_accounts: ServiceAccounts = {}
    """A role for each of the add-on's service accounts, by its name."""
    namespace: _NamespaceName | None = None
    """The namespace that the add-on's pods run in, for its roles' trust. Default: known for AWS's own."""


_AddonName = Annotated[
    Token,
    matching(
        r"[0-9A-Za-z][-0-9A-Za-z_.]{0,99}",
        "the name of an EKS add-on",
        "write it as `aws eks describe-addon-versions` does, like metrics-server.",
    ),
]
# `metrics-server:` with nothing after it, which Pulumi reads as empty text, means `true`.
Addons = dict[
    _AddonName,
    Annotated[Either[bool, AddonSpec], BeforeValidator(lambda value: True if value in (None, "") else value)],
]
