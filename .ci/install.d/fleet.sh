packages+=(dropbear-bin ansible-core tcsh)
