#!/usr/bin/env bash
# Records 20 runs of the suite in FOLDER/same and, between them, 10 with the slowdowns in FOLDER/slower.
# It needs libbenchmark-dev, and takes about three minutes.
set -euo pipefail
folder=${1:?usage: record.sh FOLDER}
mkdir -p "$folder/same" "$folder/slower"
c++ -std=c++20 -O2 "$(dirname "${BASH_SOURCE[0]}")/noisesuite.cpp" -lbenchmark -o "$folder/noisesuite"

record() {
    "$folder/noisesuite" --benchmark_repetitions=10 --benchmark_min_time=0.008 --benchmark_out="$folder/$1.json" &>/dev/null
}

for round in {01..10}; do
    record "same/${round}a"
    NOISESUITE_SLOWER=1 record "slower/$round"
    record "same/${round}b"
done
rm "$folder/noisesuite"
