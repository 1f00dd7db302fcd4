"""The operating systems. To add one, write a module with a `SYSTEM` and name it here."""

from importlib import import_module

from eks_efa.plan.systems.base import System

_MODULES = ("bottlerocket", "al2023", "al2", "windows")

SYSTEMS: dict[str, System] = {name: import_module(f"{__name__}.{name}").SYSTEM for name in _MODULES}
