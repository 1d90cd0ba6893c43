use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::run::usage_error::misuse;
use crate::{Generate, Generator, Source};
use uuid::Uuid;

/// Any 128 bits as a UUID, which is also the default for the type. The simplest is nil. As with
/// integers, two in one case are often equal.
///
/// Needs the feature `uuid`.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::uuids;
///
/// let simplest = Property::new("uuids").find(uuids().version(4), |_| true).unwrap();
/// assert_eq!(simplest.to_string(), "00000000-0000-4000-8000-000000000000");
/// ```
pub fn uuids() -> Uuids {
    Uuids { version: None }
}

/// The generator that [`uuids`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Uuids;
///
/// let ids: Uuids = gainsay::uuids().version(7);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Uuids {
    version: Option<u8>,
}

impl Uuids {
    /// Sets the version, from 1 to 8, and the variant of RFC 9562.
    #[track_caller]
    pub fn version(self, version: u8) -> Uuids {
        if !(1..=8).contains(&version) {
            misuse(format!("there is no UUID of version {version}. Give a version from 1 to 8."));
        }
        Uuids { version: Some(version) }
    }
}

impl Generator for Uuids {
    type Value = Uuid;

    fn generate(&self, source: &mut Source) -> Uuid {
        let mut bytes = u128::generate(source).to_be_bytes();
        if let Some(version) = self.version {
            bytes[6] = bytes[6] & 0x0f | version << 4;
            bytes[8] = bytes[8] & 0x3f | 0x80;
        }
        Uuid::from_bytes(bytes)
    }

    fn ungenerate(&self, value: &Uuid, sink: &mut Sink) -> Inverted {
        let bytes = value.as_bytes();
        match self.version {
            Some(version) if bytes[6] >> 4 != version || bytes[8] & 0xc0 != 0x80 => {
                Err(CannotMake::new(format!("{value} is not of version {version}")))
            }
            _ => u128::ungenerate(&value.as_u128(), sink),
        }
    }
}

impl Generate for Uuid {
    fn generate(source: &mut Source) -> Uuid {
        uuids().generate(source)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        uuids().ungenerate(value, sink)
    }
}
