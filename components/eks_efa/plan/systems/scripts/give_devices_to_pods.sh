# shellcheck shell=bash
# bootstrap.sh and the GPU image both rewrite containerd's file, so the key goes in at each start.
give_devices_to_pods() {
  cat >/etc/eks-efa/device-ownership <<'SCRIPT'
#!/bin/bash
set -eu
config=/etc/containerd/config.toml
key=device_ownership_from_security_context
table=io.containerd.grpc.v1.cri
if grep -qs '^version *= *3' $config; then table=io.containerd.cri.v1.runtime; fi
header="^ *\[plugins\.[\"']${table}[\"']\] *$"
grep -Eqs "$header" $config || printf '\n[plugins."%s"]\n' $table >>$config
sed -Ei -e "/^ *$key/d" -e "/$header/a $key = true" $config
SCRIPT
  chmod 755 /etc/eks-efa/device-ownership
  printf '[Service]\nExecStartPre=/etc/eks-efa/device-ownership\n' \
    >/etc/systemd/system/containerd.service.d/90-eks-efa-devices.conf
}
