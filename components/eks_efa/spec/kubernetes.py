"""Labels, taints and kubelet settings, validated against the rules of Kubernetes and EKS."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

from eks_efa.spec.base import Choice, Count, Either, Invalid, List, Model, Text, Token, matching

_NAME = r"[A-Za-z0-9]([-\w.]*[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9]([-a-z0-9]*[a-z0-9])?"
# Kubernetes allows a longer prefix, but EKS counts the whole key.
_KEY = rf"(?a)(?=.{{1,63}}\Z)({_DNS_LABEL}(\.{_DNS_LABEL})*/)?{_NAME}"
_VALUE = rf"(?a)(?=.{{1,63}}\Z){_NAME}"
_CHARACTERS = "1 to 63 letters, digits, '-', '_' and '.', starting and ending with a letter or digit"

# A kubelet may not give its node these labels, but for the two exceptions.
_RESERVED = r"(?!(node|kubelet)\.kubernetes\.io/)(.*\.)?(kubernetes\.io|k8s\.io)/"
_OWNED = ("eks.amazonaws.com/", "eks-efa/")


def _check_key(key: str) -> str:
    if not re.fullmatch(_KEY, key):
        raise Invalid(f"EKS would reject the key {key!r}.", f"use {_CHARACTERS}. A domain and '/' may lead.")
    return key


def _check_value(value: str) -> str:
    if not re.fullmatch(_VALUE, value):
        raise Invalid("EKS would reject this value.", f"use {_CHARACTERS}.")
    return value


def _check_label_key(key: str) -> str:
    if re.match(_RESERVED, key) or key.startswith(_OWNED):
        raise Invalid(f"Labels under {key.partition('/')[0]}/ are reserved.", "use a prefix of your own.")
    return _check_key(key)


Labels = dict[
    Annotated[Text, AfterValidator(_check_label_key)], Annotated[Text, AfterValidator(_check_value)]
]
Effect = Literal["NoSchedule", "PreferNoSchedule", "NoExecute"]


class Taint(Model):
    """A taint. In a spec it is usually the text `key=value:Effect` or `key:Effect`."""

    key: Annotated[Token, AfterValidator(_check_key)]
    """The taint's key."""
    value: Annotated[Token, AfterValidator(lambda value: value and _check_value(value))] = ""
    """The taint's value."""
    effect: Choice[Effect]
    """What happens to pods that do not tolerate it."""

    def __str__(self) -> str:
        return f"{self.key}{'=' if self.value else ''}{self.value}:{self.effect}"

    @classmethod
    def of(cls, taint: Self | str) -> Self:
        return cls.model_validate(_split_taint(taint))


def _split_taint(value: object) -> object:
    if not isinstance(value, str):
        return value
    pair, colon, effect = value.rpartition(":")
    if not colon:
        raise Invalid(
            "A taint needs an effect.", f"write it as key=value:Effect, such as {value}:NoSchedule."
        )
    key, _, text = pair.partition("=")
    return {"key": key, "value": text, "effect": effect}


# Text is accepted, and always becomes a Taint.
Taints = List[
    Annotated[Either[str, Taint], BeforeValidator(_split_taint, json_schema_input_type=str | Taint)]
]

_BYTES = r"[0-9]{1,9}(\.[0-9]+)?([KMGT]i|[kMGT])"
_Bytes = Annotated[Token, matching(_BYTES, "a size with a unit", "write it like 512Mi or 2Gi.")]
_Threshold = Annotated[
    Token,
    matching(rf"{_BYTES}|[0-9]+|[0-9]{{1,2}}(\.[0-9]+)?%", "a threshold", "write it like 500Mi or 10%."),
]


def _check_reserved(reserved: dict[str, str]) -> dict[str, str]:
    for name, amount in reserved.items():
        pattern, sample = (
            (r"[0-9]{1,9}(m|\.[0-9]+)?", "500m or 2") if name == "cpu" else (_BYTES, "512Mi or 2Gi")
        )
        if not re.fullmatch(pattern, amount):
            raise Invalid(f"{amount!r} is not an amount of {name}.", f"write it like {sample}.")
    return reserved


_Reserved = Annotated[
    dict[Literal["cpu", "memory", "ephemeral-storage"], Token], AfterValidator(_check_reserved)
]
_Signal = Literal[
    "memory.available",
    "nodefs.available",
    "nodefs.inodesFree",
    "imagefs.available",
    "imagefs.inodesFree",
    "pid.available",
]
_Percent = Annotated[Count, Field(le=100)]
_Duration = Annotated[Token, matching(r"([0-9]+[hms])+", "a duration", "write it like 90s or 2m30s.")]
_TopologyPolicy = Literal["none", "best-effort", "restricted", "single-numa-node"]


class Kubelet(Model):
    """The KubeletConfiguration keys that every Linux system can set, under Kubernetes' names."""

    max_pods: Annotated[Count, Field(ge=1)] | None = None
    """The most pods on a node. Default: what its interfaces have IP addresses for, within EKS's limit."""
    cpu_manager_policy: Choice[Literal["none", "static"]] | None = None
    """`static` gives Guaranteed pods with whole CPUs cores of their own."""
    topology_manager_policy: Choice[_TopologyPolicy] | None = None
    """How strictly a pod's CPUs and devices must share a NUMA node."""
    topology_manager_scope: Choice[Literal["container", "pod"]] | None = None
    """Whether that policy applies to each container or to the whole pod."""
    kube_reserved: _Reserved | None = None
    """CPU, memory and disk set aside for the kubelet and the container runtime."""
    system_reserved: _Reserved | None = None
    """CPU, memory and disk set aside for the operating system."""
    eviction_hard: dict[_Signal, _Threshold] | None = None
    """The thresholds at which pods are evicted at once, by signal. Others keep their defaults."""
    pod_pids_limit: Count | None = None
    """The most processes in one pod."""
    image_gc_high_threshold_percent: _Percent | None = Field(
        default=None, alias="imageGCHighThresholdPercent"
    )
    """The disk use at which unused images start to be deleted."""
    image_gc_low_threshold_percent: _Percent | None = Field(default=None, alias="imageGCLowThresholdPercent")
    """The disk use at which that deletion stops."""
    registry_pull_qps: Count | None = Field(default=None, alias="registryPullQPS")
    """The most image pulls a second. 0 is no limit."""
    registry_burst: Count | None = None
    """The most image pulls in a burst."""
    container_log_max_size: _Bytes | None = None
    """The size at which a container's log is rotated, such as `50Mi`."""
    container_log_max_files: Annotated[Count, Field(ge=2)] | None = None
    """The most log files kept for a container."""
    shutdown_grace_period: _Duration | None = None
    """How long a node's shutdown waits for its pods, such as `2m30s`."""
    allowed_unsafe_sysctls: (
        List[Annotated[Token, matching(r"[-a-z0-9_.]+\*?", "a sysctl", "write it like net.core.*.")]] | None
    ) = None
    """Further sysctls that pods may set, such as `net.core.*`."""
