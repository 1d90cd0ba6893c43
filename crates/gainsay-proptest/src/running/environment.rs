//! The `PROPTEST_*` variables. As in gainsay, an empty one is not set.

use crate::test_runner::Config;
use gainsay::__proptest::warn;
use std::env;
use std::str::FromStr;
use std::sync::{LazyLock, Mutex, PoisonError};

pub(crate) static DEFAULT_CONFIG: LazyLock<Config> =
    LazyLock::new(|| contextualize_config(Config::without_variables()));

const NUMBER: &str = "a whole number";

/// `config`, with each setting whose variable is set taken from that.
pub fn contextualize_config(mut config: Config) -> Config {
    read("PROPTEST_CASES", NUMBER, &mut config.cases);
    read("PROPTEST_MAX_LOCAL_REJECTS", NUMBER, &mut config.max_local_rejects);
    read("PROPTEST_MAX_GLOBAL_REJECTS", NUMBER, &mut config.max_global_rejects);
    read("PROPTEST_MAX_FLAT_MAP_REGENS", NUMBER, &mut config.max_flat_map_regens);
    read("PROPTEST_TIMEOUT", NUMBER, &mut config.timeout);
    read("PROPTEST_MAX_SHRINK_TIME", NUMBER, &mut config.max_shrink_time);
    read("PROPTEST_MAX_SHRINK_ITERS", NUMBER, &mut config.max_shrink_iters);
    read("PROPTEST_MAX_DEFAULT_SIZE_RANGE", NUMBER, &mut config.max_default_size_range);
    read("PROPTEST_VERBOSE", NUMBER, &mut config.verbose);
    read("PROPTEST_RNG_SEED", NUMBER, &mut config.rng_seed);
    read("PROPTEST_RNG_ALGORITHM", "`xs` or `cc`", &mut config.rng_algorithm);
    read_switch("PROPTEST_FORK", &mut config.fork);
    read_switch("PROPTEST_UNIFORM", &mut config.uniform);
    if env::var_os("PROPTEST_DISABLE_FAILURE_PERSISTENCE").is_some() {
        config.failure_persistence = None;
    }
    config
}

fn read<T: FromStr>(name: &'static str, expected: &str, setting: &mut T) {
    read_with(name, expected, setting, |text| text.parse().ok());
}

fn read_switch(name: &'static str, setting: &mut bool) {
    read_with(name, "`true` or `false`", setting, |text| match text {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    });
}

/// A value that cannot be read fails no test under proptest, so here too it gets only a warning.
fn read_with<T>(name: &'static str, expected: &str, setting: &mut T, parse: fn(&str) -> Option<T>) {
    static WARNED_OF: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let Some(value) = env::var_os(name).filter(|value| !value.is_empty()) else { return };
    if let Some(parsed) = value.to_str().and_then(|text| parse(text.trim())) {
        *setting = parsed;
        return;
    }
    let mut warned_of = WARNED_OF.lock().unwrap_or_else(PoisonError::into_inner);
    if !warned_of.contains(&name) {
        warned_of.push(name);
        warn(&format!("{name} cannot be {value:?}, and is ignored. Unset it, or give {expected}."));
    }
}
