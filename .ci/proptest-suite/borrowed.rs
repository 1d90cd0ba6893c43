//! A suite with strategies from crates that depend on proptest themselves.

use ordered_float::NotNan;
use proptest::prelude::*;
use proptest_state_machine::{ReferenceStateMachine, StateMachineTest, prop_state_machine};

/// The model counts the items. The stack under test loses each one over 99 that has two below it.
struct Stack;

impl ReferenceStateMachine for Stack {
    type State = usize;
    /// An item to push, or `None` to pop one.
    type Transition = Option<u8>;

    fn init_state() -> BoxedStrategy<usize> {
        Just(0).boxed()
    }

    fn transitions(_: &usize) -> BoxedStrategy<Option<u8>> {
        any::<Option<u8>>().boxed()
    }

    fn preconditions(len: &usize, step: &Option<u8>) -> bool {
        step.is_some() || *len > 0
    }

    fn apply(len: usize, step: &Option<u8>) -> usize {
        if step.is_some() { len + 1 } else { len - 1 }
    }
}

impl StateMachineTest for Stack {
    type SystemUnderTest = Vec<u8>;
    type Reference = Stack;

    fn init_test(_: &usize) -> Vec<u8> {
        Vec::new()
    }

    fn apply(mut stack: Vec<u8>, len: &usize, step: Option<u8>) -> Vec<u8> {
        match step {
            Some(item) if item < 100 || stack.len() < 2 => stack.push(item),
            Some(item) => panic!("lost {item} above {stack:?}"),
            None => drop(stack.pop()),
        }
        assert_eq!(stack.len(), *len);
        stack
    }
}

prop_state_machine! {
    #[test]
    #[should_panic(expected = "Test failed: lost 100 above [0, 0].")]
    fn a_machine_is_shrunk(sequential 1..40 => Stack);
}

proptest! {
    #[test]
    fn another_crates_type_is_drawn(x: NotNan<f64>) {
        prop_assert!(x.is_finite());
    }
}
