//! Which lines are the code under test: those of the workspace's libraries and binaries, except the
//! tests among them. Otherwise a property's own body would count as code that it reaches.
//!
//! It goes by tokens and not by syntax, so that it also sees into macros such as `cfg_if!`.

use std::collections::HashMap;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use proc_macro2::TokenTree::{self, Group, Ident, Literal, Punct};
use proc_macro2::{Delimiter, TokenStream};

use super::Lines;

/// What makes a function a test, with any path before it.
const TEST_ATTRIBUTES: [&str; 4] = ["test", "given", "bench", "property_test"];

/// After one of these, a comma does not end what an attribute stands on.
const KEYWORDS: [&str; 10] =
    ["fn", "impl", "struct", "enum", "union", "trait", "type", "const", "static", "let"];

#[derive(Default)]
pub struct CodeUnderTest {
    /// By canonical path.
    files: HashMap<PathBuf, SourceFile>,
}

struct SourceFile {
    text: String,
    tests: Vec<RangeInclusive<usize>>,
}

/// Where some tokens stand.
#[derive(Clone, Copy)]
struct Scope<'a> {
    file: &'a Path,
    /// Where `mod name;` looks for its file.
    modules: &'a Path,
    /// Where a `#[path]` starts from.
    paths: &'a Path,
}

impl CodeUnderTest {
    pub fn of(members: &[Package]) -> Self {
        let mut code = Self::default();
        for target in members.iter().flat_map(|package| &package.targets) {
            let is_for_tests = target.is_test() || target.is_example() || target.is_bench();
            if !is_for_tests && !target.is_custom_build() {
                code.read(target.src_path.as_std_path(), None);
            }
        }
        code
    }

    /// Those of `lines` that are under test, by canonical path.
    pub fn filter(&self, lines: Lines) -> Lines {
        let mut kept = Lines::new();
        for (file, numbers) in lines {
            let file = file.canonicalize().unwrap_or(file);
            let Some(SourceFile { tests, .. }) = self.files.get(&file) else { continue };
            for number in numbers.into_iter().filter(|it| !tests.iter().any(|t| t.contains(it))) {
                kept.entry(file.clone()).or_default().insert(number);
            }
        }
        kept
    }

    pub fn text_of(&self, file: &Path) -> &str {
        self.files.get(file).map_or("", |file| &file.text)
    }

    /// Takes in `file`, if it exists. Its modules are in the folder `modules`, or else beside it.
    fn read(&mut self, file: &Path, modules: Option<&Path>) {
        let (Ok(canonical), Ok(text)) = (file.canonicalize(), fs::read_to_string(file)) else {
            return;
        };
        if self.files.contains_key(&canonical) {
            return;
        }
        let tokens = text.parse().unwrap_or_default();
        self.files.insert(canonical.clone(), SourceFile { text, tests: Vec::new() });
        let paths = file.parent().unwrap_or(file);
        self.visit(tokens, Scope { file: &canonical, modules: modules.unwrap_or(paths), paths });
    }

    fn visit(&mut self, tokens: TokenStream, scope: Scope<'_>) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        // What the attributes before the next `mod` give as its path.
        let mut paths = Vec::new();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let length = match rest {
                [hash, bang, Group(inner), ..]
                    if is(hash, '#') && is(bang, '!') && is_for_tests(inner.stream()) =>
                {
                    self.leave_out(rest, scope)
                }
                [hash, Group(attribute), ..] if is(hash, '#') => {
                    paths.extend(paths_in(attribute.stream()));
                    if is_for_tests(attribute.stream()) {
                        paths.clear();
                        self.leave_out(first_item(rest), scope)
                    } else {
                        2
                    }
                }
                [Ident(word), Ident(name), body, ..] if word == "mod" => {
                    let name = name.to_string();
                    self.module(name.trim_start_matches("r#"), body, &paths, scope);
                    paths.clear();
                    3
                }
                [Ident(word), bang, Group(name), ..] if word == "include" && is(bang, '!') => {
                    let name = unquoted(&name.stream());
                    self.read(&scope.file.with_file_name(name), None);
                    3
                }
                [Group(group), ..] => {
                    self.visit(group.stream(), scope);
                    1
                }
                _ => 1,
            };
            rest = &rest[length..];
        }
    }

    fn module(&mut self, name: &str, body: &TokenTree, paths: &[String], scope: Scope<'_>) {
        let folder = scope.modules.join(name);
        let mut paths = paths.iter().map(|path| scope.paths.join(path));
        if let Group(body) = body {
            let folder = paths.next().unwrap_or(folder);
            return self.visit(body.stream(), Scope { modules: &folder, paths: &folder, ..scope });
        }
        paths.for_each(|file| self.read(&file, None));
        self.read(&folder.with_extension("rs"), Some(&folder));
        self.read(&folder.join("mod.rs"), None);
    }

    /// Marks the lines of `tokens` as those of a test, and returns how many tokens there are.
    fn leave_out(&mut self, tokens: &[TokenTree], scope: Scope<'_>) -> usize {
        if let (Some(first), Some(last), Some(file)) =
            (tokens.first(), tokens.last(), self.files.get_mut(scope.file))
        {
            file.tests.push(first.span().start().line..=last.span().end().line);
        }
        tokens.len()
    }
}

fn is(token: &TokenTree, sign: char) -> bool {
    matches!(token, Punct(punct) if punct.as_char() == sign)
}

fn unquoted(literal: &impl ToString) -> String {
    literal.to_string().trim_matches('"').to_owned()
}

/// The item, statement, field or arm with which `tokens` begin.
fn first_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let mut has_keyword = false;
    let end = tokens.iter().position(|token| {
        has_keyword |= matches!(token, Ident(word) if KEYWORDS.iter().any(|it| word == it));
        let is_body = matches!(token, Group(group) if group.delimiter() == Delimiter::Brace);
        is_body || is(token, ';') || is(token, ',') && !has_keyword
    });
    end.map_or(tokens, |end| &tokens[..=end])
}

/// Whether what has this attribute is built only for tests.
fn is_for_tests(attribute: TokenStream) -> bool {
    match &attribute.into_iter().collect::<Vec<_>>()[..] {
        [Ident(name), Group(condition)] if name == "cfg" => requires_test(condition.stream()),
        [.., Ident(name)] | [.., Ident(name), Group(_)] => {
            TEST_ATTRIBUTES.iter().any(|it| name == it)
        }
        _ => false,
    }
}

fn requires_test(conditions: TokenStream) -> bool {
    let tokens: Vec<_> = conditions.into_iter().collect();
    tokens.split(|token| is(token, ',')).any(|condition| match condition {
        [Ident(name)] => name == "test",
        [Ident(name), Group(parts)] => name == "all" && requires_test(parts.stream()),
        _ => false,
    })
}

/// The value of each `path = ".."`, also within a `cfg_attr`.
fn paths_in(attribute: TokenStream) -> Vec<String> {
    let tokens: Vec<_> = attribute.into_iter().collect();
    let paths = tokens.split(|token| is(token, ',')).flat_map(|part| match part {
        [Ident(name), _, Literal(path)] if name == "path" => vec![unquoted(path)],
        [Ident(name), Group(inner)] if name == "cfg_attr" => paths_in(inner.stream()),
        _ => Vec::new(),
    });
    paths.collect()
}
