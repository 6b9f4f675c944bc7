//! The simulator's tokens, for sceneries and rail profiles.

mod encoding;
mod lexer;
mod lines;
mod number;

pub use encoding::Encoding;
pub(crate) use encoding::{Text, decode_unknown};
pub(crate) use lexer::{Lexer, Oddity, Separators, Token, unquote};
pub(crate) use lines::{LineIndex, line_around, starts_line};
pub(crate) use number::{numeric_prefix, plain_number};
