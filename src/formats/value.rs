use std::borrow::Cow;

use crate::config::extra_keys::parse_number;

/// What a file holds under a key.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value<'a> {
    Number(f64),
    Flag(bool),
    Text(Cow<'a, str>),
    Bytes(Vec<u8>),
    /// An XML plist's dictionary, array, date or data, unparsed.
    Markup(String),
    /// Any other list, dictionary, date or null.
    Other,
}

impl Value<'_> {
    pub(super) fn into_owned(self) -> Value<'static> {
        match self {
            Self::Number(number) => Value::Number(number),
            Self::Flag(flag) => Value::Flag(flag),
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::Bytes(bytes) => Value::Bytes(bytes),
            Self::Markup(markup) => Value::Markup(markup),
            Self::Other => Value::Other,
        }
    }

    /// The number that it plainly stands for, whatever its type.
    #[inline]
    pub(super) fn number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => *number,
            Self::Flag(flag) => f64::from(*flag),
            Self::Text(text) => parse_number(text)?,
            Self::Bytes(_) | Self::Markup(_) | Self::Other => return None,
        };
        // Adding zero turns the -0 that exporters write into 0.
        (!number.is_nan()).then_some(number + 0.0)
    }
}
