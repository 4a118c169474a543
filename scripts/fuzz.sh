#!/usr/bin/env bash
# Fuzzes each stage of the reader for SECONDS (default: 150), starting from generated files.
# Needs cargo-fuzz.
# Usage: scripts/fuzz.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${NINEBENCH:-}" ] || cargo build --release --locked
ninebench=${NINEBENCH:-target/release/ninebench}
seeds=fuzz/corpus/texts
packed=fuzz/corpus/packed
mkdir -p "$seeds" "$packed"

for size in 4 6 9; do
  for format in line board csv; do
    "$ninebench" generate --size "$size" --count 3 --format "$format" >"$seeds/$size.$format"
  done
  "$ninebench" generate --size "$size" --count 3 --json >"$seeds/$size.jsonl"
  sed 's/./&,/g' "$seeds/$size.line" >"$seeds/$size.cells"
  sed -E 's/\./0/g; s/./&,/g; s/.*/[[&]]/' "$seeds/$size.line" >"$seeds/$size.lists"
  sed -E 's/[^,]+/"&"/g; s/\.\./\n../' "$seeds/$size.csv" >"$seeds/$size.quoted"
  sed '1s/^/[/; $!s/$/,/; $s/$/]/' "$seeds/$size.jsonl" >"$seeds/$size.json"
  sed -E 's/.*/<game data="&"\/>/' "$seeds/$size.line" >"$seeds/$size.xml"
  sed -E 's/.*/{"puzzle":["&"],"level":[1]}/; q' "$seeds/$size.line" >"$seeds/$size.columns"
done
iconv -t UTF-16 "$seeds/4.csv" >"$packed/4.utf16"
python3 -m zipfile -c "$packed/4.zip" "$seeds/4.csv" "$seeds/4.board"
gzip -c "$seeds/4.csv" >"$packed/4.gz"
for ending in tar tar.bz2 tar.xz; do
  python3 -m tarfile -c "$packed/4.$ending" "$seeds/4.csv"
done
cp tests/fixtures/columns/*.np[yz] "$packed"

# Without a sanitizer this runs on stable Rust. The reader has no unsafe code for one to watch.
# Tracing comparisons would take two thirds of the time, and the seeds have the magic numbers.
fuzz() {
  mkdir -p "fuzz/corpus/$1"
  cargo fuzz run --sanitizer none --no-trace-compares "$1" "fuzz/corpus/$1" "$2" -- \
    -max_total_time="$seconds" -timeout=10 -rss_limit_mb=1024 -max_len="$3" -print_final_stats=1
}
seconds=${1:-150}
fuzz container "$packed" 4096
fuzz detect "$seeds" 512
fuzz records "$seeds" 1024
fuzz rows "$seeds" 512
