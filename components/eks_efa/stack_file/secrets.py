"""Plans with a placeholder for each `secure:` value. Nothing here decrypts or prints a secret."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from eks_efa.findings import Finding, KeyPath, prefixes
from eks_efa.spec import ClusterSpec
from eks_efa.spec.fields import locate
from eks_efa.spec.parse import validate
from eks_efa.yaml_file.pulumi import is_secret

# A secret gets the first of these that its key accepts. The first is also a valid label, tag and base64.
_FORMS = (
    "secret{digest}",
    *(f"{prefix}-{{digest}}0000000" for prefix in ("vpc", "subnet", "sg", "cr", "ami", "fs")),
    "arn:aws:iam::000000000000:role/secret{digest}",
    "arn:aws:iam::000000000000:policy/secret{digest}",
    "arn:aws:kms:us-east-1:000000000000:key/secret{digest}",
    "arn:aws:resource-groups:us-east-1:000000000000:group/secret{digest}",
    "s3://secret{digest}",
    "https://secret{digest}",
    "secret{digest}/image",
    "198.18.{address}/32",
    '{{"secret": "{digest}"}}',
)
# Keys that would accept a placeholder, but whose real value shapes the plan.
_NEVER_SECRET = ("instanceType", "name", "os", "zone")


class Secrets(NamedTuple):
    """The secret values in a spec."""

    placeholders: Mapping[KeyPath, str] = {}
    unusable: tuple[KeyPath, ...] = ()  # Those that no placeholder can stand for.

    def by_key(self) -> dict[str, str]:
        """Two files have the same placeholder where they have the same encrypted text."""
        return {_error(path).key: text for path, text in self.placeholders.items()}

    def filter(self, findings: Iterable[Finding]) -> list[Finding]:
        """Drops the findings that are about a placeholder, and reports the secrets that cannot have one."""
        return [*map(_error, self.unusable), *filter(self._holds, findings)]

    def _holds(self, finding: Finding) -> bool:
        if finding.id in ("secret-in-user-data", "unknown-key"):  # Whatever the secret's value.
            return True
        is_at_secret = any(path in self.placeholders for path in prefixes(finding.path))
        return not is_at_secret and not any(text in str(finding) for text in self.placeholders.values())


def replace_secrets(data: object) -> tuple[object, Secrets]:
    """The cluster's data with a placeholder for each secret."""
    encrypted: dict[KeyPath, str] = {}
    _with_secrets_as(encrypted.setdefault, data)
    placeholders: dict[KeyPath, str] = {}
    replaced, invalid = data, list(encrypted)
    for form in _FORMS:
        if not invalid:
            break
        placeholders.update({path: _placeholder(form, encrypted[path]) for path in invalid})
        replaced = _with_secrets_as(lambda path, _: placeholders[path], data)
        errors = (error for error in validate(ClusterSpec, replaced)[1] if error.id != "unknown-key")
        refused = {path for error in errors for path in prefixes(error.path)}
        invalid = [path for path in invalid if path in refused]
    invalid += [path for path in encrypted if _shapes_the_plan(path)]
    return replaced, Secrets(placeholders, tuple(dict.fromkeys(invalid)))


def _shapes_the_plan(path: KeyPath) -> bool:
    """The cluster's own name may be secret, and so may a label or tag called `name`."""
    return len(path) > 1 and path[-1] in _NEVER_SECRET and locate(ClusterSpec, path[:-1]).model is not None


def _with_secrets_as(replacement: Callable[[KeyPath, str], str], value: Any, path: KeyPath = ()) -> object:
    if is_secret(value):
        return replacement(locate(ClusterSpec, path).path, value["secure"])
    if isinstance(value, Mapping):
        return {key: _with_secrets_as(replacement, item, (*path, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_secrets_as(replacement, item, (*path, index)) for index, item in enumerate(value)]
    return value


def _placeholder(form: str, encrypted: str) -> str:
    digest = hashlib.sha256(encrypted.encode(errors="replace")).digest()
    return form.format(digest=digest[:5].hex(), address=f"{digest[0]}.{digest[1]}")


def _error(path: KeyPath) -> Finding:
    reason = "This value is a secret, which this command cannot read, and the plan depends on it."
    fix = "store it as plain text: `pulumi config set --plaintext --path`."
    return Finding("error", path, None, reason, fix, id="secret-unreadable")
