#!/bin/sh
# Writes the archive and the wheel of one executable. host/make/dist.mk calls it.
set -eu
version=$1 glibc=$2 executable=$3 processor=$4 out=$5

name=ordo-$version-linux-$processor
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

# Shows a command's output only if it fails.
quietly() {
    "$@" > "$stage/log" 2>&1 || { cat "$stage/log" >&2; exit 1; }
}

make --silent install EXECUTABLE="$executable" DESTDIR= PREFIX="$stage/$name"
mkdir "$stage/finished"
tar --create --gzip --file "$stage/finished/$name.tar.gz" --directory "$stage" \
    --sort=name --owner=0 --group=0 --numeric-owner "$name"

quietly env ORDO_EXECUTABLE="$executable" ORDO_PROCESSOR="$processor" \
    python -m hatchling build --target wheel --directory "$stage/untagged"
quietly auditwheel repair --wheel-dir "$stage/finished" "$stage"/untagged/*.whl
# This fails if auditwheel found a symbol of a later C library.
ls "$stage"/finished/*manylinux_"$(echo "$glibc" | tr . _)"*.whl > /dev/null

mkdir -p "$out"
rm -f "$out"/ordo-*
mv "$stage"/finished/* "$out"
du --human-readable "$out"/ordo-*
