//! The target and the features that a property was stored with.

use cargo_metadata::Package;
use gainsay_store::Property;

use super::test_binary::kind_of;

/// What is left of a property's `cargo_target` once it has been checked against the package.
pub struct StoredTarget {
    /// Such as `--test discount`. There are none if the package has no such target.
    pub options: Vec<String>,
    pub features: Vec<String>,
    pub no_default_features: bool,
}

impl StoredTarget {
    pub fn of(property: &Property, package: &Package) -> Self {
        let words: Vec<_> = property.cargo_target.iter().flat_map(|it| it.split(' ')).collect();
        let kind = words.first().and_then(|option| option.strip_prefix("--"));
        let target = package.targets.iter().find(|target| match kind {
            Some("lib" | "doc") => kind_of(target) == "lib" && !target.is_custom_build(),
            _ => kind == Some(&kind_of(target)) && words.get(1) == Some(&target.name.as_str()),
        });
        let option_count = match (target, kind) {
            (None, _) => 0,
            (_, Some("lib" | "doc")) => 1,
            _ => 2,
        };
        let listed = words.iter().skip_while(|word| **word != "--features").nth(1);
        let listed = listed.into_iter().flat_map(|list| list.split(',')).map(str::to_owned);
        let mut features: Vec<_> = listed.filter(|it| package.features.contains_key(it)).collect();
        features.extend(target.into_iter().flat_map(|target| target.required_features.clone()));
        features.sort();
        features.dedup();
        Self {
            options: words[..option_count].iter().map(|&word| word.to_owned()).collect(),
            features,
            no_default_features: words.contains(&"--no-default-features"),
        }
    }
}
