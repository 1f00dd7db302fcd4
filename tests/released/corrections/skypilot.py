"""The label by which SkyPilot finds GPUs. EKS puts it on running nodes, and no launch template has it."""

from tests.released.correction import Correction

_LABEL, _REASON = "skypilot.co/accelerator", "SkyPilot saw no GPU."

CORRECTIONS = [
    Correction("*", "NodeGroup::*", f"labels.{_LABEL}", _REASON),
    Correction("*", f"Tag::*_label/{_LABEL}", "added", _REASON),
]
