# shellcheck shell=bash
# EKS passes --max-pods, which beats the config file. Of two such flags the later wins.
set_max_pods() {
  grep -q '^KUBELET_EXTRA_ARGS=' /etc/eks/bootstrap.sh
  sed -i "/^KUBELET_EXTRA_ARGS=/a KUBELET_EXTRA_ARGS+=' --max-pods=$1'" /etc/eks/bootstrap.sh
}
