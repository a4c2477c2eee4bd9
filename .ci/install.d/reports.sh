packages+=(chromium fonts-dejavu-core libxml2-utils jq)
