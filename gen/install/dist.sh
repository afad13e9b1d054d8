#!/bin/sh
# dist.sh NAME TARBALL: packs the sources into a folder called NAME. It needs no git, so that a
# tarball can make another, and gives the same bytes for the same sources.
set -eu
name=$1 tarball=$2
trap 'rm -f "$tarball.part"' EXIT
tar --create --use-compress-program='gzip -9n' --file "$tarball.part" \
    --sort=name --owner=0 --group=0 --numeric-owner --mode=go=rX,u+rw \
    --mtime="@${SOURCE_DATE_EPOCH:-946684800}" --transform "s,^,$name/,S" \
    --exclude=build --exclude=__pycache__ --exclude='*.actual.png' --exclude='*.diff.png' \
    .ci .clang-format .clang-tidy .gitignore LICENSE Makefile README.md \
    docs examples gen runtime templates tests
mv "$tarball.part" "$tarball"
