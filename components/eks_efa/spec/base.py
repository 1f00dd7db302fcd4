"""The base model, and value types that accept the usual ways of typing a value."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    Tag,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic.alias_generators import to_camel
from pydantic_core.core_schema import CoreSchema, no_info_before_validator_function

from eks_efa.findings import one_of


class Edit(StrEnum):
    """What editing a key does to a live cluster, from the mildest to the worst."""

    IN_PLACE = "updates in place"
    RESTARTS = "restarts nodes"
    REPLACES = "replaces the group"
    DELETES_DATA = "deletes data"
    REPLACES_CLUSTER = "replaces the cluster"
    IMPOSSIBLE = "needs a destroy first"  # The provider would try an update, which EKS refuses.


class Invalid(ValueError):
    """Raised by a validator that knows the fix."""

    def __init__(self, reason: str, fix: str) -> None:
        super().__init__(f"{reason} Fix: {fix}")
        self.reason = reason
        self.fix = fix


class Model(BaseModel):
    """Takes its keys in camelCase or snake_case."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        extra="forbid",
        frozen=True,
        validate_by_name=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _without_empty_keys(cls, data: object) -> object:
        """`labels:` with nothing after it means the default."""
        if not isinstance(data, Mapping):
            return data
        known = cls.model_fields.keys() | {field.alias for field in cls.model_fields.values()}
        return {key: value for key, value in data.items() if value is not None or key not in known}

    def overrides(self) -> dict[str, Any]:
        """The values that differ from the defaults, by their camelCase keys."""
        fields = type(self).model_fields
        names = (name for name in fields if name in self.model_fields_set)
        values = {name: getattr(self, name) for name in names}
        return {
            fields[name].alias or name: value
            for name, value in values.items()
            if value != fields[name].get_default(call_default_factory=True)
        }


class OneOf(Model):
    """A model whose keys are alternatives."""

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if len(self.model_fields_set) != 1:
            keys = one_of(field.alias for field in type(self).model_fields.values())
            raise Invalid("This takes exactly one key.", f"give either {keys}.")
        return self


