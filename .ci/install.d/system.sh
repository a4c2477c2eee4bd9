packages+=(busybox iptables kmod curl openssl locales qemu-system-x86 cpio)
