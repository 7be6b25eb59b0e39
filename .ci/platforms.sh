# shellcheck shell=bash
# Sourced by the steps that build for other platforms.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# shellcheck disable=SC2034
toolchains=$root/tests/platforms/toolchains
mkdir -p "$work/bin"
ln -sf /usr/lib/llvm-19/bin/clang "$work/bin/clang-cl"
# clang joins architectures by calling this name.
ln -sf /usr/lib/llvm-19/bin/llvm-lipo "$work/bin/lipo"
export PATH=$work/bin:/usr/lib/llvm-19/bin:$PATH

# make_bundle NAME TARGET... builds $work/NAME/bundle, with the default features, on the oldest Rust.
make_bundle() {
    local IFS=,
    PATH=$work/rust/bin:$PATH cmake "-DTARGETS=${*:2}" "-DOUTPUT=$work/$1/bundle" \
        "-DQUADSPARK_CARGO=$root/.ci/quick-cargo" "-DQUADSPARK_CARGO_DIR=$work/$1/cargo" -P cmake/Bundle.cmake
}

# build_tests BUNDLE FOLDER [OPTION...] builds tests/platforms, with neither cargo nor rustc to be found.
build_tests() (
    export PATH=$work/bin:/usr/lib/llvm-19/bin:/usr/bin:/bin HOME=/nonexistent CARGO_HOME=/nonexistent
    ! command -v cargo rustc || fail "Rust is on the path"
    rm -rf "$2"
    cmake -S tests/platforms -B "$2" --log-level=WARNING "-DQUADSPARK=$1" "${@:3}"
    cmake --build "$2" --parallel 2 >/dev/null
)

# run_tests FOLDER SUFFIX [RUNNER...] runs what build_tests built. The hash must be $expected.
run_tests() {
    "${@:3}" "$1/buffers$2"
    "${@:3}" "$1/float_mode$2"
    "${@:3}" "$1/play$2" examples/effects/fire.plist | tail -n 1 | grep -E ' [0-9]{3} quads' || fail "play in $1"
    check_fuzz_hash "${expected:?}" "${@:3}" "$1/calls$2"
    echo "the C tests passed in $1"
}
