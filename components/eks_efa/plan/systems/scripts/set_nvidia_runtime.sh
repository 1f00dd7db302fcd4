# shellcheck shell=bash
set_nvidia_runtime() {
  nvidia-ctk config --in-place \
    --set "accept-nvidia-visible-devices-as-volume-mounts=$1" \
    --set "accept-nvidia-visible-devices-envvar-when-unprivileged=$2"
}
