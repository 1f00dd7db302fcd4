"""Where EC2's data is wrong or missing. Kept apart from the generated files, which a refresh rewrites."""

from __future__ import annotations

from eks_efa.catalog.hardware import Accelerator, Card, InstanceType

_ANY = ("interface", "efa", "efa-only")

# From the EC2 User Guide, "Maximize network bandwidth". It gives no slots: these are the fewest that
# its layouts need.
MISSING = {
    "p6e-gb200.36xlarge": InstanceType(
        name="p6e-gb200.36xlarge",
        architecture="arm64",
        vcpus=144,
        memory_mib=960 * 1024,
        cards=(Card(2, ("interface",)), *(Card(1, ("efa-only",)), Card(2, _ANY)) * 8),
        max_efas=16,
        recommended_efa_cards=(1, 5, 9, 13),  # Cards share GPUs in pairs, and these four fill the links.
        addresses_per_interface=50,
        bandwidth="1600 Gbps",
        card_bandwidth="100 Gbps",
        accelerator=Accelerator("nvidia", "B200", 4),
        nvme_gb=22500,
        purchase_options=("capacity-block",),
        cluster_placement=False,
    ),
}

# EC2 lists these with no accelerator at all.
_UNLISTED_ACCELERATORS = {"trn2u.48xlarge": Accelerator("neuron", "Trainium2", 16)}

# Families that EC2 no longer offers to new users, each with a current type of the same kind.
SUCCESSORS = {
    "a1": "c6g.xlarge",
    "cc2": "c5n.18xlarge",
    "cr1": "r5.8xlarge",
    "dl1": "trn1.32xlarge",
    "f1": "f2.6xlarge",
    "g2": "g4dn.xlarge",
    "g3": "g4dn.xlarge",
    "g3s": "g4dn.xlarge",
    "g4ad": "g4dn.xlarge",
    "hs1": "d3.8xlarge",
    "p2": "g4dn.xlarge",
    "p3": "g5.2xlarge",
}


def corrected(listed: InstanceType) -> InstanceType:
    accelerator = listed.accelerator or _UNLISTED_ACCELERATORS.get(listed.name)
    if accelerator and accelerator.kind == "annapurna":  # EC2 lists Trainium3 among GPUs.
        accelerator = accelerator._replace(kind="neuron")
    return listed._replace(accelerator=accelerator)
