# shellcheck shell=bash
# cloud-init has grown the root volume by now. The minimal install is the driver and rdma-core.
install_efa() {
  if [[ -e /opt/amazon/efa_installed_packages ]]; then return; fi
  local folder
  folder=$(mktemp -d)
  curl --fail --silent --show-error --retry 5 --output "$folder/installer.tar.gz" "$1"
  echo "$2  $folder/installer.tar.gz" | sha256sum --check
  tar -xzf "$folder/installer.tar.gz" -C "$folder"
  (cd "$folder/aws-efa-installer" && ./efa_installer.sh --yes --minimal)
  rm -rf "$folder"
}
