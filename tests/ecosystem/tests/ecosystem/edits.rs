//! What a token and a `Keep it:` line give for the types of serde and of other crates.

use crate::property;
use gainsay::prelude::*;
use gainsay::{__private, Phase, from_serde};
use serde::Deserialize;
use support::{Run, Sandbox};

#[test]
#[allow(dead_code)]
fn from_serde_finds_fields_and_variants_by_name() {
    #[derive(Debug, Deserialize)]
    struct Order {
        id: u8,
        states: Vec<State>,
    }
    #[derive(Debug, Deserialize)]
    enum State {
        Open,
        Paid { cents: u8 },
    }
    #[derive(Debug, Deserialize)]
    struct Edited {
        states: Vec<EditedState>,
        note: String,
        id: u32,
    }
    #[derive(Debug, Deserialize)]
    enum EditedState {
        Lost,
        Paid { late: bool, cents: u8 },
        Open,
    }
    let found = property().cases(10_000).run(|case| {
        let order = case.draw(from_serde::<Order>());
        assert!(
            order.id < 7 || !order.states.iter().any(|it| matches!(it, State::Paid { cents: 3.. }))
        );
    });
    let token = __private::example_token(found.failures()[0].token().unwrap().to_owned().leak());
    let mut text = String::new();
    let outcome =
        __private::run_examples(&property().phases([Phase::Explicit]), &[token], &mut |case| {
            text = format!("{:?}", case.draw(from_serde::<Edited>()));
            Ok(())
        });
    assert_eq!(text, r#"Edited { states: [Paid { late: false, cents: 3 }], note: "", id: 7 }"#);
    assert!(outcome.warnings().is_empty(), "{outcome}");
}

const KEPT: &str = r#"#[example(id = "00000000-0000-0000-0000-000000000007".parse().unwrap(), price = "1.50".parse().unwrap(), at = "1970-01-01T00:00:00".parse().unwrap())]"#;

#[given(id = just(uuid::Uuid::from_u128(7)), price = just(rust_decimal::Decimal::new(150, 2)), at = just(Default::default()))]
#[ignore = "run by the test beside it"]
fn subject_kept(id: uuid::Uuid, price: rust_decimal::Decimal, at: chrono::NaiveDateTime) {
    panic!("{id} {price} {at}");
}

#[test]
fn values_of_other_crates_are_kept_as_text_to_parse() {
    assert_eq!(Sandbox::default().test("subject_kept").run().failed().after("Keep it:"), KEPT);
}

#[given]
#[example(id = "00000000-0000-0000-0000-000000000007".parse().unwrap(), price = "1.50".parse().unwrap(), at = "1970-01-01T00:00:00".parse().unwrap())]
#[settings(phases = [Phase::Explicit], no_database)]
fn that_line_gives_the_same_values(
    id: uuid::Uuid,
    price: rust_decimal::Decimal,
    at: chrono::NaiveDateTime,
) {
    assert_eq!((id.as_u128(), price.mantissa(), at), (7, 150, Default::default()));
}
