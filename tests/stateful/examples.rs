//! The programs in examples/. With `--nocapture` these print how many seeds reach the minimum.

#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/documents.rs"]
mod documents;
#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/sqlite_table.rs"]
mod sqlite_table;
#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/wallet.rs"]
mod wallet;

use crate::{assert_passes, property, trace};
use gainsay::Case;

#[track_caller]
fn assert_nearly_all_seeds_reach(minimum: &[&str], mut body: impl FnMut(&mut Case)) {
    let traces = (0..100).map(|seed| trace(seed, &mut body));
    let others: Vec<_> = traces.filter(|trace| trace != minimum).collect();
    println!("{} of 100 seeds end at {minimum:#?}", 100 - others.len());
    assert!(others.len() <= 5, "{others:#?}");
}

#[test]
fn an_index_that_skips_empty_values_is_found() {
    let minimum = [
        "documents.create_index(Name);",
        r#"documents.insert(Document { name: "", city: "" });"#,
        r#"documents.search(Name, "");"#,
    ];
    assert_nearly_all_seeds_reach(&minimum, |case| documents::matches_a_list(case, true));
}

#[test]
fn the_corrected_collection_passes() {
    assert_passes(|case| documents::matches_a_list(case, false));
}

#[test]
fn a_double_charge_is_found() {
    let minimum = [
        "shop.reserve(1);",
        "shop.capture(0);",
        "charge reply 1 = TimesOutAfterCommit",
        "charge reply 2 = Approved",
        "shop.the_customer_pays_what_is_due();",
    ];
    assert_nearly_all_seeds_reach(&minimum, |case| wallet::charges_once(case, true));
}

#[test]
fn the_corrected_wallet_passes() {
    assert_passes(|case| wallet::charges_once(case, false));
}

#[test]
fn a_text_column_matches_a_map() {
    assert_passes(|case| sqlite_table::matches_a_map(case, "TEXT"));
}

#[test]
fn a_string_column_turns_a_digit_into_a_number() {
    let outcome = property(0).cases(2_000).run(|case| sqlite_table::matches_a_map(case, "STRING"));
    let minimum = [r#"table.insert(0, "0".into()).unwrap();"#, "table.same_rows().unwrap();"];
    assert_eq!(outcome.failures()[0].values(), minimum);
}
