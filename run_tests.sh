#!/usr/bin/env bash
# The local judge's harness. It builds each solution, loops over its cases, and prints a summary.
# The core, which is the Rust in src/judge/, runs each case under its limits and diffs the output.
# src/judge/build.sh invokes rustc. Both scripts support bash 3.2, which macOS ships.
set -u -o pipefail
shopt -s nullglob

usage='usage: ./run_tests.sh [BINARY|CASE]...
       ./run_tests.sh BINARY FILE.rs [CASE]...
       ./run_tests.sh [BINARY] [FILE.rs] test/*.in
       ./run_tests.sh run [BINARY] [FILE.rs] < INPUT
       ./run_tests.sh stress BINARY [FILE.rs] [COUNT [SEED]]
       ./run_tests.sh explain CASE

Judges solutions on test cases. With no argument, judges every binary on its saved cases.

  BINARY     the solution bin/BINARY.rs
  CASE       the saved case inputs/CASE.txt, whose answer is expected/BINARY/CASE.txt
  FILE.rs    a source file to judge instead of BINARY; without BINARY, it sets its own limits
  test/*.in  external cases: NAME.in with NAME.out or NAME.ans, or in/FILE with out/FILE

  run        run a solution on stdin, and print its output, CPU time and memory
  stress     judge COUNT random cases (default 10000), and save the first that fails
  explain    print an optimal solution of a light_out or card_pairs case

Environment: RUSTC, EDITION, NO_COLOR, RUST_BACKTRACE, TMPDIR, CARGO_TARGET_DIR; see README.md.
Exit status: 0 if every case passes, 1 if any fails, 2 on a usage error or a judge error.'

judge_saved_cases() {
  local directory input answer passed_count=0 failed_count=0
  for directory in "$scratch"/bin/*; do
    run_core print-limits "$directory"
    if build_solution "$directory" checker; then
      while IFS= read -r -d '' input && IFS= read -r -d '' answer; do
        # The core runs the program, diffs its output against the answer, and prints the verdict.
        if run_core judge-case "$directory" "$input" "$answer"; then
          passed_count=$((passed_count + 1))
        fi
      done <"$directory/cases" || exit 2
    fi
    rm -rf -- "$directory"
  done
  if [[ -e $scratch/unjudged ]]; then
    printf '\nNot judged:\n'
    cat -- "$scratch/unjudged"
  fi
  if [[ -e $scratch/failures ]]; then # The core appends one line per failure.
    printf '\nFailures:\n'
    cat -- "$scratch/failures"
    failed_count=$(wc -l <"$scratch/failures") || exit 2
  fi
  printf '\n%d passed, %d failed\n' "$passed_count" "$failed_count" || exit 2
  ((passed_count > 0 && failed_count == 0))
}

# Runs one step of the core. Returns 1 if the solution failed, and exits with 2 on an error.
run_core() {
  "$core" "$root" "$scratch" "$@"
  local status=$?
  if ((status > 2)); then
    exit_with_error "the core crashed with status $status; to rebuild it, delete $core"
  fi
  if ((status == 2)); then exit 2; fi
  return "$status"
}

exit_with_error() {
  local message=$1
  printf 'run_tests.sh: %s\n' "${message//[[:cntrl:]]/?}" >&2
  exit 2
}

# The second rm removes any file that a linker, having outlived rustc, created during the first.
remove_scratch() {
  trap '' HUP INT QUIT TERM
  wait
  rm -rf -- "$scratch" 2>/dev/null || rm -rf -- "$scratch"
}

for arg in "$@"; do
  case $arg in
    -h | --help) echo "$usage" && exit ;;
    -*) exit_with_error "unknown option '$arg'; see --help" ;;
  esac
done
case $OSTYPE in
  msys* | cygwin*) exit_with_error 'the local judge needs WSL 2 on Windows; cargo run does not' ;;
esac

# The traps precede mkdir. It runs in the background, so that remove_scratch can wait for it.
scratch=${TMPDIR:-/tmp}/run_tests.$$.$RANDOM$RANDOM
if [[ $scratch != /* ]]; then scratch=$PWD/$scratch; fi
trap remove_scratch EXIT
trap 'trap - INT; kill -INT $$' INT # Otherwise Ctrl-C may not stop a calling loop in bash 3.2.
trap 'trap "" HUP; exit 129' HUP # A closing terminal sends two; the second must be ignored.
trap 'exit 131' QUIT # Otherwise bash survives Ctrl-\, and reports that the core crashed.
mkdir -m 700 -- "$scratch" "$scratch/bin" &
if ! wait $!; then
  trap - EXIT
  exit_with_error "cannot create a directory in TMPDIR '${TMPDIR:-/tmp}'"
fi

script=$0
if [[ -L $script ]]; then script=$(readlink -f -- "$script") || exit 2; fi
root=$(CDPATH='' cd -- "$(dirname -- "$script")" && pwd) || exit 2
# shellcheck source=src/judge/build.sh
source "$root/src/judge/build.sh" || exit 2
if [[ ${1-} != explain ]]; then validate_rustc_variable; fi
build_core

# src/judge/main.rs lists the steps. select creates a build directory for each selected solution.
case ${1-} in
  explain) run_core "$@" ;;
  run)
    run_core select "$@"
    build_solution "$scratch"/bin/* >&2 && run_core run "$scratch"/bin/*
    ;;
  stress)
    run_core select "$@"
    run_core print-limits "$scratch"/bin/*
    build_solution "$scratch"/bin/* generator brute checker &&
      run_core stress "$scratch"/bin/* "${@:2}"
    ;;
  *)
    run_core select "$@"
    judge_saved_cases
    ;;
esac
