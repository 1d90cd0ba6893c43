#!/usr/bin/env bash
# What a library adds to a build: the user CPU of a clean dev build of a one-test crate, and of
# rebuilding a file of 100 tests after an edit. Usage: benches/build-cost.sh [ROUNDS]
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

rounds=${1:-3}
if ! [[ $rounds =~ ^[1-9][0-9]*$ ]]; then
    echo "error: ROUNDS must be a positive whole number, not '$rounds'" >&2
    exit 2
fi

gainsay=$(cd "$(dirname "$0")/../crates/gainsay" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# A shared target folder or a compiler cache would make the build a warm one.
export CARGO_TARGET_DIR=$scratch/target RUSTC_WRAPPER=
unset CARGO_INCREMENTAL

# Several types, so that the tests do not all share one instance of each generic function.
types=(u8 i64 String 'Vec<i32>' 'Option<bool>' '(u16, char)' 'Vec<String>')

write_tests() { # library, count
    echo "use $1::prelude::*;"
    for ((i = 0; i < $2; i++)); do
        local test="fn test_$i(x: ${types[i % ${#types[@]}]}, n: u32)"
        local body="{ assert!(format!(\"{x:?}{n}\").len() + $i > 1); }"
        case $1 in
            gainsay) echo "#[given] $test $body" ;;
            proptest) echo "proptest! { #[test] $test $body }" ;;
        esac
    done
}

build_seconds() {
    local TIMEFORMAT=%U
    { time cargo test --quiet --offline --no-run 2>&3; } 3>&2 2>&1
}

# Adds one round's two figures to the files of a row.
measure() { # row, library, dependency
    mkdir -p "$scratch/crate/tests"
    cd "$scratch/crate"
    rm -f Cargo.lock
    printf '[package]\nname = "user"\nedition = "2024"\n[workspace]\n[dev-dependencies]\n%s = { %s }\n' \
        "$2" "$3" >Cargo.toml
    # Cargo builds a path dependency incrementally, and one from a registry or from git never.
    printf '[profile.dev.package."*"]\nincremental = false\n' >>Cargo.toml
    write_tests "$2" 1 >tests/properties.rs
    cargo fetch --quiet
    rm -rf "$CARGO_TARGET_DIR"
    build_seconds >>"$scratch/$1.clean"

    write_tests "$2" 100 >tests/properties.rs
    build_seconds >/dev/null
    echo "#[test] fn edit() {}" >>tests/properties.rs
    build_seconds >>"$scratch/$1.rebuild"
}

median() { # file
    sort -n "$scratch/$1" | sed -n "$((rounds / 2 + 1))p"
}

rows=('proptest' 'proptest, only `std`' 'gainsay' 'gainsay, no default features')

# Each round builds every row in turn, so that a busy spell slows them all alike.
for _ in $(seq "$rounds"); do
    measure 0 proptest 'version = "=1.12.0"'
    measure 1 proptest 'version = "=1.12.0", default-features = false, features = ["std"]'
    measure 2 gainsay "path = '$gainsay'"
    measure 3 gainsay "path = '$gainsay', default-features = false"
done

echo "Build cost: user CPU seconds in the dev profile, medians of $rounds rounds."
echo
echo '| Library | Clean build, one test | proptest = 1 | Rebuild, 100 tests |'
echo '|---|---|---|---|'
for row in "${!rows[@]}"; do
    clean=$(median "$row.clean")
    ratio=$(awk "BEGIN { print $clean / $(median 0.clean) }")
    printf '| %s | %.1f | %.2f | %.2f |\n' "${rows[row]}" "$clean" "$ratio" "$(median "$row.rebuild")"
done
