//! Macros that many generators share.

/// `Debug` for generators, whose closures and parts need not have it.
macro_rules! opaque_debug {
    ($name:ident<$($parameter:tt),*>) => {
        impl<$($parameter),*> std::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use opaque_debug;

/// Calls a macro for each size of tuple, with a type parameter and an index for each member.
macro_rules! for_each_tuple {
    ($each:ident) => {
        $crate::generators::macros::for_each_tuple!(
            $each [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11
        );
    };
    ($each:ident [$($done:tt)*] $name:ident $index:tt $($rest:tt)*) => {
        $each!($($done)* $name $index);
        $crate::generators::macros::for_each_tuple!($each [$($done)* $name $index] $($rest)*);
    };
    ($each:ident [$($done:tt)*]) => {};
}

pub(crate) use for_each_tuple;
