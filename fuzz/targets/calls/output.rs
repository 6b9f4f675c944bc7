//! Making a call, and checking what it wrote.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use maszyna_track::abi::*;

pub const FILLER: u8 = 0xA5;

/// Whether a call succeeded.
#[track_caller]
pub fn succeeds(status: mzt_status) -> bool {
    if status != mzt_status::MZT_OK {
        let message = unsafe { CStr::from_ptr(mzt_error_message()) };
        assert!(!message.to_str().unwrap().is_empty());
        assert_ne!(status, mzt_status::MZT_ERROR_INTERNAL, "{message:?}");
    }
    status == mzt_status::MZT_OK
}

/// The `count` outputs of a call, unless it fails. Every number in them must be finite.
#[track_caller]
pub fn get_many<T: Output>(
    count: usize,
    call: impl FnOnce(*mut T) -> mzt_status,
) -> Option<Vec<T>> {
    let mut room: Vec<MaybeUninit<T>> = (0..=count).map(|_| MaybeUninit::uninit()).collect();
    unsafe { room.as_mut_ptr().write_bytes(FILLER, count + 1) };
    let succeeded = succeeds(call(room.as_mut_ptr().cast()));
    let spared = &room[if succeeded { count } else { 0 }..];
    let (_, bytes, _) = unsafe { spared.align_to::<u8>() };
    assert!(bytes.iter().all(|&byte| byte == FILLER), "a stray write");
    let values = room.into_iter().take(count);
    let finite = values.map(|value| unsafe { value.assume_init() });
    succeeded.then(|| finite.inspect(|it| assert!(it.is_finite())).collect())
}

/// The output of a call, unless it fails.
#[track_caller]
pub fn get<T: Output>(call: impl FnOnce(*mut T) -> mzt_status) -> Option<T> {
    get_many(1, call)?.pop()
}

/// The output of a call that has no reason to fail.
#[track_caller]
pub fn given<T: Output>(call: impl FnOnce(*mut T) -> mzt_status) -> T {
    get(call).expect("the call is sound")
}

/// What a call lists. It must refuse an array that is one element short.
#[track_caller]
pub fn list<T: Output>(call: impl Fn(*mut T, usize, *mut usize) -> mzt_status) -> Option<Vec<T>> {
    let count = get(|count| call(null_mut(), 0, count))?;
    if let Some(short) = count.checked_sub(1) {
        assert!(get_many(short, |array| call(array, short, &mut 0)).is_none());
    }
    Some(get_many(count, |array| call(array, count, &mut 0)).expect("there is room"))
}
