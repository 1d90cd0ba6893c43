//! Macros for what most strategies and trees would otherwise repeat.

/// The `new_tree` of every strategy here. Its real work is in `__generate`.
macro_rules! new_tree_is_a_draw {
    () => {
        fn new_tree(
            &self,
            runner: &mut $crate::test_runner::TestRunner,
        ) -> $crate::strategy::NewTree<Self> {
            runner.draw_for_user(self)
        }
    };
}

/// `simplify` and `complicate`, for a tree that leaves both to one of its fields.
macro_rules! shrinks_as {
    ($field:tt) => {
        fn simplify(&mut self) -> bool {
            self.$field.simplify()
        }

        fn complicate(&mut self) -> bool {
            self.$field.complicate()
        }
    };
}

/// `simplify` and `complicate`, for a tree that stays as it is.
macro_rules! never_shrinks {
    () => {
        fn simplify(&mut self) -> bool {
            false
        }

        fn complicate(&mut self) -> bool {
            false
        }
    };
}

/// Every strategy must be `Debug`, though its closures are not.
macro_rules! opaque_debug {
    ($name:ident<$($parameter:ident $(: $bound:path)?),*>) => {
        impl<$($parameter $(: $bound)?),*> std::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Declares a strategy or a tree of an `inner` one and a `function`. All its clones and trees share
/// the function, which need not be `Clone`.
macro_rules! with_function {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* }) => {
        $(#[$doc])*
        #[must_use]
        pub struct $name<S, F> {
            pub(crate) inner: S,
            pub(crate) function: std::sync::Arc<F>,
            $(pub(crate) $field: $type,)*
        }

        impl<S: Clone, F> Clone for $name<S, F> {
            fn clone(&self) -> Self {
                let (inner, function) = (self.inner.clone(), self.function.clone());
                $name { inner, function, $($field: Clone::clone(&self.$field)),* }
            }
        }

        opaque_debug!($name<S, F>);
    };
}

/// Calls a macro for each start of a list of type parameters and their indices.
macro_rules! for_each_tuple {
    ($each:ident [$($done:tt)*] $name:ident $index:tt $($rest:tt)*) => {
        $each!($($done)* $name $index);
        for_each_tuple!($each [$($done)* $name $index] $($rest)*);
    };
    ($each:ident [$($done:tt)*]) => {};
    ($each:ident) => {
        for_each_tuple!($each [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
}

macro_rules! for_each_integer {
    ($each:ident) => {
        $each!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    };
}
