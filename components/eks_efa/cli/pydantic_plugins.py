"""Turns off pydantic's plugins for the whole process. Only the console script does this."""

import os
import sys
from types import ModuleType

import pydantic

_LOADER = "pydantic.plugin._loader"
# That module is private. These releases take only `get_plugins` from it: check a new one before you list it.
_CHECKED_RELEASES = ("2.12.", "2.13.", "2.14.")


def disable_plugins() -> None:
    """Keeps pydantic from reading every installed package's metadata. Call it before a model is defined."""
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
    if pydantic.VERSION.startswith(_CHECKED_RELEASES):
        # The real loader would still import importlib.metadata, which is 3% of `plan`'s time.
        sys.modules[_LOADER] = loader = ModuleType(_LOADER)
        vars(loader)["get_plugins"] = lambda: ()
