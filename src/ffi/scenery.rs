//! The scenery reader.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use libc::c_char;
use rustc_hash::FxHashMap;

use super::call::{Caller, Growing, c_chars};
use super::convert::check_reserved;
use super::description::mzt_track_desc;
use super::network::{edit, mzt_network, mzt_settings, read_settings};
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use super::uneven::mzt_uneven;
use super::values::mzt_track;
use crate::error::{Error, Result, refusal};
use crate::scenery::{ReadOptions, Scenery};

/// What a scenery's files say about its track. It never changes: any thread may use it. The texts that
/// it gives are UTF-8, and last as long as it does.
pub struct mzt_scenery {
    scenery: Scenery,
    /// Each text that the host can be given, as a C string.
    texts: FxHashMap<Arc<str>, Vec<c_char>>,
}

/// How to read a scenery. Each pointer may be null.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_read_options {
    pub struct_size: u32,
    /// Zero. It fills the gap before the pointers.
    pub reserved: u32,
    /// The folder that includes are relative to; by default that of the file.
    pub root: *const c_char,
    /// The settings to start from, which a `config` block may change. Reading does not use the
    /// others, such as `turnouts`, but mzt_scenery_settings gives them back.
    pub settings: *const mzt_settings,
    /// The `uneven` values for plain tracks, and for switches, whose entries have none.
    pub uneven: *const mzt_uneven,
    pub uneven_switch: *const mzt_uneven,
}

/// A track entry of a scenery.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_entry {
    /// In lower case; empty for `none`.
    pub name: *const c_char,
    /// The `sleepermodel` attribute's model and skin; empty without it.
    pub sleeper_model: *const c_char,
    pub sleeper_skin: *const c_char,
    pub file: *const c_char,
    /// The `velocity` attribute; -1 without it.
    pub velocity_kmh: f64,
    pub line: u32,
}

/// A flaw in a scenery that the reader got past, such as a missing include or a decimal comma.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_warning {
    /// A short, lasting name for its kind.
    pub code: *const c_char,
    pub message: *const c_char,
    pub file: *const c_char,
    pub line: u32,
    /// How often it happened.
    pub count: u32,
}

// SAFETY: it holds only numbers and raw pointers.
unsafe impl Growing for mzt_read_options {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, uneven_switch) + size_of::<usize>();
}

impl Default for mzt_read_options {
    fn default() -> Self {
        use std::ptr::null;
        Self {
            struct_size: size_of::<Self>() as u32,
            reserved: 0,
            root: null(),
            settings: null(),
            uneven: null(),
            uneven_switch: null(),
        }
    }
}

fn read_options(c: Caller, options: *const mzt_read_options) -> Result<ReadOptions> {
    let options = c.read_optional(options, "options")?;
    check_reserved(options.reserved)?;
    let uneven = |value: *const mzt_uneven, name| {
        (!value.is_null())
            .then(|| c.read(value, name)?.try_into())
            .transpose()
    };
    Ok(ReadOptions {
        root: (!options.root.is_null())
            .then(|| c.path(options.root, "root"))
            .transpose()?,
        settings: read_settings(c, options.settings)?,
        uneven: uneven(options.uneven, "uneven")?,
        uneven_switch: uneven(options.uneven_switch, "uneven_switch")?,
        ..ReadOptions::default()
    })
}

/// Names can be most of a scenery, so there may be no room to copy them.
fn c_string(text: &str) -> Result<Vec<c_char>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(text.len() + 1)
        .map_err(|_| Error::Limit("there is not enough memory for the scenery's names".into()))?;
    copy.extend(c_chars(text).chain([0]));
    Ok(copy)
}

impl mzt_scenery {
    fn new(scenery: Scenery) -> Result<Self> {
        let mut texts = FxHashMap::default();
        let mut keep = |text: Arc<str>| -> Result<()> {
            if let Entry::Vacant(slot) = texts.entry(text) {
                let terminated = c_string(slot.key())?;
                slot.insert(terminated);
            }
            Ok(())
        };
        keep("".into())?;
        for entry in scenery.tracks() {
            keep(entry.name.clone())?;
            if let Some(sleepers) = &entry.sleeper_model {
                keep(sleepers.model.clone())?;
                keep(sleepers.skin.clone())?;
            }
        }
        for name in scenery.material_names() {
            keep(name.clone())?;
        }
        for warning in scenery.warnings() {
            keep(warning.kind.code().into())?;
            keep(warning.message.as_str().into())?;
        }
        for file in scenery.files() {
            keep(file.path().to_string_lossy().into())?;
        }
        Ok(Self { scenery, texts })
    }

    fn text(&self, text: &str) -> *const c_char {
        self.texts[text].as_ptr()
    }

    fn file(&self, place: crate::scenery::Place) -> *const c_char {
        self.text(&self.scenery.file(place).path().to_string_lossy())
    }
}

/// Sets every pointer to null. Pass `sizeof *options`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_read_options_init(
    options: *mut mzt_read_options,
    struct_size: usize,
) -> mzt_status {
    entry!(|c| c
        .out_sized(options, struct_size, "options")?
        .set(Default::default()))
}

