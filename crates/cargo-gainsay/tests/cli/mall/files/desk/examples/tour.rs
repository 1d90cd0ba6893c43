fn main() {
    gainsay::Property::new("in an example").check(desk::is_small);
}
