# shellcheck shell=bash
# Every rustc invocation: for the judge's core, and for the programs that it runs.
# run_tests.sh sources this file, and defines exit_with_error, run_core and these absolute paths.
: "${root:?}" "${scratch:?}"
target_directory=${CARGO_TARGET_DIR:-$root/target}
cache_directory=$target_directory/judge
edition=${EDITION:-2024}

# Runs a compile command with static linking, and falls back to dynamic linking.
# On Linux a static executable starts faster, but floating-point results such as cbrt's can differ.
# So only the core and a generator use this: their arithmetic does not decide a verdict.
try_static_link() {
  # The static relocation model is required where cc adds an rpath, as conda's does.
  local flags=(-C target-feature=+crt-static -C relocation-model=static)
  if [[ $OSTYPE == linux* ]] && "$@" "${flags[@]}" >/dev/null 2>&1; then return; fi
  "$@" # Only this invocation prints its diagnostics.
}

# Core

# Sets $core, and builds it on a cache miss. The cache key uses the previous build's source list,
# since adding a source changes a file on that list. lto=off and panic=abort only shorten the build.
build_core() {
  if set_core_path "$cache_directory/sources" 2>/dev/null && [[ -x $core && -s $core ]]; then
    return
  fi
  local requirements='Rust 1.100 or later, a 64-bit system and free disk space in TMPDIR'
  echo "Building the judge's core. It is cached for later runs." >&2
  { compile_core --emit dep-info -o "$scratch/core.d" &&
    sed -n 's/:$//p' "$scratch/core.d" >"$scratch/sources" &&
    set_core_path "$scratch/sources" &&
    try_static_link compile_core -O -C lto=off -C panic=abort -o "$scratch/core" >&2; } ||
    exit_with_error "cannot build the core; expected $requirements"
  install_atomically "$scratch/core" "$core"
  install_atomically "$scratch/sources" "$cache_directory/sources"
}

# Sets $core to a path with a checksum of this file and of the files in $source_list.
set_core_path() {
  local source_list=$1 checksum
  checksum=$({ cd -- "$root" && xargs cat src/judge/build.sh; } <"$source_list" | cksum) &&
    core=$cache_directory/core-$MACHTYPE-${checksum%% *}
}

# rustup selects the toolchain by working directory, and the caller's may pin one that is too old.
compile_core() (
  cd -- "$root" && TMPDIR=$scratch exec rustc --edition 2024 -A warnings src/judge/main.rs "$@"
)

# A concurrent run must never see an incomplete $destination.
install_atomically() {
  local source=$1 destination=$2
  { create_cache_directory &&
    cp -- "$source" "$destination-$$" &&
    mv -f -- "$destination-$$" "$destination"; } ||
    exit_with_error "cannot write to '$cache_directory'; set CARGO_TARGET_DIR to a writable path"
}

# `cargo clean --target-dir` deletes only a directory with this tag. An existing directory may hold
# the user's files, so it is not tagged.
create_cache_directory() {
  local tag='Signature: 8a477f597d28d172789f06886806bc55'
  if [[ ! -e $target_directory ]]; then
    mkdir -p -- "$target_directory" && echo "$tag" >"$target_directory/CACHEDIR.TAG" || return
  fi
  mkdir -p -- "$cache_directory"
}

# Solutions and helpers

# A failed command substitution leaves RUSTC empty. The default compiler would hide that failure.
validate_rustc_variable() {
  if [[ -z ${RUSTC-rustc} ]]; then
    exit_with_error 'RUSTC is empty; set it to the path of a compiler, or unset it to use rustc'
  fi
}

# Builds the solution in $directory, and the helpers that the other arguments name. The build with
# overflow checks runs in parallel, so that a hint does not have to wait for it.
build_solution() {
  local directory=$1 source=$1/source.rs source_name helper
  source_name=$(<"$directory/source_name")
  compile_program "$source" "$directory/program" -O \
    --remap-path-prefix "$source=${source_name//=/?}" >"$directory/diagnostics" &
  # Two LLVM passes merge identical panic calls, and a merged call has no line number.
  compile_program "$source" "$directory/checked" -O -C lto=off -C overflow-checks=on \
    -C debuginfo=1 --remap-path-prefix "$source=<source>" \
    -C llvm-args=-simplifycfg-sink-common=false -C llvm-args=-enable-tail-merge=false >/dev/null &
  for helper in "${@:2}"; do build_helper "$directory" "$helper" >&2; done
  wait
  if [[ -x $directory/program ]]; then
    cat -- "$directory/diagnostics"
    return 0
  fi
  print_solution_errors "$directory" "$source_name"
  run_core report-compile-error "$directory"
}

# rustc looks for a module or an included file in $directory, which means nothing to the user.
print_solution_errors() {
  local directory=$1 source_name=$2 prefix=$1/ line
  local missing_file_pattern="^error(\[E0583\]|: couldn't (read|find file))"
  if grep -Eq "$missing_file_pattern" "$directory/diagnostics"; then
    while IFS= read -r line; do printf '%s\n' "${line//"$prefix"/}"; done <"$directory/diagnostics"
    echo "note: $source_name is compiled alone, as on an online judge; copy the other file into it"
  else
    cat -- "$directory/diagnostics"
    diagnose_compile_error
  fi
}

# Builds a problem's checker, generator or brute force, if it has one.
build_helper() {
  local directory=$1 helper=$2
  local source=src/${directory##*/}/$helper.rs
  if [[ ! -e $root/$source ]]; then return; fi
  local args=("$root/$source" "$directory/$helper" -O -A warnings --remap-path-prefix "$root/=")
  if [[ $helper == generator ]]; then
    # A generator has no overflow checks, since its random arithmetic may wrap.
    try_static_link compile_program "${args[@]}" && return
  else
    compile_program "${args[@]}" -C overflow-checks=on && return
  fi
  diagnose_compile_error
  exit_with_error "$source does not compile"
}

# The source file is the cause only if an empty program compiles. The edition may be the cause too,
# and rustc rarely reports that.
diagnose_compile_error() {
  local help='check RUSTC, EDITION and TMPDIR'
  if ! { echo 'fn main() {}' >"$scratch/empty.rs" &&
    compile_program "$scratch/empty.rs" "$scratch/empty" -O >/dev/null; }; then
    exit_with_error "'${RUSTC-rustc}' cannot compile an empty program as edition $edition; $help"
  fi
  echo "note: this file was compiled as edition $edition; set EDITION to use another edition"
}

compile_program() {
  local source=$1 executable=$2 flags=("${@:3}")
  # On macOS only the linker can set a stack size above 64 MB. The core must not have this flag,
  # or its setrlimit call would fail.
  if [[ $OSTYPE == darwin* ]]; then flags+=(-C 'link-arg=-Wl,-stack_size,0x10000000'); fi
  TMPDIR=$scratch "${RUSTC-rustc}" --edition "$edition" --crate-name solution \
    "${flags[@]}" -o "$executable" "$source" </dev/null 2>&1 && [[ -x $executable ]]
}
