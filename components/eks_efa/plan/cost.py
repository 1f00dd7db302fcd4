"""Estimates what a plan costs, from bundled list prices. An unknown price is never counted as zero."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eks_efa.catalog import prices
from eks_efa.plan import versions
from eks_efa.plan.cluster.model import ClusterPlan
from eks_efa.plan.group.model import GroupPlan

NOT_INCLUDED = (
    "data transfer",
    "logs and metrics",
    "S3",
    "KMS",
    "volumes that pods claim",
    "Bottlerocket's small OS volume",
    "reserved capacity that sits idle",
    "taxes",
)

_CONTROL_PLANE_ZONES = 2


class Hourly(NamedTuple):
    """US dollars an hour, with every autoscaled group at its smallest size and at its largest."""

    min: float
    max: float


class Item(NamedTuple):
    name: str
    hourly: Hourly | None  # None if the price is unknown.
    group: str | None = None
    why_unknown: str | None = None
    reserved: str | None = None  # The reservation or blocks that it runs on, which are billed even when idle.


class Estimate(NamedTuple):
    items: tuple[Item, ...]
    region: str  # The stack's.

    @property
    def known(self) -> Hourly:
        """The sum of the items that have a price."""
        return _sum(item.hourly for item in self.items if item.hourly)

    @property
    def unknown(self) -> list[Item]:
        return [item for item in self.items if not item.hourly]

    @property
    def total(self) -> Hourly | None:
        """None if any price is unknown, or is that of another region."""
        return None if self.unknown or not self.is_local else self.known

    @property
    def is_local(self) -> bool:
        """Whether every price is that of the stack's own region."""
        return self.region == prices.REGION


def estimate(plan: ClusterPlan) -> Estimate:
    groups = (item for group in plan.all_groups for item in _group_items(group, prices.list_for(plan.region)))
    addons = (_fixed(cost.name, cost.hourly) for addon in plan.addons for cost in addon.costs)
    return Estimate((*_control_plane_items(plan), *_network_items(plan), *groups, *addons), plan.region)


def difference(old: Estimate, new: Estimate) -> Hourly | None:
    """What the edits add to the bill. None unless the stack's own region has a price for each."""
    known = known_difference(old, new)
    is_exact = (old.is_local and new.is_local) or (
        old.region == new.region and set(old.items) == set(new.items)
    )
    return known if is_exact else None


def known_difference(old: Estimate, new: Estimate) -> Hourly | None:
    """What the edits add at the bundled prices.

    None if they touch an item with no price, or reserved capacity, whose bill does not follow its nodes.
    """
    if _unpriced(old) != _unpriced(new):
        return None
    return Hourly(new.known.min - old.known.min, new.known.max - old.known.max)


def _unpriced(cost: Estimate) -> set[tuple[str, str | None, str | None]]:
    items = (item for item in cost.items if item.reserved or not item.hourly)
    return {(item.name, item.why_unknown, item.reserved) for item in items}


def _sum(amounts: Iterable[Hourly]) -> Hourly:
    listed = list(amounts)
    return Hourly(sum(amount.min for amount in listed), sum(amount.max for amount in listed))


def _fixed(name: str, price: float | None) -> Item:
    if price is None:
        return Item(name, None, why_unknown="it is billed by use, or has no bundled price")
    return Item(name, Hourly(price, price))


def _control_plane_items(plan: ClusterPlan) -> Iterator[Item]:
    yield _fixed("EKS control plane", prices.CONTROL_PLANE)
    if versions.before(plan.spec.version, versions.OLDEST_IN_STANDARD_SUPPORT):
        yield _fixed(f"Extended support for {plan.spec.version}", prices.EXTENDED_SUPPORT)


def _network_items(plan: ClusterPlan) -> Iterator[Item]:
    """A VPC that exists is not this stack's cost."""
    if not (vpc := plan.network.new_vpc):
        return
    if plan.spec.network.egress == "nat":
        yield _fixed("NAT gateway and its address", prices.NAT_GATEWAY + prices.PUBLIC_ADDRESS)
    if count := len(vpc.interface_endpoints):
        price = count * _CONTROL_PLANE_ZONES * prices.INTERFACE_ENDPOINT
        yield _fixed(f"{count} VPC endpoints in {_CONTROL_PLANE_ZONES} zones", price)


def _group_items(group: GroupPlan, price_region: str) -> Iterator[Item]:
    least, most = group.spec.min_size, group.spec.max_size
    count = f"{least} to {most}" if least < most else str(most)
    name, price = f"{group.name}: {count} x {group.spec.instance_type}", group.spec.price_per_hour
    why_unknown = _why_no_list_price(group, price_region) if price is None else None
    if price is None and not why_unknown:
        price = prices.on_demand(group.spec.instance_type, price_region)
    capacity = group.capacity
    reserved = capacity.summary if capacity.is_reserved and not capacity.makes_reservation else None
    billed = most if capacity.makes_reservation else least  # The group's own reservation is for `most`.
    if price is not None:
        yield Item(name, Hourly(billed * price, most * price), group.name, reserved=reserved)
    elif most or reserved:
        yield Item(name, None, group.name, why_unknown, reserved)
    volumes = [volume for volume in group.volumes if volume.gib]
    disks = sum(prices.gp3(volume.gib or 0, volume.throughput) for volume in volumes)
    name = f"{group.name}: {count} x {sum(volume.gib or 0 for volume in volumes)} GiB gp3"
    yield Item(name, Hourly(least * disks, most * disks), group.name)


def _why_no_list_price(group: GroupPlan, price_region: str) -> str | None:
    """None if the on-demand price for Linux applies, as it does to a capacity reservation."""
    if group.capacity.is_block:
        return "a Capacity Block is priced when it is bought"
    if group.capacity.type == "SPOT":
        return "spot prices vary"
    if group.node.kubernetes_os != "linux":
        return "Windows prices are not bundled"
    if prices.on_demand(group.spec.instance_type, price_region) is None:
        return f"the price list of {price_region} lacks {group.spec.instance_type}"
    return None
