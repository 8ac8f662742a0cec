//! Unpacks the page's main module, which sorting it into streams and LZMA make a quarter smaller than gzip does.
//!
//! public/loader.js calls `reserve`, writes the packed bytes at the address that it returns, and then calls `unpack`.

#![cfg(target_arch = "wasm32")]
// The standard library's panic messages would be larger than the decoder.
#![no_std]

extern crate alloc;

mod streams;

use alloc::{vec, vec::Vec};
use core::{arch::wasm32, array, panic::PanicInfo, slice};

use dlmalloc::GlobalDlmalloc;
use lzma_rust2::{LzmaReader, Read};
use streams::STREAMS;

#[global_allocator]
static ALLOCATOR: GlobalDlmalloc = GlobalDlmalloc;

#[panic_handler]
fn trap(_: &PanicInfo) -> ! {
    wasm32::unreachable()
}

/// Returns the address of `size` bytes, which last as long as this module.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(size: usize) -> *mut u8 {
    vec![0; size].leak().as_mut_ptr()
}

/// Returns the address of the unpacked bytes, which last as long as this module. It traps if they cannot be unpacked.
///
/// # Safety
/// `packed` is what `reserve(packed_size)` returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(packed: *const u8, packed_size: usize, unpacked_size: usize) -> *const u8 {
    let packed = unsafe { slice::from_raw_parts(packed, packed_size) };
    let mut sorted = vec![0; size_of::<[u32; STREAMS]>() + unpacked_size];
    if LzmaReader::new_mem_limit(packed, u32::MAX, None).and_then(|mut reader| reader.read_exact(&mut sorted)).is_err()
    {
        wasm32::unreachable()
    }
    let (lengths, mut rest) = sorted.split_at(size_of::<[u32; STREAMS]>());
    let mut streams: [_; STREAMS] = array::from_fn(|stream| {
        let length = u32::from_le_bytes(lengths.as_chunks().0[stream]);
        rest.split_off(..length as usize).expect("the streams fill the module")
    });
    let mut module = Vec::with_capacity(unpacked_size);
    streams::walk(unpacked_size, |stream| {
        let byte = *streams[stream as usize].split_off_first().expect("packing took the same walk");
        module.push(byte);
        byte
    });
    module.leak().as_ptr()
}
