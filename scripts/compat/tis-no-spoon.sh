#!/usr/bin/env bash
# Judges the Hashiwokakero solver on small random boards against the brute force, unsolvable ones
# too, and then on the outside boards under $JUDGE_DATA.
set -euo pipefail
cd "$(dirname "$0")/../.."

judge() { cargo run --quiet -p judge -- "$@"; }

judge stress tis-no-spoon --against problems/tis-no-spoon/brute.rs --seed 1 --runs 2000 --max-size 10

for folder in tis-no-spoon hashi-benchmark; do
    if [ -d "${JUDGE_DATA:-}/$folder" ]; then
        judge run tis-no-spoon --cases "$JUDGE_DATA/$folder"
    else
        echo "JUDGE_DATA has no $folder, so those boards are not judged."
    fi
done
