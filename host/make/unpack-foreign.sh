#!/bin/sh
# Unpacks Debian packages of another architecture into FOLDER/root. Apt keeps its lists in FOLDER
# too, so the machine's own packages stay as they are.
# Usage: unpack-foreign.sh ARCHITECTURE FOLDER PACKAGE...
set -eu
architecture=$1 folder=$2
shift 2

rm -rf "$folder"
mkdir -p "$folder/lists/partial" "$folder/root"
cd "$folder"

foreign_apt() {
    apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o Dir::State::lists="$PWD/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

foreign_apt update
foreign_apt download "$@"
for package in *.deb; do
    dpkg-deb --extract "$package" root
done
