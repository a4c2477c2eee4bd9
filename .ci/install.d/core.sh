packages+=(shellcheck shfmt git perl tmux systemd dbus procps iproute2 util-linux openssh-server openssh-client dpkg-dev nginx-light sudo)
steps+=(fetch_oldest_bash)

fetch_oldest_bash() {
  [[ -x $lab_cache/bash-4.4/bin/bash ]] || micromamba create -y -q -p "$lab_cache/bash-4.4" -c conda-forge bash=4.4
}
