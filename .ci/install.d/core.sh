tools+=(shellcheck shfmt git)
packages+=(debootstrap perl tmux systemd dbus procps iproute2 util-linux openssh-server openssh-client dpkg-dev nginx-light sudo time)
steps+=(fetch_oldest_bash fetch_nginx)

fetch_oldest_bash() {
  [[ -x $lab_cache/bash-4.4/bin/bash ]] || micromamba create -y -q -p "$lab_cache/bash-4.4" -c conda-forge bash=4.4
}

# For the test that installs it from nothing.
fetch_nginx() {
  [[ ! -d $lab_cache/nginx ]] || return 0
  mkdir -p "$lab_cache/nginx.partial"
  (cd "$lab_cache/nginx.partial" && apt-get download -qq -o APT::Sandbox::User=root nginx nginx-common)
  mv "$lab_cache/nginx.partial" "$lab_cache/nginx"
}
