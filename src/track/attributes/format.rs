//! Writes attributes as the simulator does.

use std::ffi::CStr;

use super::syntax::Attribute;
use crate::text::{decode_piece, quote};
use crate::track::buckle::Cwr;
use crate::track::description::TrackDesc;
use crate::track::turnout::Blades;

impl TrackDesc {
    /// The text that [`parse_attributes`](Self::parse_attributes) reads back, to go before
    /// `endtrack`. Each attribute ends with a space. One that has its default, or that this kind
    /// of track ignores, is left out.
    pub fn format_attributes(&self) -> String {
        decode_piece(&self.attribute_bytes()).into()
    }

    /// The same, with names in the bytes that they were given in.
    pub(crate) fn attribute_bytes(&self) -> Vec<u8> {
        let mut text = Vec::new();
        let mut write = |keyword: &str, values: Option<Vec<Vec<u8>>>| {
            let suits = Attribute::of(keyword.as_bytes()).is_some_and(|it| it.suits(self.kind));
            if let Some(values) = values.filter(|_| suits) {
                for token in [keyword.into()].into_iter().chain(values) {
                    text.extend(token);
                    text.push(b' ');
                }
            }
        };
        let one = |token: String| vec![token.into_bytes()];

        write("frogs", self.frogs.then(Vec::new));
        write("movablenose", self.movable_nose.then(Vec::new));
        let sizes = [self.blades.heel_m, self.blades.throw_m].map(|m| m.to_string().into());
        write(
            "blades",
            (self.blades != Blades::default()).then(|| sizes.into()),
        );
        let uneven = self
            .kind
            .uneven_layout()
            .map(|layout| self.uneven.to_token(layout));
        write("uneven", uneven.filter(|token| !token.is_empty()).map(one));
        write("buckle", self.buckle.map(|buckle| one(buckle.to_token())));
        write(
            "cwr",
            (self.cwr != Cwr::default()).then(|| one(self.cwr.to_token())),
        );
        let names = self.timber_model.as_ref().map(|timbers| timbers.names());
        write(
            "timbermodel",
            names.map(|names| names.map(name_token).into()),
        );
        for (path, keyword) in ["pieces1", "pieces2"].into_iter().enumerate() {
            let pieces = self.pieces_of(path);
            let numbers = pieces.iter().flat_map(|piece| piece.to_tokens());
            let values = [pieces.len().to_string()].into_iter().chain(numbers);
            write(
                keyword,
                (!pieces.is_empty()).then(|| values.map(String::into_bytes).collect()),
            );
        }
        text
    }
}

/// A name that would be taken for the next attribute gets quotes too.
fn name_token(name: &CStr) -> Vec<u8> {
    match name.to_bytes() {
        name if Attribute::of_any_case(name).is_some() => [b"\"", name, b"\""].concat(),
        name => quote(name),
    }
}
