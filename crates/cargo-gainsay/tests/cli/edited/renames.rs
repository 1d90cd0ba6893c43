//! Renames of tests, modules, files and packages.

use std::fs;

use super::{PROPS, edited, examples, fails_on_all_that_was_stored, ids, with_failures};
use crate::shelf::DATABASE;
use crate::shop::Shop;

const RENAMES: [(&str, &str); 6] = [
    ("fn pays", "fn settles"),
    ("fn splits", "fn shares"),
    ("fn rings", "fn sells"),
    ("fn fetches", "fn converts"),
    ("fn survives", "fn endures"),
    ("\"by hand\"", "\"manual\""),
];

fn restore_old_database(shop: &Shop) {
    fs::copy(shop.0.root().join("old.db"), shop.0.root().join(DATABASE)).unwrap();
}

fn token_of(shop: &Shop, name: &str) -> String {
    let shown = shop.cargo(&format!("gainsay show {name} --json")).json();
    shown["examples"][0]["token"].as_str().unwrap().to_owned()
}

/// The name of that property has a blank, so its example is named by its id.
fn token_of_built(shop: &Shop) -> String {
    let listed = shop.cargo("gainsay list hand --json").json();
    token_of(shop, listed[0]["examples"][0]["id"].as_str().unwrap())
}

#[test]
fn a_renamed_test_borrows_its_examples_until_they_are_moved() {
    let shop = with_failures("renamed-shop");
    let (before, old_ids) = (examples(&shop), ids(&shop));
    let [splits, rings] = ["splits", "rings"].map(|name| token_of(&shop, name));
    let built = token_of_built(&shop);
    let replay = |token: &str| shop.cargo(&format!("gainsay replay {token} --database none.db"));
    let forget_all = || fs::remove_file(shop.0.root().join("none.db")).unwrap();
    replay(&splits).exits(1).says("test:props/splits").says("cents = 1977326743");
    replay(&splits[..splits.len() - 2]).exits(2).says("the token cannot be read");
    forget_all();

    shop.0.write("tests/props.rs", edited(PROPS, &RENAMES));
    replay(&splits).exits(1).says("fits renamed-shop/test:props/shares").never_says("props/adds");
    replay(&rings).exits(1).says("test:props/sells").says("Replayed 1 property");
    replay(&built).exits(1).says("fits renamed-shop/file:tests/props.rs/manual");
    forget_all();
    fails_on_all_that_was_stored(&shop)
        .says("cargo gainsay move renamed-shop/test:props/splits renamed-shop/test:props/shares");

    restore_old_database(&shop);
    let pruned = shop.cargo("gainsay prune --gone").exits(0).says("Removed 0 examples");
    pruned.says("cargo gainsay move renamed-shop/test:props/rings renamed-shop/test:props/sells");
    shop.fix();
    shop.cargo("test").exits(0).never_says("gainsay: warning");
    assert_eq!(examples(&shop), before, "what is borrowed is not marked as fixed");

    shop.cargo("gainsay move splits sharez").exits(2).says("no test is named `sharez`");
    shop.cargo("gainsay move splits shares").exits(0).says("Moved 1 example");
    shop.cargo("gainsay merge old.db").exits(0).says("0 examples added");
    shop.cargo("test shares").exits(0);
    shop.cargo("gainsay list shares").says("0 failing, 1 fixed");
    assert_eq!(ids(&shop), old_ids);

    shop.0.write("tests/props.rs", "#[gainsay::given] fn other(text: String) { drop(text) }");
    replay(&splits).exits(2).says("there is no test for this token");
    let pruned = shop.cargo("gainsay prune --gone").exits(0).says("Removed 6 examples");
    pruned.says("cargo gainsay move renamed-shop/test:props/rings NEW").says(&rings);
}

#[test]
fn examples_follow_a_module_a_file_and_a_package() {
    let shop = with_failures("former-shop");
    let (root, old_ids) = (shop.0.root(), ids(&shop));
    fs::remove_file(root.join("tests/props.rs")).unwrap();
    shop.0.write("tests/checks/main.rs", "mod till;");
    shop.0.write("tests/checks/till.rs", PROPS);
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    shop.0.write("Cargo.toml", manifest.replace("former-shop", "present-shop"));
    fails_on_all_that_was_stored(&shop);

    shop.cargo("gainsay move former-shop absent-shop").exits(2).says("no test has `absent-shop`");
    let manual = ["former-shop/file:tests/props.rs", "present-shop/file:tests/checks/till.rs"];
    shop.cargo(&format!("gainsay move {}", manual.join(" "))).exits(0).says("Moved 1 example");
    for name in ["pays", "splits", "rings", "fetches", "survives"] {
        shop.cargo(&format!("gainsay move test:props/{name} {name}")).exits(0);
    }
    assert_eq!(ids(&shop), old_ids);

    shop.0.write("tests/checks/main.rs", "#[path = \"till.rs\"] mod desk;");
    shop.cargo("gainsay move till desk --dry-run").exits(0).says("Would move");
    let moved = shop.cargo("gainsay move till desk").exits(0);
    moved.says("test:checks/till::pays to present-shop/test:checks/desk::pays");
    shop.cargo("gainsay merge old.db").exits(0).says("0 examples added");
    fails_on_all_that_was_stored(&shop).never_says("borrowed");
    shop.cargo("gainsay show pays").exits(0).says("desk::pays");
    assert_eq!(ids(&shop), old_ids);
}
