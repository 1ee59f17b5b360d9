#!/usr/bin/env bash
# Builds the fuzzers, runs each for a time, asks Dawn and naga about what they translated, and
# reports the coverage of src/. With 0 seconds it only replays the seeds and the regression inputs.
#
#   fuzzers/run.sh [SECONDS [FUZZER...]]
set -euo pipefail
# shellcheck source=tools/setup/test-env.sh
source "$(dirname "$0")/../tools/setup/test-env.sh"
need_packages clang-19 libclang-rt-19-dev llvm-19
cd "$root"

seconds=${1:-60}
fuzzers=("${@:2}")
((${#fuzzers[@]})) || fuzzers=(bytes control_flow module options)
work=build-fuzz/campaign

cmake --preset fuzz
cmake --build --preset fuzz
rm -rf $work/{seeds,output,profiles}
mkdir -p $work/{seeds/control_flow,output,findings}
node fuzzers/seeds.mjs $work/seeds

# The entropic schedule, and a stack trace for each allocation, would each take a third of the time.
# Run a finding again to get the traces.
export ASAN_OPTIONS=${ASAN_OPTIONS:-malloc_context_size=0}
status=0
objects=()
for name in "${fuzzers[@]}"; do
  flags=(-entropic=0 -max_len=16384 -timeout=20 "-artifact_prefix=$work/findings/$name-" -verbosity=0 -print_final_stats=1)
  if ((seconds)); then flags+=("-max_total_time=$seconds"); else flags+=(-runs=0); fi
  case $name in
    bytes) flags+=("$work/seeds/module") ;;
    control_flow) flags+=(-max_len=200) ;;
    options) flags+=("-dict=$work/seeds/options.dict") ;;
  esac
  echo "==== $name"
  # The corpus is kept, so a campaign goes on where the last one stopped.
  mkdir -p "$work/corpus/$name"
  SPV2WGSL_FUZZ_OUTPUT=$work/output LLVM_PROFILE_FILE=$work/profiles/$name.profraw \
    "build-fuzz/${name}_fuzzer" "$work/corpus/$name" "$work/seeds/$name" "${flags[@]}" || status=1
  objects+=(-object "build-fuzz/${name}_fuzzer")
done

node fuzzers/check_wgsl.mjs $work/output || status=1
llvm-profdata-19 merge -o $work/coverage.profdata $work/profiles/*.profraw
llvm-cov-19 report -instr-profile $work/coverage.profdata "${objects[@]}" -sources src \
  -show-region-summary=false -show-branch-summary=false >$work/coverage.txt
awk '/^TOTAL/ { print "lines of src/ covered:", $NF }' $work/coverage.txt
exit "$status"
