# shellcheck shell=bash
release_kubelet() {
  systemctl daemon-reload
  systemctl try-restart containerd
  touch /etc/eks-efa/ready
}
