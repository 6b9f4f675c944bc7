//! What every entry point does: catching panics, keeping the message, and checking pointers.

use std::cell::UnsafeCell;
use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Once;

use libc::c_char;

use super::floats::StandardFloats;
use super::linkage::is_own_library;
use super::output::{self, Output};
use super::status::mzt_status;
use crate::error::{Error, Result, refusal};

/// The body of an entry point, as a closure from a [`Caller`] to a `Result<()>`.
macro_rules! entry {
    ($body:expr) => {
        // SAFETY: the header asks that each pointer be null or valid for what the call does.
        $crate::ffi::call::run(unsafe { $crate::ffi::call::Caller::vouched() }, $body)
    };
}

const MESSAGE_BYTES: usize = 1024;
/// No description struct will ever be this large, so a larger size is an unset field.
const MAX_STRUCT_BYTES: usize = 4096;

thread_local! {
    /// Plain bytes: a destructor would keep the host from unloading the library.
    static MESSAGE: UnsafeCell<[c_char; MESSAGE_BYTES]> = const { UnsafeCell::new([0; MESSAGE_BYTES]) };
}

pub(super) fn message() -> *const c_char {
    MESSAGE.with(|message| message.get().cast_const().cast())
}

/// The bytes of a text, without a zero that would end it early.
pub(super) fn c_chars(text: &str) -> impl Iterator<Item = c_char> {
    text.bytes()
        .map(|byte| (if byte == 0 { b'?' } else { byte }) as c_char)
}

/// Text as a C string in an array, cut between characters if it is too long.
pub(super) fn terminated<const N: usize>(text: &str) -> [c_char; N] {
    let end = (0..N.min(text.len() + 1)).rfind(|&end| text.is_char_boundary(end));
    let mut bytes = [0; N];
    for (slot, byte) in bytes.iter_mut().zip(c_chars(&text[..end.unwrap_or(0)])) {
        *slot = byte;
    }
    bytes
}

#[inline]
pub(super) fn run(caller: Caller, body: impl FnOnce(Caller) -> Result<()>) -> mzt_status {
    let _floats = StandardFloats::enter();
    if !FIRST_CALL.is_completed() {
        on_first_call();
    }
    match catch_unwind(AssertUnwindSafe(|| body(caller))) {
        Ok(Ok(())) => mzt_status::MZT_OK,
        Ok(Err(error)) => fail(&error),
        Err(panic) => fail(&Error::from_panic(&*panic)),
    }
}

static FIRST_CALL: Once = Once::new();

#[cold]
fn on_first_call() {
    // Asked outside the `Once`, since it takes the loader's lock, which another caller may hold.
    let has_own_runtime = is_own_library();
    FIRST_CALL.call_once(|| {
        if has_own_runtime {
            // A panic comes back as a status; by default it would also print on the host's stderr.
            std::panic::set_hook(Box::new(|_| {}));
        }
    });
}

#[cold]
fn fail(error: &Error) -> mzt_status {
    let text = terminated(&error.to_string());
    // SAFETY: only this thread has its message, and no reference to it exists.
    MESSAGE.with(|message| unsafe { message.get().write(text) });
    error.into()
}

#[cold]
fn bad_pointer(name: &str, is_null: bool) -> Error {
    refusal!(
        Invalid,
        "`{name}` is {}",
        if is_null { "null" } else { "misaligned" }
    )
}

#[inline]
fn check<T>(pointer: *const T, name: &str) -> Result<()> {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(bad_pointer(name, pointer.is_null()));
    }
    Ok(())
}

/// An empty array may be null.
#[inline]
fn check_array<T>(pointer: *const T, count: usize, name: &str) -> Result<()> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(refusal!(Invalid, "`{name}` cannot have {count} elements"));
    }
    if count == 0 {
        Ok(())
    } else {
        check(pointer, name)
    }
}

/// A description struct: it starts with its size as a `u32`, and may grow at its end.
///
/// # Safety
/// Any bytes must be a valid value of it.
pub(super) unsafe trait Growing: Copy + Default {
    /// Its size in the first release. Fields past that take their defaults for an older host.
    const FIRST_SIZE: usize;
}

/// Proof that the pointers of one call are null or valid. Values are copied in and out through
/// them, never borrowed, so a host may pass the same memory as input and as output.
#[derive(Clone, Copy)]
pub(super) struct Caller(());

impl Caller {
    /// # Safety
    /// Each pointer given to its methods must be null or valid for that use, for the whole call.
    pub(super) unsafe fn vouched() -> Self {
        Self(())
    }

