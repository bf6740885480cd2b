#!/usr/bin/env bash
# Scores `benchlens run` on the suite, whose every fifth case does 10% more work in the candidate.
# It needs libbenchmark-dev. Words after BENCHLENS go in front of it, such as a program that loads the machine.
set -euo pipefail
benchlens=${1:?usage: settle.sh BENCHLENS [WRAPPER...]}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
c++ -std=c++20 -O2 "$(dirname "${BASH_SOURCE[0]}")/noisesuite.cpp" -lbenchmark -o "$folder/noisesuite"

"${@:2}" "$benchlens" run --reference "$folder/noisesuite" --candidate "NOISESUITE_SLOWER=1 $folder/noisesuite" \
    --harness gbench --threshold 5 --budget 60s --results "$folder/results" --format csv |
    awk -F, 'NR > 1 { for (i = NF; i > 0; --i) if ($i ~ /^(regressed|improved|unchanged|inconclusive)$/) n[(NR % 5 == 2 ? "slowed " : "same ") $i]++ }
        END { for (kind in n) print kind ": " n[kind] }' | sort
