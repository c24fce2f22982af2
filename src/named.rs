//! Enums whose variants are parsed from, and displayed as, fixed names.

/// An enum that [`named_enum!`] has defined.
pub(crate) trait Named: std::str::FromStr + std::fmt::Display {
    const NAMES: &[&str];
}

/// Defines an enum whose variants have names, with `NAMES`, `Display` and `FromStr`.
macro_rules! named_enum {
    ($(#[$doc:meta])* pub enum $kind:ident { $($(#[$about:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$about])* $variant,)*
        }

        impl $kind {
            /// The names that [`str::parse`] accepts, in any letter case.
            pub const NAMES: &[&str] = &[$($name),*];
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $name,)*
                })
            }
        }

        impl $crate::named::Named for $kind {
            const NAMES: &[&str] = Self::NAMES;
        }

        impl std::str::FromStr for $kind {
            type Err = $crate::Refusal;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name.to_ascii_lowercase().as_str() {
                    $($name => Ok(Self::$variant),)*
                    _ => Err($crate::Refusal::unreadable(format!("{name:?} is not one of {}", Self::NAMES.join(", ")))),
                }
            }
        }
    };
}

pub(crate) use named_enum;
