"""Lets the components run under a project's own `pulumi.runtime.Mocks`, which know nothing of them.

Such mocks give an empty answer to a look-up, and None or a made-up text for an output. A check that lacks
its answer is then skipped. Nothing here applies under Pulumi's engine, nor under `eks_efa.testing.run`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import pulumi
import pulumi_aws as aws

from eks_efa.catalog import snapshot
from eks_efa.pulumi_internals import block_on, current_mocks, one_per_run
from eks_efa.spec import NodeGroupSpec

_T = TypeVar("_T")

_WARNING = """\
The checks that need AWS were skipped, as these mocks do not answer them. [check-skipped]
  Fix: to make them, subclass eks_efa.testing.Mocks, and set aws:region."""


@dataclass
class _State:
    has_warned: bool = False
    assumed_region: str = "us-east-1"


def are_in_use() -> bool:
    mocks = current_mocks()
    return mocks is not None and not hasattr(mocks, "answered_by_account")


def answered(token: str) -> bool:
    """Whether a look-up's answer was the project's own, as a subclass of `testing.Mocks` may give too."""
    mocks = current_mocks()
    return mocks is not None and token not in getattr(mocks, "answered_by_account", ())


def warn_of_skipped_checks() -> None:
    """Warns once for each call of `set_mocks`."""
    if not _state().has_warned:
        _state().has_warned = True
        pulumi.log.warn(_WARNING)


def or_placeholder(output: pulumi.Output[_T], placeholder: _T) -> pulumi.Output[_T]:
    """An output that AWS always gives, with a value in its place if the mocks give none."""
    return output.apply(lambda value: placeholder if value is None else value) if current_mocks() else output


def configured_region(provider: pulumi.ProviderResource | None) -> str | None:
    own = block_on(provider.region.future()) if isinstance(provider, aws.Provider) else None
    return own or pulumi.Config("aws").get("region")


def assumed_region(groups: Sequence[NodeGroupSpec] = ()) -> str:
    """For tests that set no region: the last one assumed if it suits the groups, or else one that does."""
    state = _state()
    regions = (state.assumed_region, *snapshot.regions())
    suited = (region for region in regions if all(_suits(region, group) for group in groups))
    state.assumed_region = next(suited, state.assumed_region)
    return state.assumed_region


def _suits(region: str, group: NodeGroupSpec) -> bool:
    zones = snapshot.zones_offering(group.instance_type, region) or ()
    return bool(zones) and (group.zone is None or group.zone in zones or group.zone[:-1] == region)


def _state() -> _State:
    return one_per_run(_State)
