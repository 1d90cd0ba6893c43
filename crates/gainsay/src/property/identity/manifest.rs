//! The few facts that are needed from a `Cargo.toml`.

use super::target::{Kind, Target};
use crate::property::toml;
use gainsay_engine::vecs::ToVec;
use std::fs;
use std::path::Path;
use toml_span::Value;
use toml_span::value::Key;

/// A package's or a workspace's `Cargo.toml`.
#[derive(Debug, Default)]
pub struct Manifest {
    pub(super) package: Option<String>,
    /// `package.workspace`: the way from the package to its workspace's root.
    pub(super) way_to_root: Option<String>,
    pub(super) workspace: Option<WorkspaceTable>,
    /// Each feature, with those that it turns on.
    features: Vec<(String, Vec<String>)>,
    /// Each is a feature too, unless a feature names it as `dep:NAME`.
    optional_dependencies: Vec<String>,
    /// The targets that have a table of their own. Cargo finds the others by their files.
    pub(super) targets: Vec<TargetTable>,
}

#[derive(Debug)]
pub(super) struct WorkspaceTable {
    pub(super) members: Vec<String>,
    pub(super) exclude: Vec<String>,
}

#[derive(Debug)]
pub(super) struct TargetTable {
    pub(super) target: Target,
    pub(super) uses_libtest: bool,
    pub(super) required_features: Vec<String>,
}

impl Manifest {
    /// The manifest in `folder`, if there is one that can be read.
    pub fn read(folder: &Path) -> Option<Manifest> {
        Manifest::parse(&fs::read_to_string(folder.join("Cargo.toml")).ok()?)
    }

    pub(super) fn parse(contents: &str) -> Option<Manifest> {
        // Every test process reads its manifests, and few of them have a value to quote.
        match toml_span::parse(contents) {
            Ok(document) => Manifest::of(&document),
            Err(_) => Manifest::of(&toml_span::parse(&toml::made_readable(contents)).ok()?),
        }
    }

    fn of(document: &Value<'_>) -> Option<Manifest> {
        let document = document.as_table()?;
        let of_package = |key| text(field(document.get("package")?, key));
        let package = of_package("name");
        let mut targets = Vec::new();
        for kind in Kind::ALL {
            for table in document.get(kind.name()).map_or(&[][..], one_or_many) {
                // Only the library's table may leave its name out.
                let Some(name) = text(field(table, "name")).or(package.clone()) else { continue };
                targets.push(TargetTable {
                    target: Target { kind, name },
                    uses_libtest: flag(field(table, "harness")).unwrap_or(true),
                    required_features: texts(field(table, "required-features")),
                });
            }
        }
        let optional = |(name, table): (&Key<'_>, &Value<'_>)| {
            flag(field(table, "optional"))?.then(|| name.to_string())
        };
        Some(Manifest {
            targets,
            optional_dependencies: entries(document.get("dependencies"))
                .filter_map_to_vec(optional),
            way_to_root: of_package("workspace"),
            workspace: document.get("workspace").map(|table| WorkspaceTable {
                members: texts(field(table, "members")),
                exclude: texts(field(table, "exclude")),
            }),
            features: entries(document.get("features"))
                .map_to_vec(|(name, on)| (name.to_string(), texts(Some(on)))),
            package,
        })
    }

    /// Whether a target has libtest's `main`, and not one of its own. `kind` is as in Cargo's options.
    pub fn uses_libtest(&self, kind: &str, name: &str) -> bool {
        self.targets.iter().all(|TargetTable { target, uses_libtest, .. }| {
            let is_it = target.kind.name() == kind && (kind == "lib" || target.name == name);
            *uses_libtest || !is_it
        })
    }

    /// The features that are on unless the defaults are turned off, `default` itself included.
    pub(super) fn default_features(&self) -> Vec<&str> {
        let (mut on, mut next) = (Vec::new(), vec!["default"]);
        while let Some(feature) = next.pop() {
            let declared = self.features.iter().find(|(name, _)| name == feature);
            if (declared.is_some() || feature != "default") && !on.contains(&feature) {
                on.push(feature);
                for implied in declared.map_or(&[][..], |(_, implied)| implied) {
                    // `serde/std` also turns on the feature that stands for the optional `serde`.
                    next.extend(implied.split('/').next());
                }
            }
        }
        on
    }

    pub(super) fn has_features_off_by_default(&self) -> bool {
        let on = self.default_features();
        let is_off = |name: &str| !on.contains(&name);
        self.features.iter().any(|(name, _)| is_off(name))
            || self
                .optional_dependencies
                .iter()
                .any(|it| is_off(it) && is_off(&format!("dep:{it}")))
    }
}

fn field<'a, 'i>(table: &'a Value<'i>, key: &str) -> Option<&'a Value<'i>> {
    table.as_table()?.get(key)
}

fn entries<'a, 'i>(table: Option<&'a Value<'i>>) -> Vec<(&'a Key<'i>, &'a Value<'i>)> {
    table.and_then(Value::as_table).map_or(Vec::new(), ToVec::collect_vec)
}

fn one_or_many<'a, 'i>(value: &'a Value<'i>) -> &'a [Value<'i>] {
    value.as_array().map_or(std::slice::from_ref(value), |values| values)
}

fn flag(value: Option<&Value<'_>>) -> Option<bool> {
    value?.as_bool()
}

fn text(value: Option<&Value<'_>>) -> Option<String> {
    value?.as_str().map(str::to_owned)
}

fn texts(list: Option<&Value<'_>>) -> Vec<String> {
    list.map_or(&[][..], one_or_many).filter_map_to_vec(|value| text(Some(value)))
}
