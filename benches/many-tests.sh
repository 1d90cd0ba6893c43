#!/usr/bin/env bash
# What a passing test costs: the CPU time of running 1,000 trivial properties, under `cargo test` and
# under nextest, after each has failed once and been fixed. Usage: benches/many-tests.sh [ROUNDS]
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C RUST_BACKTRACE=0

rounds=${1:-3}
if ! [[ $rounds =~ ^[1-9][0-9]*$ ]]; then
    echo "error: ROUNDS must be a positive whole number, not '$rounds'" >&2
    exit 2
fi

benches=$(cd "$(dirname "$0")" && pwd)
scratch=$benches/target/many-tests
export CARGO_TARGET_DIR=$scratch/target
rm -rf "$scratch"/{none,proptest,gainsay,times}
mkdir -p "$scratch/times"

types=(u8 i64 bool char 'Option<u16>')

# 50 files of 20 tests, which all fail while `BROKEN` is set.
write_crate() { # library, dependency
    mkdir -p "$scratch/$1/src"
    cd "$scratch/$1"
    printf '[package]\nname = "with-%s"\nedition = "2024"\n[lib]\ndoctest = false\n' "$1" >Cargo.toml
    printf '[workspace]\n[dev-dependencies]\n%s\n' "$2" >>Cargo.toml
    {
        echo '#![cfg(test)]'
        echo 'static IS_BROKEN: std::sync::LazyLock<bool> ='
        echo '    std::sync::LazyLock::new(|| std::env::var_os("BROKEN").is_some());'
        printf 'mod part_%s;\n' {0..49}
    } >src/lib.rs
    for ((i = 0; i < 1000; i++)); do
        local test="fn test_$i(_x: ${types[i % ${#types[@]}]}, n: u32)"
        local body="{ assert!(n < 1000 + $i || !*crate::IS_BROKEN); }"
        case $1 in
            none) echo "#[test] fn test_$i() { assert!(!*crate::IS_BROKEN); }" ;;
            gainsay) echo "#[gainsay::given] $test $body" ;;
            proptest) echo "proptest::proptest! { #[test] $test $body }" ;;
        esac >>"src/part_$((i / 20)).rs"
    done
    cargo test --quiet --no-run
    if BROKEN=1 cargo test --quiet &>/dev/null; then
        echo "error: the broken tests of $1 have passed" >&2
        exit 1
    fi
    cargo test --quiet >/dev/null
}

cpu_seconds() { # command
    local TIMEFORMAT='%U %S'
    { time "$@" &>"$scratch/log"; } 2>&1 | awk '{ print $1 + $2 }'
}

measure() { # row, library
    cd "$scratch/$2"
    cpu_seconds cargo test --quiet >>"$scratch/times/$1.libtest"
    cpu_seconds cargo nextest run --status-level fail >>"$scratch/times/$1.nextest"
}

median() { # file
    sort -n "$scratch/times/$1" | sed -n "$((rounds / 2 + 1))p"
}

write_crate none ''
write_crate proptest 'proptest = "=1.12.0"'
write_crate gainsay "gainsay = { path = '$benches/../crates/gainsay' }"

rows=('empty `#[test]`s' 'proptest' 'gainsay' 'gainsay, no database')

# Each round runs every row in turn, so that a busy spell slows them all alike.
for _ in $(seq "$rounds"); do
    measure 0 none
    measure 1 proptest
    measure 2 gainsay
    GAINSAY_DATABASE=off measure 3 gainsay
done

echo "1,000 passing tests: CPU seconds in the dev profile, medians of $rounds rounds."
echo
echo '| Tests | `cargo test` | nextest |'
echo '|---|---|---|'
for row in "${!rows[@]}"; do
    printf '| %s | %.2f | %.2f |\n' "${rows[row]}" "$(median "$row.libtest")" "$(median "$row.nextest")"
done
