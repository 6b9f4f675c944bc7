//! Writing a value to the host's memory with no undefined byte.
//!
//! A plain copy of a struct carries whatever lay in its padding, such as bytes of our stack. So
//! only an [`Output`] can be given to the host. A struct becomes one by
//! `#[macro_rules_derive(Output!)]`.

pub(super) use macro_rules_attribute::macro_rules_derive;

/// A value that may be written to the host's memory.
///
/// # Safety
/// `PADDED` and `write_fields` must be as described.
pub unsafe trait Output: Sized {
    /// Whether any of its bytes, at any depth, belongs to no field.
    const PADDED: bool = false;

    /// Whether each of its numbers is finite, at any depth.
    #[cfg(fuzzing)]
    fn is_finite(&self) -> bool {
        true
    }

    /// Writes the fields, and leaves the bytes between them alone.
    ///
    /// # Safety
    /// `to` must be aligned and valid for writing.
    #[inline]
    unsafe fn write_fields(self, to: *mut Self) {
        // SAFETY: the caller's promise.
        unsafe { to.write(self) }
    }
}

/// Writes every byte of the value, with zeros for its padding.
///
/// # Safety
/// `to` must be aligned and valid for writing.
#[inline]
pub(super) unsafe fn write<T: Output>(value: T, to: *mut T) {
    // SAFETY: the caller's promise.
    unsafe {
        if T::PADDED {
            to.write_bytes(0, 1);
            value.write_fields(to);
        } else {
            to.write(value);
        }
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        // SAFETY: a number has no padding.
        unsafe impl Output for $number {
            #[cfg(fuzzing)]
            fn is_finite(&self) -> bool {
                (*self as f64).is_finite()
            }
        }
    )*};
}
numbers!(u8, i8, u16, u32, i32, u64, usize, f32, f64);

// SAFETY: a pointer has no padding.
unsafe impl<T> Output for *const T {}
// SAFETY: as above.
unsafe impl<T> Output for *mut T {}

// SAFETY: an array has no gaps between its elements.
unsafe impl<T: Output, const N: usize> Output for [T; N] {
    const PADDED: bool = T::PADDED;

    #[cfg(fuzzing)]
    fn is_finite(&self) -> bool {
        self.iter().all(T::is_finite)
    }

    #[inline]
    unsafe fn write_fields(self, to: *mut Self) {
        for (index, element) in self.into_iter().enumerate() {
            // SAFETY: the element is within the array.
            unsafe { element.write_fields(to.cast::<T>().add(index)) };
        }
    }
}

macro_rules! derive_output {
    ($(#[$_meta:meta])* $_vis:vis struct $name:ident {
        $($(#[$_field_meta:meta])* $_field_vis:vis $field:ident: $type:ty,)*
    }) => {
        // SAFETY: both are derived from the struct's own list of fields.
        unsafe impl Output for $name {
            const PADDED: bool =
                size_of::<Self>() != 0 $(+ size_of::<$type>())* $(|| <$type>::PADDED)*;

            #[cfg(fuzzing)]
            fn is_finite(&self) -> bool {
                $(Output::is_finite(&self.$field))&&*
            }

            #[inline]
            unsafe fn write_fields(self, to: *mut Self) {
                // SAFETY: each field is within the struct.
                unsafe { $(self.$field.write_fields(&raw mut (*to).$field);)* }
            }
        }
    };
}
pub(super) use derive_output as Output;
