//! A file that is written as memory is. What it holds outlives the process, however that ends, and
//! yet a write costs no call of the system.

#![allow(unsafe_code, reason = "the standard library cannot map a file")]

use std::fs::OpenOptions;
use std::io;
use std::path::Path;

/// The file has this size, and takes room only where it is written.
const SIZE: usize = 4 << 20;

/// It starts with the length of its contents.
type Length = u32;

/// A file that holds some bytes.
#[derive(Debug)]
pub struct MappedFile(&'static mut [u8]);

impl MappedFile {
    /// Opens a file that exists, and that nothing else changes while this is in use.
    pub fn open(path: impl AsRef<Path>) -> io::Result<MappedFile> {
        let file = OpenOptions::new().read(true).write(true).open(path)?;
        file.set_len(SIZE as u64)?;
        map(&file).map(MappedFile)
    }

    /// Replaces the contents. If they do not fit, it is left with none.
    #[inline]
    pub fn set(&mut self, contents: &[u8]) {
        let (length, room) = self.0.split_at_mut(size_of::<Length>());
        let contents = if contents.len() <= room.len() { contents } else { &[] };
        room[..contents.len()].copy_from_slice(contents);
        length.copy_from_slice(&(contents.len() as Length).to_le_bytes());
    }

    /// The contents of such a file, given all its bytes.
    pub fn contents(file: &[u8]) -> Option<&[u8]> {
        let (length, room) = file.split_first_chunk()?;
        room.get(..Length::from_le_bytes(*length) as usize)
    }
}

#[cfg(all(any(gainsay_hunt, clippy), unix, target_pointer_width = "64"))]
fn map(file: &std::fs::File) -> io::Result<&'static mut [u8]> {
    use std::os::fd::AsRawFd;
    const READ_AND_WRITE: i32 = 3;
    const SHARED: i32 = 1;
    unsafe extern "C" {
        fn mmap(
            at: *mut u8,
            size: usize,
            access: i32,
            flags: i32,
            file: i32,
            offset: i64,
        ) -> *mut u8;
    }
    // SAFETY: the system chooses an address that is not in use, the file has that size, and the
    // memory stays mapped until its one reference is dropped.
    unsafe {
        match mmap(std::ptr::null_mut(), SIZE, READ_AND_WRITE, SHARED, file.as_raw_fd(), 0) {
            failed if failed.addr() == usize::MAX => Err(io::Error::last_os_error()),
            start => Ok(std::slice::from_raw_parts_mut(start, SIZE)),
        }
    }
}

#[cfg(all(any(gainsay_hunt, clippy), unix, target_pointer_width = "64"))]
impl Drop for MappedFile {
    fn drop(&mut self) {
        unsafe extern "C" {
            fn munmap(start: *mut u8, size: usize) -> i32;
        }
        // SAFETY: `map` made this mapping, and the only reference to it is given up here.
        unsafe { munmap(std::mem::take(&mut self.0).as_mut_ptr(), SIZE) };
    }
}

#[cfg(not(all(any(gainsay_hunt, clippy), unix, target_pointer_width = "64")))]
fn map(_: &std::fs::File) -> io::Result<&'static mut [u8]> {
    Err(io::ErrorKind::Unsupported.into())
}
