//! Makes our own types sendable. bincode's derive would make every user compile a second Rust parser.

/// Implements `Encode` and `Decode` for a struct, given all its fields, or an enum, given all its
/// variants as `Name { field: binding }`. The names of `codec::traits` must be in scope.
macro_rules! sendable {
    (struct $name:ident { $($field:ident),* }) => {
        impl Encode for $name {
            fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), Unwritable> {
                $(Encode::encode(&self.$field, encoder)?;)*
                Ok(())
            }
        }

        impl Decode<()> for $name {
            fn decode<D: Decoder<Context = ()>>(decoder: &mut D) -> Result<Self, Unreadable> {
                Ok($name { $($field: Decode::decode(decoder)?),* })
            }
        }
    };
    (enum $name:ident { $($variant:ident { $($field:tt: $binding:ident),* }),* $(,)? }) => {
        impl Encode for $name {
            fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), Unwritable> {
                match self {$(
                    $name::$variant { $($field: $binding),* } => {
                        stringify!($variant).encode(encoder)?;
                        $(Encode::encode($binding, encoder)?;)*
                    }
                )*}
                Ok(())
            }
        }

        impl Decode<()> for $name {
            fn decode<D: Decoder<Context = ()>>(decoder: &mut D) -> Result<Self, Unreadable> {
                match String::decode(decoder)?.as_str() {
                    $(stringify!($variant) => {
                        Ok($name::$variant { $($field: Decode::decode(decoder)?),* })
                    })*
                    _ => Err(Unreadable::Other("it is no variant")),
                }
            }
        }
    };
}

pub(super) use sendable;
