# shellcheck shell=bash
# Sourced by every step.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

root=$PWD
# Toolchains and builds. Steps share them, so that each crate is compiled as few times as it can be.
work=${QUADSPARK_CI_DIR:-$root/target/ci}
mkdir -p "$work"

install_packages() {
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>&1 | sort -u) != installed ]]; then
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
    fi
}

# build_with_cmake NAME [OPTION...] builds and installs the library, into $work/NAME/prefix.
build_with_cmake() {
    local folder=$work/$1
    shift
    cmake -S . -B "$folder/build" --log-level=WARNING "-DQUADSPARK_CARGO_DIR=$work/cargo" "$@"
    cmake --build "$folder/build"
    rm -rf "${folder:?}/prefix"
    cmake --install "$folder/build" --prefix "$folder/prefix" >/dev/null
}

# With these options, cargo shares the dependencies that build_with_cmake has compiled.
host=$(rustc --print host-tuple)
# shellcheck disable=SC2034
beside_cmake=(--target "$host" --target-dir "$work/cargo") release=$work/cargo/$host/release

# The oldest Rust that Cargo.toml admits, with the standard libraries of other platforms.
use_oldest_rust() {
    export PATH=$work/rust/bin:$PATH
    rustc --version | grep -F " $(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)." || fail "run .ci/install"
}

# The call fuzzer ends with a hash of every vertex that it had written.
fuzz_seeds=(0 300)
native_fuzz_hash() {
    local fuzzer=(bash .ci/fuzz)
    # .ci/run has built it already.
    [[ -z ${QUADSPARK_CI_LOGS-} ]] || fuzzer=("$work/calls")
    "${fuzzer[@]}" "${fuzz_seeds[@]}" | tail -n 1
}

# check_fuzz_hash EXPECTED COMMAND...
check_fuzz_hash() {
    local printed
    printed=$("${@:2}" "${fuzz_seeds[@]}")
    grep -Fx "$1" <<<"$printed" || fail "the call fuzzer should end with '$1', but printed: $printed"
}

# write_game FILE HEADER... writes a C file that exports only `game`, and uses each function that the headers name.
write_game() {
    {
        printf '#include <%s>\n' quadspark.h quadspark/cocos2dx/mirror.h
        echo 'void (*const game[])(void) = {'
        comm -12 <(functions_in "${@:2}") <(functions_in include/quadspark.h include/quadspark/cocos2dx/mirror.h) |
            sed 's/.*/(void (*)(void))&,/'
        echo '};'
    } >"$1"
}

functions_in() {
    sed 's|//.*||' "$@" | grep -oP 'qs_\w+(?=\()' | sort -u
}

# shellcheck disable=SC2034
adapter_headers=(include/quadspark/cocos2dx.hpp include/quadspark/cocos2dx/*.h*)

exports_only_the_game() {
    diff <(echo game) <(nm --dynamic --defined-only --format=just-symbols "$1") || fail "the exports of $1"
}

# check_adapter_size BYTES WHERE
check_adapter_size() {
    echo "bytes added: $1 by the adapter $2"
    (($1 > 100000 && $1 <= 1200000)) || fail "the adapter's limit is 1.2 MB"
}

# For builds whose dependencies would take longer to optimise than to run.
# shellcheck disable=SC2034
quickly=(--config 'profile.dev.package."*".opt-level=0' --config 'profile.dev.package."*".debug=false')
