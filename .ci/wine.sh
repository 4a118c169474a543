#!/usr/bin/env bash
# Prepares a Rust toolchain to build for Windows, and Wine to run what it builds.
# Usage: .ci/wine.sh TOOLCHAIN. That must hold the standard library's sources, and is changed.
# It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64, and makes the folder WINEPREFIX.
set -euo pipefail
rustlib=$1/lib/rustlib
target=x86_64-pc-windows-gnu

# Cargo builds the standard library from its sources, but not these two files that start a program.
mkdir -p "$rustlib/$target/lib"
for name in rsbegin rsend; do
  RUSTC_BOOTSTRAP=1 "$1/bin/rustc" --target "$target" --emit=obj \
    "$rustlib/src/rust/library/rtstartup/$name.rs" -o "$rustlib/$target/lib/$name.o"
done

# Wine 8 lacks the library from which Rust takes random numbers.
wine wineboot --init 2>/dev/null
x86_64-w64-mingw32-gcc -shared -x c - -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
