#!/bin/sh
# deps.sh PACKAGE...: installs those of the Debian packages that are missing.
set -eu

if ! command -v dpkg-query >/dev/null; then
    echo "make deps needs Debian or a relative of it. Install the equivalents of: $*" >&2
    exit 1
fi

# What an installed package provides counts too.
present=$(dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides}\n' |
    sed -n 's/^installed //p' | tr ',' '\n' | awk '{ print $1 }')
missing=$(printf '%s\n' "$@" | grep -vxF -e "$present" | xargs)
if [ -z "$missing" ]; then
    echo "All $# packages are installed."
    exit 0
fi

as_root=
if [ "$(id -u)" != 0 ]; then
    as_root=sudo
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run:" >&2
        echo "    apt-get update && apt-get install --no-install-recommends $missing" >&2
        exit 1
    fi
fi

echo "Installing $missing"
# One unreachable source fails the update, though the others may have all that is needed.
$as_root apt-get -q update || echo "Going on with the package lists as they are." >&2
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -q -y -o DPkg::Lock::Timeout=120 install --no-install-recommends $missing
