/// Splits a bill as evenly as whole cents allow.
pub fn split(cents: u64, people: u64) -> Vec<u64> {
    let (share, rest) = (cents / people, cents % people);
    (0..people).map(|person| if person < rest { share + 1 } else { share }).collect()
}
