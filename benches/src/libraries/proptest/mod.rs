//! One source, built on proptest and on gainsay's stand-in for it.

#[cfg(feature = "proptest")]
pub(super) mod itself {
    const NAME: &str = "proptest";
    include!("source.rs");
}

#[cfg(feature = "gainsay-proptest")]
pub(super) mod on_gainsay {
    use gainsay_proptest as proptest;

    const NAME: &str = "gainsay-proptest";
    include!("source.rs");
}
