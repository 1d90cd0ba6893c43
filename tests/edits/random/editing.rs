//! Makes tests and edits them, and says what should become of a case.

use super::model::{Context, Drawn, RULE_LISTS, Shape, Test, Type, Value};
use gainsay::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// These four are of a field, a variant, an argument or a double.
    Add,
    Reorder,
    Rename,
    Remove,
    Widen,
    ToggleFilter,
    /// A draw without a name, of a kind that no other has.
    AddFloat,
    /// A draw without a name, which may be just like its neighbours.
    AddAnyDraw,
    AddOrReorderRules,
    RenameRule,
    RemoveRule,
}

pub struct Author<'a> {
    source: &'a mut Source,
    last_id: u32,
}

impl Author<'_> {
    pub fn new(source: &mut Source) -> Author<'_> {
        Author { source, last_id: 0 }
    }

    pub fn test(&mut self) -> Test {
        let (arguments, doubles) = (self.fields(1..=3, 3, false), self.fields(0..=2, 1, false));
        let rules = [self.fields(0..=2, 1, false), self.fields(0..=2, 1, false)];
        Test { arguments, doubles, rules, rule_list: 0 }
    }

    fn new_type(&mut self, shape: Shape, members: Vec<Type>) -> Type {
        self.last_id += 1;
        let id = self.last_id;
        Type { id, name: format!("n{id}"), shape, is_filtered: false, members }
    }

    fn fields(
        &mut self,
        count: std::ops::RangeInclusive<u8>,
        depth: u8,
        may_recurse: bool,
    ) -> Type {
        let mut fields: Vec<Type> =
            (0..self.source.draw(count)).map(|_| self.any_type(depth)).collect();
        if may_recurse && self.source.draw(0..4) == 3 {
            fields.push(self.new_type(Shape::Children, Vec::new()));
        }
        self.new_type(Shape::Struct, fields)
    }

    fn any_type(&mut self, depth: u8) -> Type {
        use Shape::*;
        let shapes = [Int(5), Int(9), Bool, Text, Select, Struct, Enum, Tuple, List, Option, Map];
        let shape = shapes[self.source.draw(0..if depth == 0 { 5 } else { shapes.len() })];
        let members = match shape {
            Struct => return self.fields(1..=3, depth - 1, true),
            Enum => {
                (0..self.source.draw(1..=3)).map(|_| self.fields(0..=2, depth - 1, true)).collect()
            }
            Tuple => (0..self.source.draw(2..=3)).map(|_| self.any_type(depth - 1)).collect(),
            List | Option | Map => vec![self.any_type(depth - 1)],
            _ => Vec::new(),
        };
        self.new_type(shape, members)
    }

    /// Makes one of these edits, if the test has a place for it.
    pub fn edit(&mut self, test: &mut Test, edits: &[Edit]) {
        let edit = self.source.draw(select(edits.iter().copied()));
        test.rule_list = match edit {
            Edit::AddOrReorderRules => self.source.draw(1..=3),
            Edit::RenameRule => 4,
            Edit::RemoveRule => 5,
            _ => test.rule_list,
        };
        let [a, b] = &mut test.rules;
        let roots = [&mut test.arguments, &mut test.doubles, a, b];
        let mut places = Vec::new();
        for (position, root) in roots.iter().enumerate() {
            find_places(root, edit, false, &mut vec![position], &mut places);
        }
        if !places.is_empty() {
            let path = self.source.draw(select(places));
            let root: &mut Type = roots[path[0]];
            self.apply(edit, path[1..].iter().fold(root, |it, &member| &mut it.members[member]));
        }
    }

    fn apply(&mut self, edit: Edit, place: &mut Type) {
        let count = place.members.len();
        match (edit, place.shape) {
            (Edit::Add, shape) => {
                let new = if shape == Shape::Enum {
                    self.fields(0..=2, 1, true)
                } else {
                    self.any_type(1)
                };
                place.members.insert(self.source.draw(0..=count), new);
            }
            (Edit::Reorder, _) => {
                let moved = place.members.remove(self.source.draw(1..count));
                place.members.insert(self.source.draw(0..count - 1), moved);
            }
            (Edit::Rename, _) => place.members[self.source.draw(0..count)].name += "_renamed",
            (Edit::Remove, _) => _ = place.members.remove(self.source.draw(0..count)),
            (Edit::Widen, Shape::Int(most)) => place.shape = Shape::Int(100 * most),
            (Edit::ToggleFilter, _) => place.is_filtered ^= true,
            _ => {
                if place.shape != Shape::Tuple || self.source.draw(any()) {
                    let pair = self.new_type(Shape::Tuple, vec![place.clone()]);
                    *place = Type { name: place.name.clone(), ..pair };
                }
                let new = match edit {
                    Edit::AddFloat => self.new_type(Shape::Float, Vec::new()),
                    _ => self.any_type(1),
                };
                place.members.insert(self.source.draw(0..=place.members.len()), new);
            }
        }
    }
}

