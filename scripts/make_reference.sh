#!/usr/bin/env bash
# Remakes results/reference, the run that the README shows. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --locked
rm -rf results/reference
target/release/ninebench bench --out results/reference
# Of the charts as separate files, only the README's is kept.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
target/release/ninebench report --quiet results/reference --out "$scratch" >/dev/null
mkdir results/reference/charts
cp "$scratch/charts/speed-up.svg" results/reference/charts/
