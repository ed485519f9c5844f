# shellcheck shell=sh
# Sourced by scripts that build for Windows and run the result under Wine, with Python and a JDK for Windows.
# shellcheck source=scripts/cross-rust.sh
. scripts/cross-rust.sh

export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER="$PWD/scripts/wine-link"
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="-C linker-flavor=msvc"
export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER=wine
# For the C code in a dependency of the benchmarks.
export CC_x86_64_pc_windows_msvc=x86_64-w64-mingw32-gcc
mkdir -p "$CARGO_TARGET_DIR"
ln -sf "$(rustc --print target-libdir)/../bin/llvm-ar" "$CARGO_TARGET_DIR/llvm-lib"
export AR_x86_64_pc_windows_msvc="$CARGO_TARGET_DIR/llvm-lib"
export WINEPREFIX="$CARGO_TARGET_DIR/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
# Stops this folder's Wine, with anything that a failed test left in it.
trap 'wineserver --kill || true' EXIT

# Rust's library takes its random numbers from a file that Wine 8 lacks.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -d "$WINEPREFIX" ] || wineboot --init
[ -f "$random" ] || x86_64-w64-mingw32-gcc -shared -o "$random" -x c - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *, unsigned long);
int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
END

tools=$CROSS_RUST-windows-tools
[ -d "$tools" ] ||
    micromamba create --yes --quiet --prefix "$tools" --platform win-64 --channel conda-forge python=3.11 openjdk=17
export WINEPATH="Z:$tools;Z:$tools/Library/bin" JAVA_HOME="Z:$tools/Library/lib/jvm"