/// `is_drawn` is false of a variant and of a list of arguments, which are no draws of their own.
fn find_places(
    of: &Type,
    edit: Edit,
    is_drawn: bool,
    path: &mut Vec<usize>,
    places: &mut Vec<Vec<usize>>,
) {
    let named = matches!(of.shape, Shape::Struct | Shape::Enum).then_some(of.members.len());
    let is_place = match edit {
        Edit::Add => named.is_some(),
        Edit::Reorder => named >= Some(2),
        Edit::Rename => named >= Some(1),
        Edit::Remove => named >= Some(if of.shape == Shape::Enum { 2 } else { 1 }),
        Edit::Widen => matches!(of.shape, Shape::Int(..100)),
        Edit::ToggleFilter | Edit::AddFloat | Edit::AddAnyDraw => is_drawn,
        Edit::AddOrReorderRules | Edit::RenameRule | Edit::RemoveRule => false,
    };
    places.extend(is_place.then(|| path.clone()));
    for (position, member) in of.members.iter().enumerate() {
        path.push(position);
        find_places(member, edit, of.shape != Shape::Enum, path, places);
        path.pop();
    }
}

/// What a case should be after an edit: its old parts as they were, and the new ones the simplest.
#[derive(Default)]
pub struct Expectation {
    /// Whether a part of the case is gone or has another name.
    pub is_in_doubt: bool,
}

impl Expectation {
    pub fn of(&mut self, old: &Drawn, test: &Test) -> Drawn {
        let mut steps = Vec::new();
        for step in &old.steps {
            let is_first = step.text == "a";
            let mut rules = RULE_LISTS[test.rule_list].iter().map(|rule| rule.name);
            let name = rules.find(|&name| name == step.text || !is_first && name == "renamed");
            self.is_in_doubt |= name != Some(&*step.text);
            let rule = &test.rules[usize::from(!is_first)];
            steps.extend(name.map(|it| Value {
                text: it.to_owned(),
                ..self.value(Some(step), rule, (rule, 0))
            }));
        }
        let mut value = |old, of| self.value(Some(old), of, (of, 0));
        let replies = old.replies.each_ref().map(|replies| value(replies, &test.doubles));
        Drawn { arguments: value(&old.arguments, &test.arguments), replies, steps }
    }

    fn value(&mut self, old: Option<&Value>, of: &Type, context: Context<'_>) -> Value {
        let elements = old.map_or(&[][..], |old| &old.members);
        let members = match of.shape {
            // The old value may be one member of a tuple that has been put around it.
            Shape::Tuple if old.is_some_and(|old| old.id != of.id) => {
                self.members(Vec::from_iter(old.cloned()).as_slice(), of, context)
            }
            Shape::Tuple => self.members(elements, of, context),
            Shape::Struct => self.members(elements, of, (of, 0)),
            Shape::Enum => {
                let old = elements.first();
                let same = of.members.iter().find(|it| old.is_some_and(|old| old.id == it.id));
                self.is_in_doubt |= old.map(|it| &it.name) != same.map(|it| &it.name);
                let fields = same.and(old).map_or(&[][..], |old| &old.members);
                let variant = same.unwrap_or(&of.members[0]);
                vec![variant.value((), self.members(fields, variant, (of, 0)))]
            }
            Shape::List | Shape::Option | Shape::Map | Shape::Children => {
                let element = of.members.first().unwrap_or(context.0);
                elements.iter().map(|old| self.value(Some(old), element, context)).collect()
            }
            shape => {
                let text = old.map_or(simplest_text(shape), |old| &old.text).to_owned();
                return Value { text, ..of.value((), Vec::new()) };
            }
        };
        of.value((), members)
    }

    fn members(&mut self, old: &[Value], of: &Type, context: Context<'_>) -> Vec<Value> {
        let has_its_name = |old: &Value| {
            of.members
                .iter()
                .any(|new| holds(new, old.id) && (of.shape == Shape::Tuple || new.name == old.name))
        };
        self.is_in_doubt |= !old.iter().all(has_its_name);
        let member =
            |new: &Type| self.value(old.iter().find(|old| holds(new, old.id)), new, context);
        of.members.iter().map(member).collect()
    }
}

fn holds(new: &Type, id: u32) -> bool {
    new.id == id || new.shape == Shape::Tuple && new.members.iter().any(|it| holds(it, id))
}

fn simplest_text(shape: Shape) -> &'static str {
    match shape {
        Shape::Bool => "false",
        Shape::Float => "0.0",
        Shape::Text => r#""""#,
        Shape::Select => r#""a""#,
        _ => "1",
    }
}
