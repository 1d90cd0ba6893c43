//! `merge`, `export` and `import`.

use std::fs::File;

use cargo_gainsay::text_form::MAX_IMPORT_BYTES;

use gainsay_store::{ExampleId, Failure};

use crate::shelf::{DATABASE, Ran, Shelf, property};

#[test]
fn shards_merge_to_the_same_in_any_order_and_number() {
    let (shelf, other) = (Shelf::stocked(), Shelf::new());
    shelf.write("a.db", shelf.read(DATABASE));
    shelf.run("forget split").exits(0);
    shelf.write("b.db", shelf.read(DATABASE));
    other.save("cart::discount", "price = 7");
    shelf.write("c.db", other.read(DATABASE));

    let export = |files: &str, into: &str| {
        shelf.run(&format!("merge {files} --database {into}")).exits(0);
        shelf.run(&format!("export --database {into}")).exits(0).out
    };
    let merged = export("a.db b.db c.db", DATABASE);
    assert_eq!(export("c.db b.db a.db b.db", "x.db"), merged);
    assert_eq!(export("x.db c.db b.db", "a.db"), merged);
    assert_eq!(shelf.values(), ["price = 7", "price = 1\npercent = 101", "price = 0"]);
}

#[test]
fn one_bad_shard_stops_the_whole_merge() {
    let shelf = Shelf::stocked();
    shelf.write("bad.db", "a page that says 404, saved under this name");
    shelf
        .run(&format!("merge {DATABASE} bad.db --database new.db"))
        .exits(3)
        .says("bad.db is damaged");
    shelf
        .run(&format!("merge {DATABASE} absent.db --database new.db"))
        .exits(3)
        .says("does not exist");
    assert!(!shelf.path("new.db").exists());
}

#[test]
fn an_export_comes_back_whole_however_git_or_an_editor_left_it() {
    let shelf = Shelf::stocked();
    shelf.save("text", "'\"\\\u{0}\u{2028}é\r\n");
    shelf.run("forget split").exits(0);
    let export = shelf.run("export").exits(0).out;
    let reversed: String = export.lines().rev().flat_map(|line| [line, "\n\n"]).collect();
    for text in [format!("\u{feff}{}", export.replace('\n', "\r\n")), export.repeat(2), reversed] {
        let fresh = Shelf::new();
        fresh.write("in.jsonl", text);
        let input = File::open(fresh.path("in.jsonl")).unwrap();
        Ran::of(fresh.command("import -").stdin(input)).exits(0).says("3 examples added");
        assert_eq!(fresh.run("export").out, export);
    }
}

#[test]
fn importing_an_old_export_does_not_undo_a_forget() {
    let shelf = Shelf::stocked();
    shelf.run("export -o old.jsonl").exits(0);
    shelf.run("forget discount").exits(0);
    shelf.run("import old.jsonl").exits(0).says("0 examples added");
    assert_eq!(shelf.values(), ["price = 0"]);
}

#[test]
fn a_bad_line_is_named_and_nothing_is_imported() {
    let export = Shelf::stocked().run("export").out;
    let shelf = Shelf::new();
    let without_names: Vec<_> =
        export.lines().filter(|line| !line.contains("cart::split")).collect();
    for (text, complaint) in [
        (export[..export.len() - 20].to_owned(), "line 6: EOF"),
        (
            export.replace("\"choices\":\"", "\"choices\":\"AAAA"),
            "line 3: `choices` do not match `id`",
        ),
        (export.replace("export\":2", "export\":3"), "line 1: this export has version 3"),
        (format!("{export}<<<<<<< HEAD\n"), "line 7: this is a conflict marker"),
        (without_names.join("\n"), "line 5: no `property` line"),
        (String::new(), "an export begins with"),
    ] {
        shelf.write("in.jsonl", text);
        shelf.run("import in.jsonl").exits(3).says("in.jsonl").says(complaint);
    }
    assert!(!shelf.path(DATABASE).exists());
}

