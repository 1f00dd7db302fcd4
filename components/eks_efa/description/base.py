"""The base of the description's models, and the version of their format."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

FORMAT_VERSION = 1
"""A new field with a default keeps the version. Any other change needs the next one, and a migration."""

Subject = Literal["cluster", "nodeGroup", "operators", "storage"]
Count = Annotated[int, Field(ge=0)]
# In a Pulumi program, a value that AWS decides is an Output.
TextIfKnown = Annotated[str | None, BeforeValidator(lambda value: value if isinstance(value, str) else None)]


class Described(BaseModel):
    """A part of the description. It ignores unknown fields, which a later release may have written."""

    model_config = ConfigDict(alias_generator=to_camel, defer_build=True, frozen=True, validate_by_name=True)

    def as_output(self, describes: Subject) -> dict[str, Any]:
        """The fields that were set, as JSON, under the two keys by which `read_outputs` finds them."""
        fields = self.model_dump(mode="json", by_alias=True, exclude_unset=True)
        return {"formatVersion": FORMAT_VERSION, "describes": describes, **fields}
