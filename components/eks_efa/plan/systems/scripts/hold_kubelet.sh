# shellcheck shell=bash
# cloud-init goes on after a failed script, and the node would join half-prepared.
hold_kubelet() {
  trap '[[ $? == 0 ]] || echo "eks-efa: node setup failed, so this node will not join" | tee /dev/console' EXIT
  mkdir -p /etc/eks-efa /etc/systemd/system/kubelet.service.d /etc/systemd/system/containerd.service.d
  printf '[Unit]\nAssertPathExists=/etc/eks-efa/ready\n' >/etc/systemd/system/kubelet.service.d/00-eks-efa.conf
  rm -f /etc/eks-efa/ready
  systemctl daemon-reload
}
