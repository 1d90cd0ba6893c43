//! Types and tests that are made at run time. They draw and print as the macros' expansions do.

use gainsay::__private::{Blueprint, Drawing, MachineRun, Recursions, Rule};
use gainsay::StateMachine;
use gainsay::prelude::*;
use std::fmt::{self, Debug, Formatter};

/// A type, and the name of the field, variant, argument or double that has it.
#[derive(Clone, Debug)]
pub struct Type {
    /// It stays the same through every edit, and so tells what a value should become.
    pub id: u32,
    pub name: String,
    pub shape: Shape,
    pub is_filtered: bool,
    pub members: Vec<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// From 1 to this.
    Int(u32),
    Bool,
    Float,
    Text,
    Select,
    List,
    Option,
    Map,
    Tuple,
    Struct,
    /// Its members are structs.
    Enum,
    /// A list of the struct or the enum that it is in.
    Children,
}

#[derive(Clone)]
pub struct Value {
    pub id: u32,
    pub name: String,
    pub shape: Shape,
    /// For a value without members.
    pub text: String,
    pub members: Vec<Value>,
}

impl Debug for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fields = |f: &mut Formatter<'_>, name: &str, of: &Value| {
            let mut text = f.debug_struct(name);
            of.members.iter().for_each(|field| _ = text.field(&field.name, field));
            text.finish()
        };
        match (self.shape, &self.members[..]) {
            (Shape::Struct, _) => fields(f, "Value", self),
            (Shape::Enum, [variant]) => fields(f, &variant.name, variant),
            (Shape::Option, members) => members.first().fmt(f),
            (Shape::List | Shape::Map | Shape::Children, members) => members.fmt(f),
            (Shape::Tuple, members) => {
                let mut text = f.debug_tuple("");
                members.iter().for_each(|member| _ = text.field(member));
                text.finish()
            }
            _ => f.write_str(&self.text),
        }
    }
}

/// The struct or the enum that a type is in, and how many lists of children are around it.
pub type Context<'a> = (&'a Type, u32);

impl Type {
    pub fn value(&self, text: impl Debug, members: Vec<Value>) -> Value {
        let (id, name, shape) = (self.id, self.name.clone(), self.shape);
        Value { id, name, shape, text: format!("{text:?}"), members }
    }

    fn generator<'a>(&'a self, context: Context<'a>) -> impl Generator<Value = Value> + 'a {
        let plain = compose(move |source| self.draw(source, context));
        if self.is_filtered { plain.filter(|_| true).boxed() } else { plain.boxed() }
    }

    fn draw(&self, source: &mut Source, context @ (owner, depth): Context<'_>) -> Value {
        let inner = || self.members[0].generator(context);
        let members = match self.shape {
            Shape::Int(most) => return self.value(ints(1..=most).generate(source), Vec::new()),
            Shape::Bool => return self.value(bool::generate(source), Vec::new()),
            Shape::Float => return self.value(f64::generate(source), Vec::new()),
            Shape::Text => return self.value(strings().len(..=2).generate(source), Vec::new()),
            Shape::Select => return self.value(select(["a", "b"]).generate(source), Vec::new()),
            Shape::List => vecs(inner()).len(..=2).generate(source),
            Shape::Option => Vec::from_iter(options(inner()).generate(source)),
            Shape::Map => btree_maps(0..4, inner()).generate(source).into_values().collect(),
            Shape::Tuple => {
                self.members.iter().map(|it| source.draw(it.generator(context))).collect()
            }
            Shape::Struct => self.draw_fields(source, (self, depth)),
            Shape::Enum => {
                static RECURSIONS: Recursions = Recursions::new();
                let names: Vec<&str> = self.members.iter().map(|it| &*it.name).collect();
                let position = Drawing::of::<u8>(&RECURSIONS, source, true).pick(source, &names);
                let variant = &self.members[position];
                vec![variant.value((), variant.draw_fields(source, (self, depth)))]
            }
            Shape::Children => {
                let most = if depth < 2 { 2 } else { 0 };
                vecs(owner.generator((owner, depth + 1))).len(..=most).generate(source)
            }
        };
        self.value((), members)
    }

