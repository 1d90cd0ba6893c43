//! It takes no notice of its arguments, and leaves a line each time that it is started.

use std::io::Write;

fn main() {
    let file = std::path::Path::new(&std::env::var_os("SCRATCH").unwrap()).join("started");
    writeln!(std::fs::File::options().create(true).append(true).open(file).unwrap()).unwrap();
    let thread = std::thread::Builder::new().name("worker".into());
    let check = || gainsay::Property::new("in a main").check(desk::is_small);
    thread.spawn(check).unwrap().join().unwrap();
}
