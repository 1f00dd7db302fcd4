"""The settings that Bottlerocket knows. Any other key, or a value of another type, stops the boot.

From the settings models of bottlerocket-os/bottlerocket and bottlerocket-settings-sdk. A mapping is a
table, "*" stands for a name of the user's, a tuple lists the choices, and `object` is not looked into.
"""

from __future__ import annotations

from typing import Any

from eks_efa.findings import prefixes

Setting = tuple[str, ...]

NEWEST_KNOWN_RELEASE = "1.69.0"
NVIDIA_PLUGIN = ("kubelet-device-plugins", "nvidia")
NVIDIA_TABLES = ("kubelet-device-plugins", "kubelet-dra-drivers", "nvidia-container-runtime")


def _keys(kind: object, names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), kind)


_MODE = ("always", "once", "off")

_KUBERNETES = (
    _keys(
        str,
        """api-server authentication-mode bootstrap-token cloud-provider cluster-certificate cluster-domain
        cluster-name container-log-max-size container-log-monitor-interval container-runtime-endpoint
        cpu-manager-reconcile-period hostname-override hostname-override-source image-maximum-gc-age
        image-minimum-gc-age memory-reservation-policy memory-swap-behavior node-ip pod-infra-container-image
        provider-id reserved-cpus server-certificate server-key shutdown-grace-period
        shutdown-grace-period-for-critical-pods""",
    )
    | _keys(
        int,
        """container-log-max-files container-log-max-workers event-burst event-qps
        eviction-max-pod-grace-period ids-per-pod image-gc-high-threshold-percent
        image-gc-low-threshold-percent kube-api-burst kube-api-qps log-level max-parallel-image-pulls max-pods
        pod-pids-limit registry-burst registry-qps""",
    )
    | _keys(
        bool,
        """cpu-cfs-quota-enforced device-ownership-from-security-context merge-default-eviction-settings
        seccomp-default server-tls-bootstrap single-process-oom-kill standalone-mode static-pods-enabled""",
    )
    | _keys(
        {"*": str},
        """eviction-hard eviction-soft eviction-soft-grace-period kube-reserved kube-reserved-memory-min
        node-labels system-reserved""",
    )
    | _keys(list, "allowed-unsafe-sysctls cpu-manager-policy-options")
    | _keys(
        object,
        """cluster-dns-ip credential-providers memory-manager-reserved-memory memory-throttling-factor
        node-taints topology-manager-policy-options""",
    )
    | {
        "cpu-manager-policy": ("none", "static"),
        "memory-manager-policy": ("None", "Static"),
        "static-pods": {"*": {"enabled": bool, "manifest": str}},
        "topology-manager-policy": ("none", "best-effort", "restricted", "single-numa-node"),
        "topology-manager-scope": ("container", "pod"),
    }
)

SCHEMA: dict[str, Any] = {
    "autoscaling": {"should-wait": bool},
    "aws": _keys(str, "config credentials profile region"),
    "boot": {"reboot-to-reconcile": bool} | _keys(object, "init init-parameters kernel kernel-parameters"),
    "bootstrap-commands": {"*": {"commands": list, "essential": bool, "mode": _MODE}},
    "bootstrap-containers": {"*": {"essential": bool, "mode": _MODE, "source": str, "user-data": str}},
    "cloudformation": {"logical-resource-id": str, "should-signal": bool, "stack-name": str},
    "container-registry": _keys(object, "credentials creds mirrors"),
    "container-runtime": _keys(
        int, "max-concurrent-downloads max-concurrent-unpacks max-container-log-line-size"
    )
    | _keys(bool, "cgroup-writable enable-unprivileged-icmp enable-unprivileged-ports")
    | {"concurrent-download-chunk-size": object, "snapshotter": str},
    "container-runtime-plugins": object,
    "dns": _keys(list, "name-servers search-list"),
    "host-containers": {"*": {"enabled": bool, "source": str, "superpowered": bool, "user-data": str}},
    "image-verifier-plugins": object,
    "kernel": {
        "hugepages": {
            "static": {"essential": bool, "2Mi": {"count": str}, "1Gi": {"count": str}},
            "transparent": _keys(str, "defrag enabled"),
        },
        "lockdown": ("none", "integrity", "confidentiality"),
        "modules": {"*": _keys(bool, "allowed autoload")},
        "sysctl": {"*": str},
    },
    "kubelet-device-plugins": {
        "nvidia": {
            "device-id-strategy": ("index", "uuid"),
            "device-list-strategy": object,
            "device-partitioning-strategy": ("none", "mig"),
            "device-sharing-strategy": ("none", "time-slicing", "mps"),
            "enabled": bool,
            "mig": {"profile": {"*": str}},
            "mps": {"rename-by-default": bool, "replicas": int},
            "pass-device-specs": bool,
            "time-slicing": {
                "fail-requests-greater-than-one": bool,
                "rename-by-default": bool,
                "replicas": int,
            },
        }
    },
    "kubelet-dra-drivers": object,
    "kubernetes": _KUBERNETES,
    "metrics": {"metrics-url": str, "send-metrics": bool, "service-checks": list},
    "motd": str,
    "network": {"hostname": str, "hosts": list, "https-proxy": str, "no-proxy": list},
    "ntp": object,
    "nvidia-container-runtime": _keys(
        bool, "visible-devices-as-volume-mounts visible-devices-envvar-when-unprivileged"
    ),
    "oci-defaults": {
        "capabilities": {"*": bool},
        "resource-limits": {"*": _keys(object, "hard-limit soft-limit")},
    },
    "oci-hooks": {"log4j-hotpatch-enabled": bool},
    "pki": {"*": {"data": str, "trusted": bool}},
    "updates": _keys(str, "metadata-base-url targets-base-url version-lock")
    | {"ignore-waves": bool, "seed": int},
}

# Settings whose first release Bottlerocket's documentation gives, from 1.22.0 on.
_FIRST_RELEASES: dict[Setting, str] = {
    ("bootstrap-commands",): "1.22.0",
    ("kernel", "hugepages"): "1.64.0",
    ("kubelet-device-plugins",): "1.23.0",
    (*NVIDIA_PLUGIN, "device-partitioning-strategy"): "1.34.0",
    (*NVIDIA_PLUGIN, "device-sharing-strategy"): "1.25.0",
    (*NVIDIA_PLUGIN, "enabled"): "1.63.0",
    (*NVIDIA_PLUGIN, "mig"): "1.34.0",
    (*NVIDIA_PLUGIN, "mps"): "1.54.0",
    (*NVIDIA_PLUGIN, "time-slicing"): "1.25.0",
    ("kubernetes", "device-ownership-from-security-context"): "1.30.0",
    ("nvidia-container-runtime",): "1.23.0",
}


def first_release(setting: Setting, value: object) -> str | None:
    if setting == (*NVIDIA_PLUGIN, "device-list-strategy") and value == "cdi-cri":
        return "1.40.0"
    return next((_FIRST_RELEASES[key] for key in prefixes(setting) if key in _FIRST_RELEASES), None)
