"""Process 1 of a node: runs containerd and the kubelet, with a /var and a /run of their own."""

from __future__ import annotations

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from sandbox.kubernetes.guest import hardware, layout, linux, runtime
from sandbox.kubernetes.guest.layout import Instance, Network

_CONTAINERD_SOCKET = Path("/run/containerd/containerd.sock")


def _pod_network(network: Network, number: int) -> dict[str, object]:
    addresses = {
        "subnet": f"{network.prefix}.0.0/16",
        "rangeStart": network.address(number, 2),
        "rangeEnd": network.address(number, 254),
    }
    routes = [{"dst": "0.0.0.0/0", "gw": layout.GATEWAY}] if network == layout.VPC else []
    ipam = {"type": "host-local", "ranges": [[addresses]], "routes": routes}
    plugin = {"type": "bridge", "bridge": network.name, "ipam": ipam}
    return {"cniVersion": "1.0.0", "name": network.name, "plugins": [plugin]}


def _kubelet_config(instance: Instance) -> dict[str, object]:
    return {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "providerID": instance.provider_id,
        "clusterDNS": [layout.DNS_ADDRESS],
        "clusterDomain": "cluster.local",
        "resolvConf": "",
        "volumePluginDir": "/var/lib/kubelet/volume-plugins",
        "serializeImagePulls": False,
        "nodeLeaseDurationSeconds": 16,  # A heartbeat every 4 seconds, so that a busy machine may miss some.
        # Only the API server and the pods can reach it.
        "authentication": {"anonymous": {"enabled": True}, "webhook": {"enabled": False}},
        "authorization": {"mode": "AlwaysAllow"},
        "readOnlyPort": layout.KUBELET_READ_ONLY_PORT,
        # Without a cgroup it crashes on a pod's resize, which `kubectl delete --force` can set off too.
        "featureGates": {"KubeletInUserNamespace": True, "InPlacePodVerticalScaling": False},
        # It has no cgroups or iptables, and this machine's free memory and disk are not the node's.
        "cgroupsPerQOS": False,
        "enforceNodeAllocatable": [],
        "evictionHard": {"memory.available": "0%"},
        "failSwapOn": False,
        "imageGCHighThresholdPercent": 100,
        "localStorageCapacityIsolation": False,
        "makeIPTablesUtilChains": False,
    }


def _mount_disk(disk: Path) -> None:
    (disk / "var/log").mkdir(parents=True, exist_ok=True)
    linux.bind(disk / "var", Path("/var"))
    linux.mount("tmpfs", Path("/run"), "mode=755")
    for link, target in {
        Path("/var/run"): Path("/run"),
        Path(os.environ["TOOLS_PREFIX"]): layout.TOOLS,
    }.items():
        link.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(target)
    # The kubelet has a mount namespace of its own, and containerd must see the volumes that it mounts.
    linux.set_propagation(Path("/var"), linux.SHARED)


def main(number: int, instance: Instance) -> None:
    socket.sethostname(instance.name)
    _mount_disk(layout.DISKS / instance.name)
    hardware.make_host_sysfs(instance)
    Path("/run/cni").mkdir()
    for index, network in enumerate(layout.NETWORKS):
        Path(f"/run/cni/{index}.conflist").write_text(json.dumps(_pod_network(network, number)))
    (config := Path("/run/kubelet.json")).write_text(json.dumps(_kubelet_config(instance)))

    spec_editor = runtime.Server()
    containerd = subprocess.Popen(["containerd", "--config", Path(__file__).with_name("containerd.toml")])
    while containerd.poll() is None and not _CONTAINERD_SOCKET.exists():
        time.sleep(0.05)

    def prepare_kubelet() -> None:
        hardware.pose_as(instance)
        # It gives a service account's token to the pod's user, but only one user id exists here.
        linux.ignore_chown(layout.TOOLS / "lib/libseccomp.so.2")

    flags = (
        f"--config={config}",
        f"--kubeconfig={layout.KUBECONFIG}",
        f"--node-ip={layout.VPC.address(number)}",
    )
    kubelet = subprocess.Popen([layout.TOOLS / "bin/kubelet", *flags], preexec_fn=prepare_kubelet)
    threading.Thread(target=spec_editor.serve_forever, daemon=True).start()  # preexec_fn allows no thread.
    while os.wait()[0] not in (containerd.pid, kubelet.pid):
        pass  # containerd's shims are left to process 1.


if __name__ == "__main__":
    main(int(sys.argv[1]), Instance(*json.loads(sys.argv[2])))
