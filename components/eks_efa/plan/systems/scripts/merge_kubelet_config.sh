# shellcheck shell=bash
# bootstrap.sh runs later and overwrites some keys, so the merge happens when the kubelet starts.
merge_kubelet_config() {
  printf '%s\n' "$1" >/etc/eks-efa/kubelet.json
  cat >/etc/eks-efa/merge-kubelet-config <<'SCRIPT'
#!/bin/bash
set -eu
config=/etc/kubernetes/kubelet/kubelet-config.json
jq --slurp '.[0] * .[1]' $config /etc/eks-efa/kubelet.json >$config.new
mv $config.new $config
SCRIPT
  chmod 755 /etc/eks-efa/merge-kubelet-config
  printf '[Service]\nExecStartPre=/etc/eks-efa/merge-kubelet-config\n' \
    >/etc/systemd/system/kubelet.service.d/90-eks-efa-config.conf
}
