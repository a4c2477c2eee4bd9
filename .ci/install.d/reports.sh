packages+=(chromium fonts-dejavu-core libxml2-utils jq)
steps+=(fetch_actionlint)

fetch_actionlint() {
  [[ -x $lab_cache/actionlint/bin/actionlint ]] ||
    micromamba create -y -q -p "$lab_cache/actionlint" -c conda-forge --no-deps actionlint
}
