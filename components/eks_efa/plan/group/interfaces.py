"""The network interfaces of a node: which card gets an EFA, and which an address."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eks_efa.catalog import snapshot
from eks_efa.catalog.hardware import InstanceType
from eks_efa.findings import Findings, one_of
from eks_efa.spec import Efa


class NetworkInterface(NamedTuple):
    card: int
    device: int
    type: str

    @property
    def has_efa(self) -> bool:
        return self.type != "interface"

    @property
    def has_address(self) -> bool:
        return self.type != "efa-only"


Layout = tuple[NetworkInterface, ...]

_NO_EFA: Layout = (NetworkInterface(0, 0, "interface"),)


def plan_interfaces(instance_type: InstanceType, efa: bool | Efa, findings: Findings) -> Layout:
    if not efa:
        return _NO_EFA
    if not instance_type.max_efas:
        sizes = snapshot.efa_sizes(instance_type.family)
        fix = (
            f"use {one_of(sizes)}" if sizes else f"no {instance_type.family} size has it; see `eks-efa types`"
        )
        findings.at("instanceType").error(
            "type-without-efa", instance_type.name, "This type has no EFA.", f"{fix}, or set efa: false."
        )
        return _NO_EFA
    if isinstance(efa, Efa) and efa.interfaces is not None:
        layout = tuple(
            sorted(
                NetworkInterface(interface.card, interface.device, interface.type)
                for interface in efa.interfaces
            )
        )
        for reason, fix in _faults(layout, instance_type):
            findings.at("efa", "interfaces").error("interface-layout", None, reason, fix)
        return layout
    if (
        instance_type.cards[0].interface_types is None
        and 1 < len(instance_type.cards) != instance_type.max_efas
    ):
        reason = (
            f"{instance_type.name} has {len(instance_type.cards)} network cards and {instance_type.max_efas} "
            "EFAs, and the catalog does not say which cards take them."
        )
        fix = "list the layout from the EC2 User Guide in efa.interfaces."
        findings.at("efa").error("interface-layout", None, reason, fix)
    ip_cards = (isinstance(efa, Efa) and efa.ip_cards) or []
    layout = _default_layout(instance_type, {0, *ip_cards})
    for reason, fix in _faults(layout, instance_type) if ip_cards else ():
        findings.at("efa", "ipCards").error("interface-layout", ip_cards, reason, fix)
    return layout


def _default_layout(instance_type: InstanceType, ip_cards: set[int]) -> Layout:
    """One interface on each card, at device 0. Card 0's other slots stay free for pods."""
    takes_efa = [index for index, card in enumerate(instance_type.cards) if card.takes("efa-only")]
    efa_cards = set(instance_type.recommended_efa_cards or takes_efa[: instance_type.max_efas])
    types = {(True, True): "efa", (True, False): "efa-only", (False, True): "interface"}
    return tuple(
        NetworkInterface(card, 0, types[card in efa_cards, card in ip_cards])
        for card in sorted(efa_cards | ip_cards)
    )


def _faults(layout: Sequence[NetworkInterface], instance_type: InstanceType) -> Iterator[tuple[str, str]]:
    name, cards = instance_type.name, instance_type.cards
    for card, device, type_ in layout:
        if card >= len(cards):
            yield f"{name} has no card {card}.", f"use cards 0 to {len(cards) - 1}."
        elif device >= cards[card].slots:
            yield f"Card {card} of {name} has no device {device}.", f"use an index below {cards[card].slots}."
        elif not cards[card].takes(type_):
            takes = one_of(cards[card].interface_types or ())
            yield f"Card {card} of {name} takes only {takes}, not {type_}.", "use another card or type."
    if not any(interface.card == interface.device == 0 and interface.has_address for interface in layout):
        yield "The primary interface needs an address.", "put efa or interface at card 0, device 0."
    for (card, device), count in Counter((interface.card, interface.device) for interface in layout).items():
        if count > 1:
            yield f"Card {card}, device {device} is listed {count} times.", "list it once."
    efas = Counter(interface.card for interface in layout if interface.has_efa)
    for card, count in efas.items():
        if count > 1:
            yield f"Card {card} has {count} EFAs, and a card takes one.", "keep one."
    if not 1 <= efas.total() <= instance_type.max_efas:
        yield f"The layout has {efas.total()} EFAs.", f"attach from 1 to {instance_type.max_efas}."


def pod_ceiling(instance_type: InstanceType, layout: Layout) -> int:
    """The most pods that the VPC CNI has addresses for, on card 0 alone, and 2 on the host's network."""
    lost = sum(interface.card == 0 and not interface.has_address for interface in layout)
    return (instance_type.cards[0].slots - lost) * (instance_type.addresses_per_interface - 1) + 2


def bandwidth(instance_type: InstanceType, layout: Layout) -> str:
    """The type's bandwidth, or the part of it that a layout on fewer cards reaches."""
    efas = sum(interface.has_efa for interface in layout)
    if instance_type.card_bandwidth and len({interface.card for interface in layout}) == 1:
        return instance_type.card_bandwidth
    all_efas = instance_type.default_efas
    total, _, unit = instance_type.bandwidth.partition(" ")
    if 0 < efas < all_efas and total.isdigit():
        return f"{int(total) * efas // all_efas} {unit}"
    return instance_type.bandwidth
