//! The odds of `Some` or `Ok`.

/// Makes a [`Probability`].
#[track_caller]
pub fn prob(probability: impl Into<Probability>) -> Probability {
    probability.into()
}

/// A number from 0 to 1. The default is a half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probability(f64);

impl Probability {
    /// # Panics
    ///
    /// Unless it is from 0 to 1.
    #[track_caller]
    pub fn new(probability: f64) -> Self {
        assert!(
            (0.0..=1.0).contains(&probability),
            "Invalid probability: {probability}. Give one from 0 to 1."
        );
        Probability(probability)
    }

    /// The parameters of `any_with` for an `Option`: this, and those of its value.
    pub fn with<X>(self, inner: X) -> (Self, X) {
        (self, inner)
    }

    /// As [`with`](Self::with), with the value's default parameters.
    pub fn lift<X: Default>(self) -> (Self, X) {
        (self, X::default())
    }
}

impl Default for Probability {
    fn default() -> Self {
        Probability(0.5)
    }
}

impl From<f64> for Probability {
    #[track_caller]
    fn from(probability: f64) -> Self {
        Probability::new(probability)
    }
}

impl From<Probability> for f64 {
    fn from(probability: Probability) -> f64 {
        probability.0
    }
}
