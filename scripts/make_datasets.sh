#!/usr/bin/env bash
# Remakes the bundled datasets, byte for byte, in FOLDER (default: datasets). Takes a few minutes.
# Usage: scripts/make_datasets.sh [FOLDER]
set -euo pipefail
cd "$(dirname "$0")/.."
folder=${1:-datasets}
[ -n "${NINEBENCH:-}" ] || cargo build --release --locked

make() {
  local name=$1
  shift
  "${NINEBENCH:-target/release/ninebench}" generate "$@" --format csv --out "$folder/$name.csv"
}

mkdir -p "$folder"
make easy --seed 1 --count 1500 --clues 38
make medium --seed 2 --count 1000 --clues 30
make minimal --seed 3 --count 300
make hard --seed 4 --count 100 --hard --steps 20000
