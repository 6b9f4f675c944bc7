//! The text of all attributes that shape a track.

use glam::DVec3;
use libc::c_char;

use super::call::Caller;
use super::description::{self, mzt_track_desc};
use super::output::{Output, macro_rules_derive};
use super::seal::Seal;
use super::status::mzt_status;
use super::values::{mzt_text, mzt_vec3};
use crate::error::Result;
use crate::track::TrackDesc;
use crate::track::attributes::Attribute;

/// The tokens that follow an attribute's keyword, for a host that has its own tokenizer.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_syntax {
    /// 1 if mzt_attributes_parse knows the keyword. If not, the other fields are 0.
    pub known: u32,
    /// How many tokens follow. Read them in their own letter case.
    pub values: u32,
    /// If this is not 0, the first token is a count, and count * `values_per_count` more tokens
    /// follow.
    pub values_per_count: u32,
    /// 1 if only white space ends the value, which keeps its semicolons.
    pub keeps_semicolons: u32,
}

/// Holds the pieces and names that a description points to after mzt_attributes_parse.
#[expect(dead_code, reason = "its fields are only kept alive")]
pub struct mzt_attributes(Option<Seal>, TrackDesc);

fn read_valid(c: Caller, desc: *const mzt_track_desc) -> Result<TrackDesc> {
    let desc = description::read(c, desc)?;
    desc.validate().map(|()| desc)
}

/// Tells what follows a keyword, in any letter case, among a track's attributes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_attribute_syntax(
    keyword: *const c_char,
    length: usize,
    syntax: *mut mzt_syntax,
) -> mzt_status {
    entry!(|c| {
        let attribute = Attribute::of_any_case(c.bytes(keyword, length, "keyword")?);
        let found = attribute.map(Attribute::syntax).unwrap_or_default();
        c.out(syntax, "syntax")?.set(mzt_syntax {
            known: attribute.is_some().into(),
            values: found.values as u32,
            values_per_count: found.values_per_count as u32,
            keeps_semicolons: found.keeps_semicolons.into(),
        })
    })
}

/// Reads attributes, such as `uneven 18;9 buckle 400;18;60 cwr 22`, into a description whose kind is
/// set. Those that the text lacks keep their values. Any text is taken. It knows `uneven`, `buckle`,
/// `cwr`, `frogs`, `movablenose`, `blades`, `timbermodel`, `pieces1` and `pieces2`, and skips `blend`,
/// `blendrails` and `blendballast`.
/// - `origin` is added to the points of pieces. It may be null.
/// - All the description's pointers then lead into `storage`. Destroy that once the track is added.
///   After that, a description that still has these pieces and names is refused.
/// - `warnings` may be null. It gets a line for each thing that was not read as it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_attributes_parse(
    text: *const c_char,
    length: usize,
    origin: *const mzt_vec3,
    desc: *mut mzt_track_desc,
    storage: *mut *mut mzt_attributes,
    warnings: *mut mzt_text,
) -> mzt_status {
    entry!(|c| {
        let origin = match origin.is_null() {
            true => DVec3::ZERO,
            false => c.read(origin, "origin")?.point()?,
        };
        let mut parsed = read_valid(c, desc)?;
        let flaws = parsed.parse_attributes(c.bytes(text, length, "text")?, origin);
        let (desc, storage) = (c.out_growing(desc, "desc")?, c.out(storage, "storage")?);
        if !warnings.is_null() {
            c.out(warnings, "warnings")?
                .set(mzt_text::of_lines(&flaws))?;
        }
        let mut lent = (&parsed).into();
        let seal = description::seal(&mut lent);
        desc.set(lent)?;
        storage.give(mzt_attributes(seal, parsed))
    })
}

/// Frees that storage. Tracks that were added with it live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_attributes_destroy(storage: *mut mzt_attributes) {
    entry!(|c| c.destroy(storage));
}

/// Lists the characters of a description's attributes, as the simulator writes them before `endtrack`.
/// Each attribute ends with a space; no zero ends the list. One that has its default, or that the kind
/// ignores, is left out. Names keep the bytes that they came in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_attributes_format(
    desc: *const mzt_track_desc,
    text: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let bytes = read_valid(c, desc)?.attribute_bytes();
        let chars = bytes.iter().map(|&byte| byte as c_char);
        c.give_list((chars.len(), chars), (text, capacity), count)
    })
}

/// Says what a network will ignore in a description, such as pieces that do not join: one line for
/// each thing, or an empty text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_track_desc_warnings(
    desc: *const mzt_track_desc,
    warnings: *mut mzt_text,
) -> mzt_status {
    entry!(|c| c
        .out(warnings, "warnings")?
        .set(mzt_text::of_lines(&read_valid(c, desc)?.warnings())))
}
