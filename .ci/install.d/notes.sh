packages+=(ansible-core busybox)
