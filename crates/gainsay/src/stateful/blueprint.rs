//! What `#[state_machine]` knows of a machine when it is compiled.

/// What is known of a machine before it runs.
#[derive(Debug)]
pub struct Blueprint {
    /// The type's name, with no path and no generics.
    pub name: &'static str,
    /// The label of its steps' spans.
    pub type_name: fn() -> &'static str,
    /// The most steps in a run that is generated.
    pub max_steps: usize,
    /// A stored case holds positions in this list.
    pub rules: &'static [Rule],
}

impl Blueprint {
    /// Enough for one rule to run more than 1,024 times in a row.
    pub const DEFAULT_MAX_STEPS: usize = 1_400;
}

/// What is known of a rule before it runs.
#[derive(Debug)]
pub struct Rule {
    /// The method's name.
    pub name: &'static str,
    /// The text of a call, before, between and after the drawn arguments.
    pub call: &'static [&'static str],
    /// How likely it is beside the others.
    pub weight: u32,
    /// Whether it takes `&mut self`.
    pub mutates: bool,
}
