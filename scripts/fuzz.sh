#!/usr/bin/env bash
# Fuzzes the reader for SECONDS (default: 600), starting from generated files. Needs cargo-fuzz.
# Usage: scripts/fuzz.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/.."
[ -n "${NINEBENCH:-}" ] || cargo build --release --locked
ninebench=${NINEBENCH:-target/release/ninebench}
seeds=fuzz/corpus/reader
mkdir -p "$seeds"

for size in 4 6 9 16; do
  for format in line board csv; do
    "$ninebench" generate --size "$size" --count 3 --format "$format" >"$seeds/$size.$format"
  done
  "$ninebench" generate --size "$size" --count 3 --json >"$seeds/$size.jsonl"
  sed 's/./&,/g' "$seeds/$size.line" >"$seeds/$size.cells"
  sed -E 's/\./0/g; s/./&,/g; s/.*/[[&]]/' "$seeds/$size.line" >"$seeds/$size.lists"
  sed -E 's/[^,]+/"&"/g; s/\.\./\n../' "$seeds/$size.csv" >"$seeds/$size.quoted"
  sed '1s/^/[/; $!s/$/,/; $s/$/]/' "$seeds/$size.jsonl" >"$seeds/$size.json"
done
gzip -c "$seeds/4.csv" >"$seeds/4.gz"
iconv -t UTF-16 "$seeds/4.csv" >"$seeds/4.utf16"
python3 -m zipfile -c "$seeds/4.zip" "$seeds/4.csv" "$seeds/4.board"

# Without a sanitizer this runs on stable Rust. The reader has no unsafe code for one to watch.
cargo fuzz run --sanitizer none reader -- \
  -max_total_time="${1:-600}" -timeout=10 -rss_limit_mb=1024 -max_len=4096