def as_text(value: object) -> object:
    """A number or a boolean as YAML spells it. Anything else is left for its own check."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value) if isinstance(value, int | float) else value


def _word(value: object) -> object:
    value = as_text(value)
    return value.strip().lower() if isinstance(value, str) else value


def _trimmed(value: object) -> object:
    return value.strip() if isinstance(value, str) else as_text(value)


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise Invalid("This must be a whole number.", "write a number, such as 2.")
    return value


def _minor_version(value: object) -> object:
    text = _word(value)
    if not isinstance(text, str):
        return text
    # YAML reads 1.40 as 1.4, and EKS began at 1.10.
    return re.sub(r"^1\.([1-9])$", r"1.\g<1>0", text.removeprefix("v"))


def _short_enough(name: str) -> str:
    if len(name) > 40:
        reason = f"This has {len(name)} characters. The limit is 40, as longer names are made from it."
        raise Invalid(reason, "use up to 40 lower-case letters, digits and inner hyphens.")
    return name


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _text_keys(value: object) -> object:
    return {as_text(key): item for key, item in value.items()} if isinstance(value, Mapping) else value


def _before(function: Callable[[Any], object]) -> GetPydanticSchema:
    """A quicker BeforeValidator, for types that many keys have: that one inspects its function for each."""
    return GetPydanticSchema(lambda kind, handler: no_info_before_validator_function(function, handler(kind)))


def matching(pattern: str, what: str, fix: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise Invalid(f"This is not {what}.", fix)
        return text

    return AfterValidator(check)


def resource_id(prefix: str, what: str) -> AfterValidator:
    return matching(f"{prefix}-[0-9a-f]+", f"the id of {what}", f"write it like {prefix}-0123456789abcdef0.")


def _in_any_spelling(choices: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    def loose(text: str) -> str:
        return re.sub(r"[-_ ]", "", text.lower())

    def respell(value: object) -> object:
        return by_loose.get(loose(value), value) if isinstance(value, str) else value

    by_loose = {loose(choice): choice for choice in get_args(choices)}
    return no_info_before_validator_function(respell, handler(choices))


def _shape(value: object) -> str:
    return LONG_FORM if isinstance(value, Mapping | BaseModel) else SHORT_FORM


def _switch(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    """Reads a boolean or `external`, with one error in place of one for each."""
    try:
        return handler(value.strip().lower() if isinstance(value, str) else value)
    except ValidationError:
        raise Invalid("This is not one of the choices.", "use true, false or external.") from None


Switch = Annotated[bool | Literal["external"], WrapValidator(_switch)]

SHORT_FORM, LONG_FORM = "<short form>", "<long form>"

DNS_LABEL = r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"  # Such as the name of a namespace.

_T = TypeVar("_T")
_Long = TypeVar("_Long")

# A scalar or a mapping. Choosing by shape gives one error, not one for each alternative.
Either = Annotated[Annotated[_T, Tag(SHORT_FORM)] | Annotated[_Long, Tag(LONG_FORM)], Discriminator(_shape)]
# A Literal whose words may be written in any case, with or without their hyphens.
Choice = Annotated[_T, GetPydanticSchema(_in_any_spelling)]
List = Annotated[list[_T], _before(_as_list)]
Table = Annotated[dict[str, _T], _before(_text_keys)]

Text = Annotated[str, BeforeValidator(as_text, json_schema_input_type=str | float | bool)]
Token = Annotated[str, _before(_trimmed)]
Word = Annotated[str, _before(_word)]
Count = Annotated[int, Field(ge=0, lt=2**31), _before(_not_boolean)]
Price = Annotated[float, Field(ge=0, lt=1e6, allow_inf_nan=False), _before(as_text)]
Settings = Table[Any]

KubernetesVersion = Annotated[
    str,
    BeforeValidator(_minor_version, json_schema_input_type=str | float),
    matching(r"1\.[1-9][0-9]", "a Kubernetes minor version", 'write it like "1.35", with no patch number.'),
]
Name = Annotated[
    Token,
    AfterValidator(_short_enough),
    matching(
        r"[a-z0-9]([-a-z0-9]{0,38}[a-z0-9])?",
        "a name that both EKS and Kubernetes accept",
        "use up to 40 lower-case letters, digits and inner hyphens.",
    ),
]
Zone = Annotated[
    Word,
    matching(r"[a-z][a-z0-9]*(-[a-z0-9]+)+", "a zone", "write a zone id (use1-az6) or name (us-east-1a)."),
]


def tag_case_clash(keys: Iterable[str]) -> tuple[str, str] | None:
    """The reason and the fix, if two tags' keys differ in case alone."""
    by_lower: dict[str, str] = {}
    for key in keys:
        if (other := by_lower.setdefault(key.lower(), key)) != key:
            reason = f"IAM ignores the case of a tag's key, and refuses a role with both {other} and {key}."
            return reason, "spell them the same, or keep one."
    return None


def _check_tags(tags: dict[str, str]) -> dict[str, str]:
    if len(tags) > MAX_TAGS:
        raise Invalid(f"{len(tags)} tags leave no room for those that EKS adds.", f"keep at most {MAX_TAGS}.")
    for key, value in tags.items():
        if bad := re.search(r"[^\w .:/=+@-]", key + value):
            part = "key" if bad.start() < len(key) else "value"
            reason = f"AWS would reject the tag {key!r}, whose {part} has the character {bad[0]!r}."
            raise Invalid(reason, "use letters, digits, spaces and _ . : / = + - @.")
        if not 1 <= len(key) <= 128 or len(value) > 256:
            reason = f"AWS would reject the tag {key[:128]!r} for its length."
            raise Invalid(reason, "use 1 to 128 characters in a key, and up to 256 in a value.")
        if key.lower().startswith(("aws:", "eks:", "kubernetes.io/cluster/")) or key == PLACEMENT_TAG:
            raise Invalid(f"The tag {key!r} is reserved.", "rename it.")
    return dict(sorted(tags.items()))


def _check_role_tags(tags: dict[str, str]) -> dict[str, str]:
    if clash := tag_case_clash(tags):
        raise Invalid(*clash)
    return tags


MAX_TAGS = 35  # Of AWS's 50. EKS and Auto Scaling add their own to each instance.

# Ties a placement group to the subnet, and so the zone, that it was made for.
PLACEMENT_TAG = "EksEfaSubnet"

Tags = Annotated[Table[Text], AfterValidator(_check_tags)]
RoleTags = Annotated[Tags, AfterValidator(_check_role_tags)]  # Those that reach an IAM role.
