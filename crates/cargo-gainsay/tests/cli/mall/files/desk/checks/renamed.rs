#[gainsay::given]
fn renamed(case: &mut gainsay::Case) {
    desk::is_small(case);
}
