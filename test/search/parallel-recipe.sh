#!/usr/bin/env bash
# Runs the manual's recipe for GNU parallel on this machine alone, and compares its result with that of one search.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

mkdir bin
ln -s "$root/bin/life.js" bin/life
export PATH="$folder/bin:$PATH"
sed -n '/^```sh parallel-search.sh$/,/^```$/{/^```/!p}' "$root/docs/search.md" > parallel-search.sh
echo : > machines

sh parallel-search.sh recipe 2000
life search --root recipe --soups 2000 --format json | cmp - recipe.json
echo "The recipe for GNU parallel gives what one search does."
