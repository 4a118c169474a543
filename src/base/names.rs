//! The words that stand for an enum's variants in flags, files and Python.

/// An enum whose every variant has a word. The macro [`named`] implements it.
pub(crate) trait Named:
    std::str::FromStr<Err = String> + Copy + Send + Sync + 'static
{
    const NAMES: &[&str];
}

/// Gives an enum `ALL`, `name` and `FromStr`. The first argument after its type is what an error
/// calls its variants. A word after `|` is also accepted, but never written.
macro_rules! named {
    ($type:ty, $plural:literal: $($variant:ident = $name:literal $(| $alias:literal)*),+ $(,)?) => {
        #[allow(dead_code, reason = "not every enum is both listed and written")]
        impl $type {
            pub(crate) const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            /// The word for it in flags and files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }

        impl $crate::base::names::Named for $type {
            const NAMES: &[&str] = &[$($name),+];
        }

        impl std::str::FromStr for $type {
            type Err = String;

            fn from_str(text: &str) -> std::result::Result<Self, String> {
                match text.trim() {
                    $($name $(| $alias)* => Ok(Self::$variant),)+
                    _ => Err(format!("the {} are {}", $plural, [$($name),+].join(", "))),
                }
            }
        }
    };
}

pub(crate) use named;
