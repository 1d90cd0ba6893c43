//! `list`, `show`, `forget`, `prune`, `health` and `corpus`.

use std::fs;

use gainsay_store::{CorpusEntry, Failure, HealthWarning, Property, Store};

use crate::shelf::{DATABASE, Ran, Shelf, property};

#[test]
fn list_shows_each_example_under_its_property() {
    let shelf = Shelf::stocked();
    let (failing, fixed, other) = (shelf.id(0, 0), shelf.id(0, 1), shelf.id(1, 0));
    assert_eq!(
        shelf.run("list").exits(0).out,
        format!(
            "shop/test:props/cart::discount\n  {failing}  failing  price = 1, percent = 101\n  {fixed}  fixed    price = 0\n\n\
             shop/test:props/cart::split\n  {other}  failing  price = 0\n\n\
             2 properties, 3 examples: 2 failing, 1 fixed.\n"
        )
    );
    assert_ne!(fixed, other, "the same choices in two properties need two ids");
    shelf.run("list disc --failing --check").exits(1).says("1 property, 1 example");
}

#[test]
fn list_shows_the_steps_of_a_machine_as_statements() {
    let shelf = Shelf::new();
    shelf.save("stack", "size = 2\nstack.push(0);\nstack.pop();");
    shelf.run("list").exits(0).says("size = 2, stack.push(0); stack.pop();\n");
}

#[test]
fn the_database_is_found_from_a_folder_of_the_workspace() {
    let shelf = Shelf::stocked();
    fs::create_dir(shelf.path("member")).unwrap();
    Ran::of(shelf.command("list").current_dir(shelf.path("member"))).says("3 examples");
    Ran::of(shelf.command("list").env("GAINSAY_DATABASE", "off")).exits(2).says("--database");
}

#[test]
fn the_database_is_the_one_that_the_profile_names() {
    let shelf = Shelf::stocked();
    shelf.write("night.db", shelf.read(DATABASE));
    let profiles = "\u{feff}[profile.default]\r\ndatabase = \"day.db\"\r\n\
                    [profile.night]\r\ndatabase = \"night.db\"\r\n[profile.quick]\r\ncases = 5\r\n";
    shelf.write("gainsay.toml", profiles);
    let list = |profile| Ran::of(shelf.command("list").env("GAINSAY_PROFILE", profile));
    list("night").exits(0).says("3 examples");
    list("quick").exits(0).says("day.db does not exist");
    shelf.write("gainsay.toml", "[profile");
    list("").exits(3).says("gainsay.toml").says("line 1");
}

#[test]
fn a_workspace_with_nothing_stored_is_no_error_for_list_and_health() {
    let shelf = Shelf::new();
    shelf.run("list").exits(0).says("Nothing is stored");
    assert_eq!(shelf.run("health --check --json").exits(0).out, "[]\n");
    assert!(!shelf.path(".gainsay").exists());
}

