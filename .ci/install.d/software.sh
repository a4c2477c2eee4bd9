packages+=(dnf zypper rpm createrepo-c pacman-package-manager makepkg libarchive-tools busybox)
steps+=(fetch_init_systems)

# They conflict with systemd, so they are unpacked only in a disposable host.
fetch_init_systems() {
  [[ ! -d $lab_cache/init ]] || return 0
  mkdir -p "$lab_cache/init.partial"
  (cd "$lab_cache/init.partial" && apt-get download -qq -o APT::Sandbox::User=root openrc librc1 libeinfo1 runit insserv)
  mv "$lab_cache/init.partial" "$lab_cache/init"
}