    fn draw_fields(&self, source: &mut Source, context: Context<'_>) -> Vec<Value> {
        self.members.iter().map(|it| source.draw_named(&it.name, it.generator(context))).collect()
    }

    fn draw_arguments(&self, case: &mut Case) -> Value {
        let draw = |it: &Type| case.draw_named(&it.name, it.generator((it, 0)));
        self.value((), self.members.iter().map(draw).collect())
    }
}

/// A test with arguments, a state machine and doubles.
#[derive(Clone, Debug)]
pub struct Test {
    pub arguments: Type,
    pub doubles: Type,
    /// The arguments of the rule `a` and of the rule `b`, which may have become `renamed`.
    pub rules: [Type; 2],
    /// A position in [`RULE_LISTS`].
    pub rule_list: usize,
}

const fn rule(name: &'static str) -> Rule {
    Rule { name, call: &[], weight: 1, mutates: true }
}

/// The rules of a machine are constants, so here is each edit of the first list.
pub const RULE_LISTS: [&[Rule]; 6] = [
    &[rule("a"), rule("b")],
    &[rule("b"), rule("a")],
    &[rule("new"), rule("a"), rule("b")],
    &[rule("b"), rule("new"), rule("a")],
    &[rule("a"), rule("renamed")],
    &[rule("a")],
];

struct Machine<'a, const LIST: usize>(&'a Test, &'a mut Vec<Value>);

impl<const LIST: usize> StateMachine for Machine<'_, LIST> {
    const __BLUEPRINT: &'static Blueprint = &Blueprint {
        name: "Machine",
        type_name: || "Machine",
        max_steps: 4,
        rules: RULE_LISTS[LIST],
    };

    fn __apply(&mut self, run: &mut MachineRun<'_>) {
        let Some(rule) = RULE_LISTS[LIST].get(run.arm) else { return };
        let arguments = self.0.rules[usize::from(rule.name != "a")].draw_arguments(run.case);
        if run.call() {
            self.1.push(Value { text: rule.name.to_owned(), ..arguments });
        }
    }

    fn __check(&mut self, _: &mut MachineRun<'_>) {}
}

/// All that a case of a test has drawn.
#[derive(Clone)]
pub struct Drawn {
    pub arguments: Value,
    pub replies: [Value; 2],
    /// The text of each is the name of its rule.
    pub steps: Vec<Value>,
}

impl Drawn {
    pub fn text(&self) -> String {
        let steps: Vec<_> = self.steps.iter().map(|step| (&step.text, step)).collect();
        format!("{:?}\n{:?}\n{steps:?}", self.arguments, self.replies)
    }
}

impl Test {
    pub fn draw(&self, case: &mut Case) -> Drawn {
        let (arguments, mut steps) = (self.arguments.draw_arguments(case), Vec::new());
        match self.rule_list {
            0 => case.run_machine(Machine::<0>(self, &mut steps)),
            1 => case.run_machine(Machine::<1>(self, &mut steps)),
            2 => case.run_machine(Machine::<2>(self, &mut steps)),
            3 => case.run_machine(Machine::<3>(self, &mut steps)),
            4 => case.run_machine(Machine::<4>(self, &mut steps)),
            _ => case.run_machine(Machine::<5>(self, &mut steps)),
        }
        let double = |double: &Type| {
            let owned = double.clone();
            let replies = compose(move |source| owned.generator((&owned, 0)).generate(source));
            case.answers(&double.name, replies)
        };
        let doubles: Vec<_> = self.doubles.members.iter().map(double).collect();
        let replies =
            [(); 2].map(|()| self.doubles.value((), doubles.iter().map(|it| it.next()).collect()));
        Drawn { arguments, replies, steps }
    }
}