    #[inline]
    pub(super) fn handle<'a, T>(self, pointer: *const T, name: &str) -> Result<&'a T> {
        check(pointer, name)?;
        // SAFETY: not null, aligned, and vouched for.
        Ok(unsafe { &*pointer })
    }

    pub(super) fn handle_mut<'a, T>(self, pointer: *mut T, name: &str) -> Result<&'a mut T> {
        check(pointer, name)?;
        // SAFETY: as above, and the header forbids using such a handle on two threads at once.
        Ok(unsafe { &mut *pointer })
    }

    /// Takes back a handle that [`Out::give`] made.
    pub(super) fn take<T>(self, pointer: *mut T, name: &str) -> Result<Box<T>> {
        check(pointer, name)?;
        // SAFETY: the handle came from a box, and the host gives it up.
        Ok(unsafe { Box::from_raw(pointer) })
    }

    /// Frees such a handle. Null is nothing to free.
    pub(super) fn destroy<T>(self, pointer: *mut T) -> Result<()> {
        if pointer.is_null() {
            Ok(())
        } else {
            self.take(pointer, "the handle").map(drop)
        }
    }

    #[inline]
    pub(super) fn read<T: Copy>(self, pointer: *const T, name: &str) -> Result<T> {
        self.handle(pointer, name).copied()
    }

    #[inline]
    pub(super) fn read_each<T: Copy>(
        self,
        pointer: *const T,
        count: usize,
        name: &str,
    ) -> Result<impl ExactSizeIterator<Item = T> + Clone + use<T>> {
        check_array(pointer, count, name)?;
        // SAFETY: the array is vouched for, and the index is within it.
        Ok((0..count).map(move |index| unsafe { pointer.add(index).read() }))
    }

    pub(super) fn bytes<'a>(
        self,
        text: *const c_char,
        length: usize,
        name: &str,
    ) -> Result<&'a [u8]> {
        check_array(text, length, name)?;
        Ok(if length == 0 {
            &[]
        } else {
            // SAFETY: the text is vouched for, and is not null unless it is empty.
            unsafe { std::slice::from_raw_parts(text.cast(), length) }
        })
    }

    /// The bytes before a text's zero.
    pub(super) fn c_string<'a>(self, text: *const c_char, name: &str) -> Result<&'a [u8]> {
        check(text, name)?;
        // SAFETY: not null, and vouched for as a C string.
        Ok(unsafe { CStr::from_ptr(text) }.to_bytes())
    }

    /// A path: any bytes on Unix, and UTF-8 elsewhere.
    pub(super) fn path(self, text: *const c_char, name: &str) -> Result<PathBuf> {
        let bytes = self.c_string(text, name)?;
        #[cfg(unix)]
        return Ok(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into());
        #[cfg(not(unix))]
        return std::str::from_utf8(bytes)
            .map(PathBuf::from)
            .map_err(|_| refusal!(Invalid, "`{name}` is not UTF-8"));
    }

    #[inline]
    pub(super) fn out<T>(self, pointer: *mut T, name: &str) -> Result<Out<T>> {
        check(pointer, name)?;
        Ok(Out(pointer))
    }

    #[inline]
    pub(super) fn out_each<T>(
        self,
        pointer: *mut T,
        count: usize,
        name: &str,
    ) -> Result<OutEach<T>> {
        check_array(pointer, count, name)?;
        Ok(OutEach { pointer, count })
    }

    /// Gives a list by the header's rule: a null array of no capacity asks for the count alone.
    pub(super) fn give_list<T: Output>(
        self,
        items: (usize, impl Iterator<Item = T>),
        (array, capacity): (*mut T, usize),
        count: *mut usize,
    ) -> Result<()> {
        let (count, (needed, items)) = (self.out(count, "count")?, items);
        if !array.is_null() || capacity > 0 {
            let out = self.out_each(array, capacity, "the array")?;
            if capacity < needed {
                return Err(refusal!(
                    ShortBuffer,
                    "the array has room for {capacity} elements, and needs {needed}"
                ));
            }
            out.fill(items.map(Ok))?;
        }
        count.set(needed)
    }

    /// A description, whether the host's is shorter or longer than this release's.
    pub(super) fn read_growing<T: Growing>(self, pointer: *const T, name: &str) -> Result<T> {
        let size = self.declared_size(pointer, name)?;
        // The fields that we know may have unset padding between them, so they are no `[u8]`. The
        // rest was all set by the init function.
        let (bytes, known) = (pointer.cast::<c_char>(), size.min(size_of::<T>()));
        let newer = self.bytes(bytes.wrapping_add(known), size - known, name)?;
        if newer.iter().any(|&byte| byte != 0) {
            return Err(refusal!(
                Invalid,
                "`{name}` sets fields that this release does not have"
            ));
        }
        let mut value = T::default();
        // SAFETY: no more than its size is copied, and any bytes are a valid value.
        unsafe { bytes.copy_to((&raw mut value).cast(), known) };
        Ok(value)
    }

    /// The same, with the defaults for a null pointer.
    pub(super) fn read_optional<T: Growing>(self, pointer: *const T, name: &str) -> Result<T> {
        if pointer.is_null() {
            Ok(T::default())
        } else {
            self.read_growing(pointer, name)
        }
    }

    /// A description to be filled in, of the size that the host gives.
    pub(super) fn out_sized<T: Growing>(
        self,
        pointer: *mut T,
        size: usize,
        name: &str,
    ) -> Result<OutGrowing<T>> {
        check(pointer, name)?;
        check_size::<T>(size, name)?;
        Ok(OutGrowing {
            pointer: pointer.cast(),
            size,
            of: PhantomData,
        })
    }

    /// A description to be filled in, which the host has initialised.
    pub(super) fn out_growing<T: Growing>(
        self,
        pointer: *mut T,
        name: &str,
    ) -> Result<OutGrowing<T>> {
        self.out_sized(pointer, self.declared_size(pointer, name)?, name)
    }

    fn declared_size<T: Growing>(self, pointer: *const T, name: &str) -> Result<usize> {
        check(pointer, name)?;
        let size = self.read(pointer.cast::<u32>(), name)? as usize;
        check_size::<T>(size, name).map(|()| size)
    }
}

