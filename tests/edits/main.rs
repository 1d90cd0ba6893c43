//! A failure keeps its value when the test's types are edited, and is never silently taken for fixed.

mod tokens;

/// Declares the two versions of a test's types, in the modules `before` and `after`.
macro_rules! versions {
    ({ $($before:item)* } { $($after:item)* }) => {
        #[allow(dead_code, unused_imports)]
        mod before { use gainsay::prelude::*; $($before)* }
        #[allow(dead_code, unused_imports)]
        mod after { use gainsay::prelude::*; $($after)* }
    };
}

use versions;
