//! What `#[state_machine]` implements.

use super::{Blueprint, MachineRun};

/// A type with rules and invariants, for [`Case::run_machine`](crate::Case::run_machine).
/// [`#[state_machine]`](crate::state_machine) implements it, and nothing else may.
///
/// ```
/// use gainsay::prelude::*;
///
/// #[derive(Default)]
/// struct Tank { litres: u32 }
///
/// #[state_machine]
/// impl Tank {
///     #[rule(litres = 1..=10, when = self.litres < 10)]
///     fn fill(&mut self, litres: u32) { self.litres += litres }
///
///     #[rule(litres = 0..=self.litres)]
///     fn drain(&mut self, litres: u32) { self.litres -= litres }
///
///     #[invariant]
///     fn never_overflows(&self) { assert!(self.litres <= 10) }
/// }
///
/// let outcome = Property::new("tank").no_database().run(|case| case.run_machine(Tank::default()));
/// let trace = outcome.failures()[0].values();
/// assert_eq!(trace, ["tank.fill(1);", "tank.fill(10);", "tank.never_overflows();"]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`run_machine` cannot run `{Self}`",
    note = "put `#[state_machine]` on the `impl` block that has its `#[rule]`s",
    note = "if a rule or an invariant is `async`, call `run_machine_async(..).await`"
)]
pub trait StateMachine {
    #[doc(hidden)]
    const __BLUEPRINT: &'static Blueprint;

    /// Draws the arguments of the run's present rule and calls it, unless it is disabled.
    #[doc(hidden)]
    fn __apply(&mut self, run: &mut MachineRun<'_>);

    #[doc(hidden)]
    fn __check(&mut self, run: &mut MachineRun<'_>);
}

/// What [`#[state_machine]`](crate::state_machine) implements in place of [`StateMachine`] if a
/// rule or an invariant is `async`. Nothing else may implement it.
///
/// ```rust,test_harness
/// use gainsay::prelude::*;
///
/// struct Counter(u64);
///
/// #[state_machine]
/// impl Counter {
///     #[rule]
///     async fn add(&mut self, amount: u8) {
///         let before = self.0;
///         self.0 += std::future::ready(u64::from(amount)).await;
///         assert!(self.0 >= before);
///     }
/// }
///
/// #[given]
/// async fn the_counter_never_falls(case: &mut Case) {
///     case.run_machine_async(Counter(0)).await;
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`run_machine_async` cannot run `{Self}`",
    note = "put `#[state_machine]` on the `impl` block that has its `#[rule]`s",
    note = "if no rule or invariant is `async`, call `run_machine`"
)]
pub trait AsyncStateMachine {
    #[doc(hidden)]
    const __BLUEPRINT: &'static Blueprint;

    #[doc(hidden)]
    fn __apply(&mut self, run: &mut MachineRun<'_>) -> impl Future<Output = ()>;

    #[doc(hidden)]
    fn __check(&mut self, run: &mut MachineRun<'_>) -> impl Future<Output = ()>;
}

#[diagnostic::do_not_recommend]
impl<M: StateMachine> StateMachine for &mut M {
    const __BLUEPRINT: &'static Blueprint = M::__BLUEPRINT;

    fn __apply(&mut self, run: &mut MachineRun<'_>) {
        (**self).__apply(run);
    }

    fn __check(&mut self, run: &mut MachineRun<'_>) {
        (**self).__check(run);
    }
}

#[diagnostic::do_not_recommend]
impl<M: AsyncStateMachine> AsyncStateMachine for &mut M {
    const __BLUEPRINT: &'static Blueprint = M::__BLUEPRINT;

    fn __apply(&mut self, run: &mut MachineRun<'_>) -> impl Future<Output = ()> {
        (**self).__apply(run)
    }

    fn __check(&mut self, run: &mut MachineRun<'_>) -> impl Future<Output = ()> {
        (**self).__check(run)
    }
}