#[test]
fn input_past_the_limits_is_refused() {
    let shelf = Shelf::stocked();
    File::create(shelf.path("huge")).unwrap().set_len(MAX_IMPORT_BYTES + 1).unwrap();
    shelf.run("import huge").exits(3).says("at most 512 MiB");
    shelf.run("import --crash split huge").exits(3).says("the limit is 16 MiB");
    shelf.write("long", "\n".repeat(2_000_001));
    shelf.run("import long").exits(3).says("line 2000001: an import may have at most");
}

#[test]
fn a_database_is_not_taken_for_an_export_nor_overwritten_by_one() {
    let shelf = Shelf::stocked();
    shelf.run(&format!("import {DATABASE}")).exits(3).says("`cargo gainsay merge`");
    shelf.run(&format!("export -o {DATABASE}")).exits(3).says("it is a database");
    assert_eq!(shelf.values().len(), 3);
}

#[test]
fn a_database_on_the_standard_input_names_merge() {
    let shelf = Shelf::stocked();
    let input = File::open(shelf.path(DATABASE)).unwrap();
    Ran::of(shelf.command("import -").stdin(input)).exits(3).says("`cargo gainsay merge`");
}

#[test]
fn an_export_is_not_taken_for_a_damaged_database() {
    let shelf = Shelf::stocked();
    let export = shelf.run("export").exits(0).out;
    for text in [format!("\u{feff}\r\n{export}"), export] {
        shelf.write("x.jsonl", &text);
        for command in ["merge x.jsonl", "list --database x.jsonl"] {
            let ran = shelf.run(command).exits(3).says("`cargo gainsay import`");
            assert!(!ran.err.contains("damaged"), "{}", ran.err);
        }
        assert_eq!(shelf.read("x.jsonl"), text.as_bytes());
    }
}

/// Stores `value` as a simpler form of the example `larger`.
fn shrink(shelf: &Shelf, path: &str, larger: ExampleId, value: &str) -> ExampleId {
    let failure = Failure { choices: value.into(), value: value.into(), ..Failure::default() };
    shelf.store.save(&property(path), &failure, Some(larger)).unwrap().value
}

#[test]
fn shrinking_leaves_no_line_in_an_export() {
    let shelf = Shelf::new();
    let first = shelf.save("sums", "n = 900");
    shelf.run("export -o kept.jsonl").exits(0);
    let second = shrink(&shelf, "sums", first, "n = 40");
    shrink(&shelf, "sums", second, "n = 10");
    shelf.run("export -o kept.jsonl").exits(0);
    let export = shelf.run("export").exits(0).out;
    assert_eq!(shelf.read("kept.jsonl"), export.as_bytes());
    assert!(export.lines().count() == 3 && export.contains("n = 10"), "{export}");
}

#[test]
fn no_older_export_brings_back_any_form_of_what_was_forgotten() {
    let shelf = Shelf::new();
    let sums = shelf.save("sums", "n = 900");
    shelf.run("export -o found.jsonl").exits(0);
    shrink(&shelf, "sums", sums, "n = 10");
    shelf.run("export -o shrunk.jsonl").exits(0);
    shelf.run("forget sums").exits(0);
    shelf.run("export -o forgotten.jsonl").exits(0);
    let import = "import forgotten.jsonl found.jsonl shrunk.jsonl --database new.db";
    shelf.run(import).exits(0).says("0 examples added");
}

#[test]
fn exporting_over_a_colleagues_export_keeps_what_they_added_and_forgot() {
    let (theirs, ours) = (Shelf::stocked(), Shelf::new());
    ours.write("kept.jsonl", theirs.run("export").exits(0).out);
    ours.run("import kept.jsonl").exits(0);
    theirs.run("forget split").exits(0);
    theirs.save("theirs", "a = 1");
    ours.save("ours", "b = 2");

    ours.write("kept.jsonl", theirs.run("export").exits(0).out);
    ours.run("export -o kept.jsonl").exits(0).says("keeps 2 lines");
    let fresh = Shelf::new();
    fresh.write("kept.jsonl", ours.read("kept.jsonl"));
    fresh.run("import kept.jsonl").exits(0);
    assert_eq!(fresh.values(), ["price = 1\npercent = 101", "price = 0", "b = 2", "a = 1"]);
}

