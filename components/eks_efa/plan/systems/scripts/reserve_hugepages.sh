# shellcheck shell=bash
# The file outlasts a reboot. The kernel gives fewer pages without an error, hence the test.
reserve_hugepages() {
  echo "vm.nr_hugepages = $1" >/etc/sysctl.d/99-zz-eks-efa.conf
  sysctl -p /etc/sysctl.d/99-zz-eks-efa.conf
  [[ $(sysctl -n vm.nr_hugepages) == "$1" ]]
}