#[test]
fn a_stored_value_cannot_drive_the_terminal() {
    let shelf = Shelf::new();
    shelf.save("title", "\x1b]0;owned\x07");
    for arguments in ["list", "show title"] {
        let ran =
            Ran::of(shelf.command(arguments).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"));
        assert!(!ran.says("\x1b[1m").says(r"\u{1b}]0;owned").out.contains("\x1b]"));
    }
}

#[test]
fn show_takes_a_name_or_the_start_of_an_id() {
    let shelf = Shelf::stocked();
    shelf.run("show discount").says("    percent = 101\n").says("#[example(\"gs").says("History");
    let shown = shelf.run(&format!("show {} --json", &shelf.id(0, 1)[..8])).json();
    assert_eq!(shown["examples"].as_array().unwrap().len(), 1);
    assert_eq!(shown["examples"][0]["state"], "fixed");
    shelf.run("show cart::discuont").exits(2).says("Did you mean `cart::discount`?");
}

#[test]
fn forget_removes_just_what_is_named_and_nothing_on_a_mistake() {
    let shelf = Shelf::stocked();
    shelf.save("till::split", "coins = 3");
    let before = shelf.read(DATABASE);
    shelf.run("forget split").exits(2).says("shop/test:props/till::split");
    shelf.run("forget discount disc").exits(2);
    shelf.run("forget --all --dry-run").exits(0).says("Would forget 4 examples.");
    assert!(shelf.read(DATABASE) == before);

    shelf
        .run(&format!("forget cart::split {}", shelf.id(0, 1)))
        .exits(0)
        .says("Forgot 2 examples.");
    assert_eq!(shelf.values(), ["price = 1\npercent = 101", "coins = 3"]);
}

#[test]
fn show_and_forget_tell_of_a_corpus() {
    let shelf = Shelf::stocked();
    let entries = [1, 2].map(|it| CorpusEntry { choices: vec![it], layout: Vec::new(), score: 1 });
    let store = Store::new(shelf.path(DATABASE));
    store.update_corpus(&property("cart::split"), &entries, &[]).unwrap();
    shelf.run("show split").exits(0).says("Its corpus has 2 entries.");
    shelf.run("forget split split").exits(0).says("Forgot 1 example and 2 corpus entries.");
    shelf.run("show split").exits(0).never_says("corpus");
}

#[test]
fn prune_takes_old_regression_examples_and_damaged_records_but_no_failure() {
    let shelf = Shelf::stocked();
    shelf.run("prune --older-than 30d").says("Removed 0 examples");
    shelf.sql(
        "UPDATE examples SET since = 1, updated = 2;
         UPDATE examples SET choices = x'00' WHERE value LIKE '%percent%'",
    );
    shelf.run("list").exits(0).says("has 1 damaged record");
    shelf.run("prune --older-than 30d").says("Removed 1 example and 1 damaged record.");
    assert_eq!(shelf.run("list").says("1 failing, 0 fixed").err, "");
}

#[test]
fn health_prints_the_last_warnings() {
    let shelf = Shelf::new();
    let (check, location) = ("filter_too_much".to_owned(), "tests/props.rs:4".to_owned());
    let warning = HealthWarning { check, location, text: "discarded 95 of 100".to_owned() };
    shelf.store.set_warnings(&property("rare"), &[warning]).unwrap();
    shelf.run("health").exits(0).says("rare: filter_too_much\n    discarded 95 of 100\n");
    shelf.run("health --check").exits(1);
    assert_eq!(shelf.run("health --json").json()[0]["location"], "tests/props.rs:4");
}

#[test]
fn the_exit_code_is_the_same_if_nobody_reads_the_output() {
    let shelf = Shelf::stocked();
    for (arguments, code) in [("list", 0), ("list --check", 1), ("list --check --json", 1)] {
        let (_, closed_pipe) = std::io::pipe().unwrap();
        let ran = Ran::of(shelf.command(arguments).stdout(closed_pipe)).exits(code);
        assert_eq!(ran.err, "");
    }
}

#[test]
fn on_github_a_name_is_no_command_in_a_heading_or_an_error() {
    let shelf = Shelf::new();
    for target in ["lib", "test:props"] {
        let forged = Property::new("::error::forged", target, "split");
        shelf.store.save(&forged, &Failure::default(), None).unwrap();
    }
    let on_github = |arguments| Ran::of(shelf.command(arguments).env("GITHUB_ACTIONS", "true"));
    for text in [on_github("list").exits(0).out, on_github("show split").exits(2).err] {
        let word = text.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
        assert!(text.contains("::error::forged") && text.ends_with(&format!("\n::{word}::\n")));
    }
}

#[test]
fn on_github_health_marks_the_line_and_stored_text_is_no_command() {
    let shelf = Shelf::new();
    let (check, location) = ("filter_too_much".to_owned(), "tests/a,b.rs:4".to_owned());
    let warning = HealthWarning { check, location, text: "95%\n::error::forged".to_owned() };
    shelf.store.set_warnings(&property("rare"), &[warning]).unwrap();
    let root = fs::canonicalize(shelf.path("")).unwrap();
    let mut command = shelf.command("health");
    command.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", root.parent().unwrap());
    let out = Ran::of(&mut command).exits(0).out;

    let word = out.lines().next().unwrap().strip_prefix("::stop-commands::").unwrap();
    let folder = root.file_name().unwrap().display();
    assert_eq!(
        out.split_once(&format!("\n::{word}::\n")).unwrap().1,
        format!(
            "::warning file={folder}/tests/a%2Cb.rs,line=4,title=gainsay%3A filter_too_much\
             ::95%25%0A::error::forged\n"
        )
    );
}

#[test]
fn corpus_writes_each_input_once() {
    let shelf = Shelf::stocked();
    let inputs = || {
        fs::read_dir(shelf.path("seeds"))
            .unwrap()
            .map(|file| fs::read(file.unwrap().path()).unwrap())
    };
    shelf.run("corpus discount seeds --fixed").exits(0);
    assert_eq!(inputs().collect::<Vec<_>>(), [b"price = 0"]);
    shelf.run("corpus discount seeds").exits(0);
    assert_eq!(inputs().count(), 2);
}

#[test]
fn every_command_refuses_a_missing_damaged_or_newer_file_and_changes_nothing() {
    let shelf = Shelf::stocked();
    shelf.run("export -o good.jsonl").exits(0);
    let good = shelf.read(DATABASE);
    shelf.write("good.db", &good);
    shelf.sql("PRAGMA user_version = 3");
    let bad_files = [
        (shelf.read(DATABASE), "newer gainsay"),
        (good[..good.len() / 2].to_vec(), "is damaged"),
        (b"a shopping list, and not a database".to_vec(), "is damaged"),
    ];
    let readers = [
        "list",
        "show split",
        "replay",
        "forget --all",
        "accept --all",
        "move split discount",
        "prune",
        "health",
        "export",
        "report",
        "corpus split x",
    ];
    let writers = ["merge good.db", "import good.jsonl", "import --crash split good.db", "hunt"];
    for (contents, cause) in bad_files {
        shelf.write(DATABASE, &contents);
        for arguments in readers.iter().chain(&writers) {
            shelf.run(arguments).exits(3).says("examples.db").says(cause);
            assert!(shelf.read(DATABASE) == contents, "{arguments}");
        }
    }
    for arguments in readers {
        shelf
            .run(&format!("{arguments} --database absent.db"))
            .exits(3)
            .says("absent.db does not exist");
    }
    assert!(!shelf.path("absent.db").exists());
    assert_eq!(fs::read_dir(shelf.path(".gainsay")).unwrap().count(), 2);
}

#[test]
fn every_command_has_help_with_examples() {
    let shelf = Shelf::new();
    let help = shelf.run("--help").exits(0).says("Exit codes").out;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = commands.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"hunt"));
    for command in commands.iter().filter(|command| **command != "help") {
        shelf
            .run(&format!("{command} --help"))
            .says("Examples:")
            .says(&format!("cargo gainsay {command} "));
    }
}
