packages+=(mandoc man-db vim zsh fish)
