#!/bin/bash
# Gradescope runs this once, as root, when it builds the image.
set -eu
cd "${AUTOGRADER:-/autograder}/source"
languages=
# shellcheck source=/dev/null
. ./settings

packages=()
need() { command -v "$1" >/dev/null || packages+=("$2"); }
need setpriv util-linux
# Some base images have Java 8, which is too old.
javac -version 2>&1 | grep -Eq '^javac (1[1-9]|[2-9][0-9])' || packages+=(openjdk-17-jdk-headless)
if [ "$languages" = all ]; then
    need python3 python3
    need g++ g++
    need make make
    need cmake cmake
    [ -x "${DOTNET_ROOT:-}/dotnet" ] || need dotnet dotnet-sdk-8.0
fi
if [ ${#packages[@]} -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi

# A binary that cannot start here must fail the build, and not each student's run.
chmod 755 tictac
./tictac --version
