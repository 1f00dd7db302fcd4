# shellcheck shell=bash
# Containers inherit this limit from containerd.
unlimit_locked_memory() {
  printf '[Service]\nLimitMEMLOCK=infinity\n' >/etc/systemd/system/containerd.service.d/90-eks-efa-memlock.conf
}
