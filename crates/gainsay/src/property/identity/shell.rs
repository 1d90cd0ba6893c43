//! A command with variables, as text to paste into a shell.

use gainsay_engine::vecs::ToVec;
use std::env;
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug)]
enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    /// Git Bash and MSYS2 set `MSYSTEM`.
    fn of_this_system() -> Shell {
        let is_powershell = cfg!(windows) && env::var_os("MSYSTEM").is_none();
        if is_powershell { Shell::PowerShell } else { Shell::Posix }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ShellCommand {
    variables: Vec<(&'static str, String)>,
    words: Vec<String>,
}

impl ShellCommand {
    pub(crate) fn new(words: Vec<String>) -> ShellCommand {
        ShellCommand { variables: Vec::new(), words }
    }

    /// The command with one more variable, which is written before the others.
    pub(crate) fn with(&self, name: &'static str, value: impl ToString) -> ShellCommand {
        let mut command = self.clone();
        command.variables.insert(0, (name, value.to_string()));
        command
    }

    fn text(&self, shell: Shell) -> String {
        let variables = self.variables.iter();
        match shell {
            Shell::Posix => {
                let set = variables
                    .map_to_vec(|(name, it)| format!("{name}={} ", shell_words::quote(it)));
                set.concat() + &shell_words::join(&self.words)
            }
            // A variable outlives the command there, and a token that stayed set would keep the
            // property to one case from then on.
            Shell::PowerShell => {
                let (mut set, mut unset) = (String::new(), Vec::new());
                for (name, value) in variables {
                    set += &format!("$env:{name}={}; ", literal(value));
                    unset.push(format!("$env:{name}=$null"));
                }
                let words = self.words.iter().map_to_vec(|word| argument(word));
                format!("{set}try {{ {} }} finally {{ {} }}", words.join(" "), unset.join("; "))
            }
        }
    }
}

impl Display for ShellCommand {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Shell::of_this_system()))
    }
}

/// A word of a PowerShell command, in quotation marks unless it is plain.
fn argument(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "_-:".contains(c));
    if is_plain && !word.is_empty() { word.to_owned() } else { literal(word) }
}

/// PowerShell takes curly quotation marks for straight ones, and either is escaped by doubling.
fn literal(text: &str) -> String {
    let doubled = |text: String, mark: &&str| text.replace(*mark, &mark.repeat(2));
    format!("'{}'", ["'", "‘", "’", "‚", "‛"].iter().fold(text.to_owned(), doubled))
}

#[cfg(test)]
mod tests {
    use super::{Shell, ShellCommand};

    #[test]
    fn each_shell_gets_the_same_words_and_keeps_no_variable() {
        let words = ["cargo", "test", "--features", "a,b", "tests::r#type", "--", "--ignored"];
        let command = ShellCommand::new(words.map(String::from).to_vec())
            .with("GAINSAY_ISOLATE", 1)
            .with("GAINSAY_REPLAY", "@Jo's $x ‘y’");
        assert_eq!(
            command.text(Shell::Posix),
            r"GAINSAY_REPLAY='@Jo'\''s $x ‘y’' GAINSAY_ISOLATE=1 cargo test --features a,b 'tests::r#type' -- --ignored"
        );
        assert_eq!(
            command.text(Shell::PowerShell),
            "$env:GAINSAY_REPLAY='@Jo''s $x ‘‘y’’'; $env:GAINSAY_ISOLATE='1'; \
             try { cargo test --features 'a,b' 'tests::r#type' -- --ignored } \
             finally { $env:GAINSAY_REPLAY=$null; $env:GAINSAY_ISOLATE=$null }"
        );
    }
}