#[cfg(unix)]
#[test]
fn an_export_that_cannot_be_written_whole_leaves_the_earlier_one() {
    let shelf = Shelf::stocked();
    let earlier = shelf.run("export").exits(0).out;
    shelf.write("kept.jsonl", &earlier);
    shelf.save("long", &"x".repeat(10_000));
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$@""#, "sh"]);
    limited.arg(env!("CARGO_BIN_EXE_cargo-gainsay")).args(["gainsay", "export", "--database"]);
    limited.arg(shelf.path(DATABASE)).arg("-o").arg(shelf.path("kept.jsonl"));
    Ran::of(&mut limited).exits(3).says("cannot write");
    assert_eq!(shelf.read("kept.jsonl"), earlier.as_bytes());
}

#[cfg(unix)]
#[test]
fn an_export_is_written_through_a_link_of_either_kind() {
    let shelf = Shelf::stocked();
    let whole = shelf.run("export").exits(0).out;
    shelf.write("kept.jsonl", "");
    std::os::unix::fs::symlink("kept.jsonl", shelf.path("symbolic")).unwrap();
    shelf.run("export -o symbolic").exits(0);
    assert_eq!(shelf.read("kept.jsonl"), whole.as_bytes());
    shelf.write("kept.jsonl", "");
    std::fs::hard_link(shelf.path("kept.jsonl"), shelf.path("hard")).unwrap();
    shelf.run("export -o hard").exits(0);
    assert_eq!(shelf.read("kept.jsonl"), whole.as_bytes());
}

#[test]
fn an_export_with_a_conflict_is_not_written_over() {
    let shelf = Shelf::stocked();
    let text = format!("<<<<<<< HEAD\n{}", shelf.run("export").exits(0).out);
    shelf.write("kept.jsonl", &text);
    shelf.run("export -o kept.jsonl").exits(3).says("conflict marker").says("delete it");
    assert_eq!(shelf.read("kept.jsonl"), text.as_bytes());
}

#[test]
fn a_property_that_was_renamed_in_an_export_is_told_its_new_key() {
    let shelf = Shelf::new();
    let renamed = Shelf::stocked().run("export").out.replace("cart::split", "cart::divide");
    shelf.write("in.jsonl", &renamed);
    let [old, new] = ["cart::split", "cart::divide"].map(|path| hex::encode(property(path).key));
    shelf.run("import in.jsonl").exits(0).says(&format!("replace {old} with {new}"));
    shelf.write("in.jsonl", renamed.replace(&old, &new));
    assert_eq!(shelf.run("import in.jsonl").exits(0).err, "");
    assert_eq!(shelf.store.load(&property("cart::divide").key).unwrap().value.examples.len(), 1);
}

#[test]
fn databases_and_exports_of_both_formats_join_in_any_mix_and_are_only_read() {
    let shelf = Shelf::new();
    let fixture = |name: &str| {
        let (format, file) = name.split_once('-').unwrap();
        std::fs::read(support::repository().join(format!("tests/fixtures/format-{format}/{file}")))
            .unwrap()
    };
    let files = ["1-examples.db", "2-examples.db", "1-export.jsonl", "2-export.jsonl"];
    files.iter().for_each(|name| shelf.write(name, fixture(name)));
    shelf.write("old.db", fixture("1-examples.db"));
    let export = |database: &str| shelf.run(&format!("export --database {database}")).exits(0).out;
    assert_eq!(export("2-examples.db").as_bytes(), fixture("2-export.jsonl"));

    shelf.run("merge 2-examples.db 1-examples.db --database merged.db").exits(0);
    shelf.run("import 1-export.jsonl 2-export.jsonl --database imported.db").exits(0);
    shelf.run("import 2-export.jsonl --database old.db").exits(0);
    assert_eq!([export("imported.db"), export("old.db")], [(); 2].map(|()| export("merged.db")));
    assert!(files.iter().all(|name| shelf.read(name) == fixture(name)));
}
