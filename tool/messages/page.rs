//! The page's texts, parsed here so that `page/language.js` only has to fill them in.
//!
//! A text is a list of parts: a string, `["variable"]`, or `["variable", {"one": text, "*": text}]`
//! for a choice.

use std::collections::BTreeMap;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use fluent_syntax::parser::parse_runtime;
use serde_json::{Value, json};

use super::Language;

const COMMON: [&str; 2] = [include_str!("en/common.ftl"), include_str!("pl/common.ftl")];
const PAGE: [&str; 2] = [include_str!("en/page.ftl"), include_str!("pl/page.ftl")];
const VIEWER: [&str; 2] = [include_str!("en/viewer.ftl"), include_str!("pl/viewer.ftl")];

type Patterns = BTreeMap<&'static str, Pattern<&'static str>>;

/// The texts by their language and their id.
pub(crate) fn texts(with_viewer: bool) -> Value {
    let of = |language: Language| {
        let [common, page, viewer] = [COMMON, PAGE, VIEWER].map(|file| file[language as usize]);
        let own = patterns(&[page, if with_viewer { viewer } else { "" }]);
        let common = patterns(&[common]);
        let texts = own.iter().map(|(id, text)| (*id, parts(text, &common)));
        (language.code(), Value::from_iter(texts))
    };
    Value::from_iter(Language::ALL.map(of))
}

fn patterns(files: &[&'static str]) -> Patterns {
    let mut all = Patterns::new();
    for file in files {
        for entry in parse_runtime(*file).expect("it is well formed").body {
            if let Entry::Message(message) = entry {
                let (id, text) = (message.id.name, message.value.expect("it has a value"));
                assert!(all.insert(id, text).is_none(), "`{id}` is given twice");
            }
        }
    }
    all
}

/// A reference is to one of the `common` texts, and is written out.
fn parts(text: &Pattern<&str>, common: &Patterns) -> Vec<Value> {
    use InlineExpression::{MessageReference, VariableReference};
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => vec![json!(value)],
        PatternElement::Placeable { expression } => match expression {
            Expression::Inline(VariableReference { id }) => vec![json!([id.name])],
            Expression::Inline(MessageReference { id, .. }) => parts(&common[id.name], common),
            Expression::Select {
                selector: VariableReference { id },
                variants,
            } => {
                let variants = variants.iter().map(|variant| {
                    let (VariantKey::Identifier { name: key }
                    | VariantKey::NumberLiteral { value: key }) = variant.key;
                    let key = if variant.default { "*" } else { key };
                    (key, parts(&variant.value, common))
                });
                vec![json!([id.name, Value::from_iter(variants)])]
            }
            other => panic!("the page cannot format {other:?}"),
        },
    };
    text.elements.iter().flat_map(part).collect()
}
