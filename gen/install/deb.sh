#!/bin/sh
# deb.sh BUILD VERSION: makes BUILD/morf_VERSION_ARCH.deb from what is built there.
set -eu
build=$1 version=$2
architecture=$(dpkg --print-architecture)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
root=$work/debian/morf
umask 022

INSTALL_ROOT=$root/usr INSTALL_PREFIX=/usr sh gen/install/install.sh install "$build" "$version" \
    >/dev/null
strip --remove-section=.comment "$root/usr/bin/morf"
strip --strip-debug --enable-deterministic-archives "$root/usr/lib/libmorf.a"
gzip -9n "$root/usr/share/man/man1/morf.1"
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
install -D -m 644 LICENSE "$root/usr/share/doc/morf/copyright"
cp -R docs/. "$root/usr/share/doc/morf"
chmod -R u+w,go=rX "$root"

mkdir "$root/DEBIAN"
: >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O debian/morf/usr/bin/morf)
cat >"$root/DEBIAN/control" <<END
Package: morf
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-morf} <${DEBEMAIL:-morf@localhost}>
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}
Recommends: gcc | c-compiler, libc6-dev | libc-dev, make, libsdl2-2.0-0, librsvg2-2
Suggests: cmake, pkg-config
Section: devel
Priority: optional
Description: compiler of 2D layout and animation scripts to C
 morf turns a script and its art into C that links to a small, allocation-free
 runtime. That sends PlayStation 2 GS primitives, or draws the same picture in
 software, on a desktop or a microcontroller.
END
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$build/morf_${version}_$architecture.deb"
