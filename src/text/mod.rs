//! The simulator's tokens, for sceneries, attributes and rail profiles.

mod encoding;
mod fields;
mod lexer;
mod lines;
mod number;
mod word;

pub use encoding::decode;
pub(crate) use encoding::{Text, decode_piece, shown, start_of};
pub(crate) use fields::Fields;
pub(crate) use lexer::{Lexer, Oddity, Separators, Token, is_filler, letter_len, quote, unquote};
pub(crate) use lines::{LineIndex, line_around, starts_line};
pub(crate) use number::{NumberFlaw, leading_number, read_number, starts_with_number};
pub(crate) use word::Word;
