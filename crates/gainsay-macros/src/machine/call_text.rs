//! How the report writes a call: `card_index.insert("a".into(), 3);`.

use crate::function::Function;

/// The text before, between and after the texts of the arguments.
pub fn parts(machine: &str, method: &Function, arguments: usize) -> Vec<String> {
    let start = format!("{}.{}(", variable(machine), method.signature.ident);
    let awaited = if method.is_async() { ".await" } else { "" };
    // Besides `()`, a method can only return a `Result`.
    let unwrapped = if method.output().is_some() { ".unwrap()" } else { "" };
    let end = format!("){awaited}{unwrapped};");
    match arguments.checked_sub(1) {
        None => vec![start + &end],
        Some(commas) => [vec![start], vec![", ".to_owned(); commas], vec![end]].concat(),
    }
}

/// The type's name in snake case.
fn variable(machine: &str) -> String {
    let letters: Vec<char> = machine.chars().collect();
    let mut name = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let is_lower =
            |index: usize| letters.get(index).is_some_and(|letter| letter.is_lowercase());
        if index > 0 && letter.is_uppercase() && (is_lower(index - 1) || is_lower(index + 1)) {
            name.push('_');
        }
        name.extend(letter.to_lowercase());
    }
    name
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_machine_is_named_after_its_type() {
        let names = ["Stack", "CardIndex", "LRUCache", "Ipv4Table"].map(super::variable);
        assert_eq!(names, ["stack", "card_index", "lru_cache", "ipv4_table"]);
    }
}
