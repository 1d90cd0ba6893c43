//! proptest's modules. They hold no code, and only say where each item is to be found.

/// The default strategy of each type.
pub mod arbitrary {
    pub use crate::defaults::{
        any, any_with, arbitrary, arbitrary_with, Arbitrary, Mapped, ParamsFor, SMapped,
        StrategyFor,
    };

    /// The default strategy of a container, for contents from a given strategy.
    pub mod functor {
        pub use crate::defaults::lifting::{ArbitraryF1, ArbitraryF2};
    }
}

/// Arrays whose elements come from one strategy. An array of strategies is a strategy too.
pub mod array {
    pub use crate::strategies::arrays::*;
    pub use crate::trees::members::ArrayValueTree;
}

/// Sets of bits, which shrink by clearing bits.
pub mod bits {
    pub use crate::strategies::bit_sets::{types::*, BitSetStrategy, SampledBitSetStrategy};
    pub use crate::strategies::bit_storage::{BitSetLike, VarBitSet};
    pub use crate::trees::bits::BitSetValueTree;
}

/// `false`, which is the simpler, and `true`.
pub mod bool {
    pub use crate::strategies::flags::{weighted, Any, BoolValueTree, Weighted, ANY};
}

/// Characters.
pub mod char {
    pub use crate::strategies::characters::*;
}

/// Lists, sets and maps.
pub mod collection {
    pub use crate::strategies::lists::*;
    pub use crate::strategies::sets::*;
    pub use crate::strategies::sizes::{size_range, SizeRange};
    pub use crate::trees::list::VecValueTree;
}

/// Whole types of number, and classes of float. A range of numbers is a strategy too.
pub mod num {
    pub use crate::strategies::floats::{f32, f64};
    pub use crate::strategies::integers::types::*;
    pub use crate::strategies::ranges::sample_uniform_incl;
}

/// Values that may be missing.
pub mod option {
    pub use crate::strategies::optional::{of, weighted, OptionStrategy, OptionValueTree};
    pub use crate::strategies::probability::{prob, Probability};
}

/// The parameters of `any_with::<PathBuf>`.
pub mod path {
    pub use crate::defaults::text::PathParams;
}

/// Distinct members of a range.
pub mod range_subset {
    pub use crate::strategies::subsets::{range_subset, RangeSubset, RangeSubsetValueTree};
}

/// Values that are either `Ok` or `Err`.
pub mod result {
    pub use crate::strategies::probability::{prob, Probability};
    pub use crate::strategies::results::*;
}

/// Members of a given collection.
pub mod sample {
    pub use crate::strategies::selecting::*;
    pub use crate::strategies::sizes::{size_range, SizeRange};
    pub use crate::strategies::subsets::{subsequence, Subsequence, SubsequenceValueTree};
}

/// The traits of strategies and trees, and the types that their methods give.
pub mod strategy {
    pub use crate::combinators::boxing::{BoxedStrategy, SBoxedStrategy};
    pub use crate::combinators::choosing::{float_to_weight, TupleUnion, Union, W, WA};
    pub use crate::combinators::constant::{Just, LazyJust, LazyJustFn, NoShrink};
    pub use crate::combinators::dependent::{Flatten, FlattenValueTree, IndFlatten, IndFlattenMap};
    pub use crate::combinators::filtering::{Filter, FilterMap, FilterMapValueTree};
    pub use crate::combinators::mapping::{Map, MapInto, Perturb, PerturbValueTree};
    pub use crate::combinators::recursion::Recursive;
    pub use crate::combinators::shuffling::{Shuffle, ShuffleValueTree, Shuffleable};
    pub use crate::traits::{NewTree, Strategy, ValueTree};
    pub use crate::trees::alternatives::{LazyValueTree, TupleUnionValueTree, UnionValueTree};
    pub use crate::trees::contract::{check_strategy_sanity, CheckStrategySanityOptions, Fuse};

    /// A map and a filter whose function has a type that can be named.
    pub mod statics {
        pub use crate::combinators::nameable::{Filter, FilterFn, Map, MapFn};
    }
}

/// Text and bytes that match a regular expression. A `&str` is such a strategy too.
pub mod string {
    pub use crate::defaults::text::StringParam;
    pub use crate::strategies::patterns::*;
}

/// Running tests without the macros, and their settings.
pub mod test_runner {
    pub use crate::running::cache::{
        basic_result_cache, noop_result_cache, ResultCache, ResultCacheKey,
    };
    pub use crate::running::config::{Config, INFO_LOG};
    pub use crate::running::environment::contextualize_config;
    pub use crate::running::persistence::{
        FailurePersistence, MapFailurePersistence, PersistedSeed,
    };
    pub use crate::running::regression_files::FileFailurePersistence;
    pub use crate::running::rng::TestRng;
    pub use crate::running::runner::TestRunner;
    pub use crate::running::seeds::{RngAlgorithm, RngSeed};
    pub use crate::running::verdicts::{
        ProptestResultExt, Reason, TestCaseError, TestCaseResult, TestError,
    };
}

/// The tree of a tuple of strategies, which is itself a strategy.
pub mod tuple {
    pub use crate::trees::members::TupleValueTree;
}

/// What most tests need: `use proptest::prelude::*;`.
pub mod prelude {
    pub use crate::arbitrary::{any, any_with, Arbitrary};
    pub use crate::strategy::{BoxedStrategy, Just, SBoxedStrategy, Strategy};
    pub use crate::test_runner::{Config as ProptestConfig, ProptestResultExt, TestCaseError};
    pub use crate::{
        prop_assert, prop_assert_eq, prop_assert_ne, prop_assume, prop_compose, prop_oneof,
        proptest,
    };
    #[allow(deprecated, reason = "proptest's prelude has it")]
    pub use rand::rand_core::RngCore;
    pub use rand::{Rng, RngExt};

    /// The modules of strategies, as in `prop::collection::vec`.
    pub mod prop {
        pub use crate::{
            arbitrary, array, bits, bool, char, collection, num, option, result, sample, strategy,
            string, test_runner, tuple,
        };
    }
}

/// Other crates take the standard library's types from here, to work without `std`.
#[doc(hidden)]
pub mod std_facade {
    pub use std::borrow::{Cow, ToOwned};
    pub use std::collections::{
        binary_heap, btree_map, btree_set, hash_map, hash_set, linked_list, vec_deque, BTreeMap,
        BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque,
    };
    pub use std::{
        boxed::Box, cell::Cell, fmt, rc::Rc, string, string::String, sync::Arc, vec, vec::Vec,
    };
}

/// Other crates' test macros call these.
#[doc(hidden)]
pub mod sugar {
    pub use crate::macros::expansion::{force_no_fork, NamedArguments};
}