/// Reads a scenery file with its includes and rail profiles. A flawed one still loads, with warnings:
/// only a top file that cannot be read, or input past a limit, is an error.
/// - `options` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_scenery_read(
    path: *const c_char,
    options: *const mzt_read_options,
    scenery: *mut *mut mzt_scenery,
) -> mzt_status {
    entry!(|c| c
        .out(scenery, "scenery")?
        .give(mzt_scenery::new(Scenery::read(
            c.path(path, "path")?,
            &read_options(c, options)?
        )?)?))
}

/// Reads a scenery from text in memory. Without a `root` in the options, it never touches the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_scenery_parse(
    text: *const c_char,
    length: usize,
    options: *const mzt_read_options,
    scenery: *mut *mut mzt_scenery,
) -> mzt_status {
    entry!(|c| {
        let (text, out) = (c.bytes(text, length, "text")?, c.out(scenery, "scenery")?);
        // One byte past the limit is enough for the reader to refuse it, and spares copying the rest.
        let text = &text[..text.len().min(crate::limits::MAX_FILE_BYTES + 1)];
        out.give(mzt_scenery::new(Scenery::parse(
            "(text)",
            text,
            &read_options(c, options)?,
        )?)?)
    })
}

/// Frees a scenery. Tracks that were added from it live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_scenery_destroy(scenery: *mut mzt_scenery) {
    entry!(|c| c.destroy(scenery));
}

/// The settings as the scenery's last `config` block left them. If a track came before a change of
/// settings, its description holds the earlier values.
/// - `settings` has been initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_scenery_settings(
    scenery: *const mzt_scenery,
    settings: *mut mzt_settings,
) -> mzt_status {
    entry!(|c| c
        .out_growing(settings, "settings")?
        .set(c.handle(scenery, "scenery")?.scenery.settings().into()))
}

/// Lists its track entries, of every kind, in reading order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_scenery_entries(
    scenery: *const mzt_scenery,
    entries: *mut mzt_entry,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let handle = c.handle(scenery, "scenery")?;
        let all = handle.scenery.tracks().iter().map(|entry| {
            let sleepers = entry.sleeper_model.as_ref();
            mzt_entry {
                name: handle.text(&entry.name),
                sleeper_model: handle.text(sleepers.map_or("", |sleepers| &sleepers.model)),
                sleeper_skin: handle.text(sleepers.map_or("", |sleepers| &sleepers.skin)),
                file: handle.file(entry.place),
                velocity_kmh: entry.velocity_kmh.unwrap_or(-1.0),
                line: entry.place.line(),
            }
        });
        c.give_list((all.len(), all), (entries, capacity), count)
    })
}

/// The description of one of those entries. Its pointers are lent for as long as the scenery lives.
/// - `desc` has been initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_scenery_desc(
    scenery: *const mzt_scenery,
    entry: usize,
    desc: *mut mzt_track_desc,
) -> mzt_status {
    entry!(|c| {
        let all = c.handle(scenery, "scenery")?.scenery.tracks();
        let missing = || {
            refusal!(
                Invalid,
                "there is no entry {entry} among {}, counted from 0",
                all.len()
            )
        };
        c.out_growing(desc, "desc")?
            .set((&all.get(entry).ok_or_else(missing)?.desc).into())
    })
}

/// Lists the names of its materials. The first has the id 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_scenery_materials(
    scenery: *const mzt_scenery,
    names: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let handle = c.handle(scenery, "scenery")?;
        let all = handle
            .scenery
            .material_names()
            .iter()
            .map(|name| handle.text(name));
        c.give_list((all.len(), all), (names, capacity), count)
    })
}

/// Lists its warnings, by file and position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_scenery_warnings(
    scenery: *const mzt_scenery,
    warnings: *mut mzt_warning,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let handle = c.handle(scenery, "scenery")?;
        let all = handle.scenery.warnings().iter().map(|warning| mzt_warning {
            code: handle.text(warning.kind.code()),
            message: handle.text(&warning.message),
            file: handle.file(warning.place),
            line: warning.place.line(),
            count: warning.count.try_into().unwrap_or(u32::MAX),
        });
        c.give_list((all.len(), all), (warnings, capacity), count)
    })
}

/// Adds all the tracks of a scenery to a network, and writes their ids to `tracks`, in the order of
/// mzt_scenery_entries. A track past a limit is left out and gets the id 0; the others still load.
/// To learn why, pass its description to mzt_network_add.
///
/// A scenery's `config` block can set `spline_fidelity`, `roll_fix` and `switch_trackbeds`. The
/// network takes each of those from the scenery, unless the host has given it a value other than the
/// default. Tracks that the network already has keep their `spline_fidelity` and `roll_fix`.
/// - `count` is the room in `tracks`: at least the number of entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_add_scenery(
    network: *mut mzt_network,
    scenery: *const mzt_scenery,
    tracks: *mut mzt_track,
    count: usize,
) -> mzt_status {
    entry!(|c| {
        let (scenery, out) = (
            &c.handle(scenery, "scenery")?.scenery,
            c.out_each(tracks, count, "tracks")?,
        );
        let needed = scenery.tracks().len();
        if count < needed {
            return Err(refusal!(
                ShortBuffer,
                "`tracks` has room for {count} ids, and needs {needed}"
            ));
        }
        let ids = edit(c, network, |network| Ok(scenery.add_to(network)))?;
        out.fill(
            ids.into_iter()
                .map(|id| Ok(id.map_or(0, |id| id.to_bits()))),
        )
    })
}