fn check_size<T: Growing>(size: usize, name: &str) -> Result<()> {
    if (T::FIRST_SIZE..=MAX_STRUCT_BYTES).contains(&size) {
        return Ok(());
    }
    Err(refusal!(
        Invalid,
        "`{name}` has a struct_size of {size}, which no release has; its init function sets it"
    ))
}

/// A checked place for one result. Take all of a call's places before writing to any.
pub(super) struct Out<T>(*mut T);

impl<T: Output> Out<T> {
    #[inline]
    pub(super) fn set(self, value: T) -> Result<()> {
        // SAFETY: checked by the caller that made this.
        unsafe { output::write(value, self.0) };
        Ok(())
    }
}

impl<T> Out<*mut T> {
    /// Hands a new handle to the host.
    pub(super) fn give(self, value: T) -> Result<()> {
        self.set(Box::into_raw(Box::new(value)))
    }
}

/// A checked array for results.
pub(super) struct OutEach<T> {
    pointer: *mut T,
    count: usize,
}

impl<T: Output> OutEach<T> {
    /// Refuses an array of as many inputs that these results would overwrite before it is read.
    #[inline]
    pub(super) fn apart_from<I>(self, inputs: *const I, name: &str) -> Result<Self> {
        let (from, to) = (inputs.addr(), self.pointer.addr());
        let in_place = from == to && size_of::<I>() == size_of::<T>();
        let first_size = if from < to {
            size_of::<I>()
        } else {
            size_of::<T>()
        };
        if in_place || from.abs_diff(to) / first_size >= self.count {
            return Ok(self);
        }
        Err(refusal!(Invalid, "the results would overwrite `{name}`"))
    }

    /// Writes the next result, if there is room.
    #[inline]
    pub(super) fn push(&mut self, value: T) {
        if self.count > 0 {
            // SAFETY: checked by the caller that made this, for `count` more elements.
            unsafe { output::write(value, self.pointer) };
            (self.pointer, self.count) = (self.pointer.wrapping_add(1), self.count - 1);
        }
    }

    #[inline]
    pub(super) fn fill(mut self, values: impl Iterator<Item = Result<T>>) -> Result<()> {
        for value in values {
            self.push(value?);
        }
        Ok(())
    }
}

/// A checked place for a description of the host's size.
pub(super) struct OutGrowing<T> {
    pointer: *mut u8,
    size: usize,
    of: PhantomData<T>,
}

impl<T: Growing + Output> OutGrowing<T> {
    /// Fields that only the host knows become zero.
    pub(super) fn set(self, value: T) -> Result<()> {
        let mut whole = MaybeUninit::uninit();
        // SAFETY: checked by the caller that made this, for `size` bytes, which start with a `u32`.
        unsafe {
            output::write(value, whole.as_mut_ptr());
            self.pointer.write_bytes(0, self.size);
            self.pointer
                .copy_from(whole.as_ptr().cast(), self.size.min(size_of::<T>()));
            self.pointer.cast::<u32>().write(self.size as u32);
        }
        Ok(())
    }
}
