//! Options that are one of a few words.

/// Defines an enum whose variants have names, with `NAMES`, `Display` and `FromStr`. A
/// setting may take one as its value.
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

        impl $crate::settings::value::Value for $kind {
            const CHOICES: &[&str] = Self::NAMES;

            fn parse(name: &str) -> Result<Self, String> {
                name.parse().map_err(|_| format!("expected one of {}", Self::NAMES.join(", ")))
            }

            fn spell(&self) -> String {
                self.to_string()
            }
        }

        impl std::str::FromStr for $kind {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name.to_ascii_lowercase().as_str() {
                    $($name => Ok(Self::$variant),)*
                    _ => Err($crate::Error::BadValue(format!("{name:?} is not one of {}", Self::NAMES.join(", ")))),
                }
            }
        }
    };
}

pub(crate) use named_enum;
