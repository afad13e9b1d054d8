#!/bin/sh
# install.sh install|uninstall BUILD VERSION: the files go under $INSTALL_ROOT, and are meant to be
# used from $INSTALL_PREFIX.
set -eu
goal=$1 build=$2 version=$3
root=$INSTALL_ROOT prefix=$INSTALL_PREFIX
umask 022

# The shell leaves the tilde of PREFIX=~/.local to us.
case $prefix in "~"/*)
    prefix=$HOME${prefix#"~"}
    root=${root%"$INSTALL_PREFIX"}$prefix
    ;;
esac
case $root in /*) ;; *) root=$PWD/$root ;; esac

# place MODE SOURCE TARGET
place() {
    if [ "$goal" = install ]; then
        mkdir -p "$(dirname "$root/$3")"
        install -m "$1" "$2" "$root/$3"
    else
        rm -f "$root/$3"
    fi
}

# fill TEMPLATE TARGET
fill() {
    place 644 "gen/install/$1" "$2"
    [ "$goal" = uninstall ] ||
        sed -e "s|@VERSION@|$version|" -e "s|@PREFIX@|$escaped_prefix|" "gen/install/$1" >"$root/$2"
}

# Once for pkg-config, and then for sed.
escaped_prefix=$(printf '%s\n' "$prefix" | sed -e 's/[ "#'\''\\]/\\&/g' -e 's/[&|\\]/\\&/g')

place 755 "$build/morf" bin/morf
place 644 "$build/libmorf.a" lib/libmorf.a
for header in runtime/*.h runtime/*/*.h; do
    place 644 "$header" "include/morf/${header##*/}"
done
fill morf.pc.in lib/pkgconfig/morf.pc
fill morf-config-version.cmake.in lib/cmake/morf/morf-config-version.cmake
place 644 gen/install/morf-config.cmake lib/cmake/morf/morf-config.cmake
fill morf.1.in share/man/man1/morf.1
place 644 gen/install/completion.bash share/bash-completion/completions/morf
place 644 gen/install/completion.zsh share/zsh/site-functions/_morf

if [ "$goal" = install ]; then
    printf 'Installed morf %s in %s\n' "$version" "$root"
else
    for folder in include/morf lib/cmake/morf; do
        [ ! -d "$root/$folder" ] || [ -n "$(ls -A "$root/$folder")" ] || rmdir "$root/$folder"
    done
fi
