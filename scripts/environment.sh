# shellcheck shell=sh
# Sourced by the other scripts: makes what scripts/setup installed visible, behind whatever the machine already has.
TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/tictac
export PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin:$TOOLS/linters/bin:$TOOLS/browsers:$TOOLS/actionlint/bin:$TOOLS/maturin/bin"

has() { command -v "$1" >/dev/null 2>&1; }
# A runtime with no SDK cannot compile.
has_dotnet_on_path() { has dotnet && [ -n "$(dotnet --list-sdks 2>/dev/null)" ]; }
has_dotnet() { [ -d "${DOTNET_ROOT:-/nonexistent}/sdk" ] || has_dotnet_on_path; }

if ! has_dotnet && [ -d "$TOOLS/dotnet/lib/dotnet/sdk" ]; then
    export DOTNET_ROOT="$TOOLS/dotnet/lib/dotnet"
fi
