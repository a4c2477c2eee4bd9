packages+=(busybox attr acl libcap2-bin curl wget strace)
