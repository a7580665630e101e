//! Sequences of C calls, on handles of any archive, freed in any order.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use qkcore::{Archive, Format, Wire};

use super::{SAMPLE_MAP, context, every_type};

type Handle = *mut c_void;
type Out = *mut Handle;
type Text = *const u8;

#[repr(C)]
struct View(Text, usize);

const INTERNAL: i32 = 17;

/// Declares exports without their last argument. Each says whether it worked, and none may panic.
macro_rules! exports {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[track_caller]
        fn $name($($argument: $type),*) -> bool {
            unsafe extern "C" {
                fn $name($($argument: $type,)* error: Out) -> i32;
            }
            let mut error = null_mut();
            let status = unsafe { $name($($argument,)* &mut error) };
            unsafe { qkc_error_free(error) };
            assert_ne!(status, INTERNAL);
            status == 0
        }
    )*};
}

unsafe extern "C" {
    fn qkc_error_free(handle: Handle);
    fn qkc_context_free(handle: Handle);
    fn qkc_archive_free(handle: Handle);
    fn qkc_object_free(handle: Handle);
    fn qkc_bytes_free(handle: Handle);
    fn qkc_specifics_free(handle: Handle);
    fn qkc_stream_free(handle: Handle);
}

exports! {
    qkc_context_new(context: Out);
    qkc_context_add_types(context: Handle, json: Text, length: usize);
    qkc_context_new_instance(context: Handle, name: Text, length: usize, object: Out);
    qkc_archive_open_memory(context: Handle, data: Text, length: usize, options: Text, archive: Out);
    qkc_archive_open(context: Handle, path: *const c_char, options: Text, archive: Out);
    qkc_archive_new(context: Handle, format: u32, archive: Out);
    qkc_archive_root(archive: Handle, root: Out);
    qkc_archive_save_as(archive: Handle, path: *const c_char, options: Text);
    qkc_object_archive(object: Handle, archive: Out);
    qkc_object_child(object: Handle, index: usize, child: Out);
    qkc_object_parent(object: Handle, parent: Out);
    qkc_object_find(object: Handle, path: Text, length: usize, found: Out);
    qkc_object_path(object: Handle, buffer: *mut u8, capacity: usize, length: *mut usize);
    qkc_object_name(object: Handle, name: *mut View);
    qkc_object_load_all(object: Handle);
    qkc_object_unload(object: Handle);
    qkc_object_create_child(parent: Handle, index: usize, name: Text, length: usize, kind: u32, child: Out);
    qkc_object_create_instance(parent: Handle, index: usize, class: Text, length: usize, child: Out);
    qkc_object_property_child(object: Handle, name: Text, length: usize, child: Out);
    qkc_object_insert(parent: Handle, index: usize, child: Handle);
    qkc_object_remove(object: Handle, index: *mut usize);
    qkc_object_rename(object: Handle, name: Text, length: usize);
    qkc_object_clone(object: Handle, parent: Handle, index: usize, clone: Out);
    qkc_object_set(object: Handle, name: Text, name_length: usize, text: Text, length: usize);
    qkc_object_add(object: Handle, name: Text, name_length: usize, text: Text, length: usize);
    qkc_object_unset(object: Handle, name: Text, length: usize);
    qkc_object_remove_specific(object: Handle, index: usize);
    qkc_object_put(folder: Handle, path: Text, path_length: usize, data: Text, length: usize, entry: Out);
    qkc_object_set_content(file: Handle, data: Text, length: usize);
    qkc_object_content(file: Handle, bytes: Out);
    qkc_object_to_json(object: Handle, options: Text, bytes: Out);
    qkc_object_specifics(object: Handle, specifics: Out);
    qkc_object_open_stream(file: Handle, stream: Out);
    qkc_object_serialize(objects: *const Handle, count: usize, format: u32, bytes: Out);
    qkc_specifics_get(specifics: Handle, index: usize, name: *mut View, value: *mut [u64; 8]);
    qkc_stream_read(stream: Handle, buffer: *mut u8, capacity: usize, length: *mut usize);
    qkc_bytes_view(bytes: Handle, contents: *mut View);
}

const WORDS: &[&str] = &[
    "",
    "a",
    "A",
    "a/b",
    "m.qkm",
    "n.qrk",
    "z.zip",
    "p.pak",
    "o.xml",
    "t.txt",
    "Data",
    "x:g",
    "class All",
    "p28",
    "p29",
    "p20",
    "p21",
    "p1",
    "1",
    "compression",
    "deflate",
    "store",
    "\"\n{",
    "m.qkm/worldspawn:b",
    "z.zip/m.qkm",
    "o.xml/p29",
];

/// A file of each format, the archives with the earlier ones inside.
static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let context = context();
    let map = Archive::from_bytes(&context, SAMPLE_MAP, &Default::default()).unwrap();
    let binary = qkcore::SaveOptions { format: Some(Format::QuarkBinary), ..Default::default() };
    let instance = context.new_instance("class All").unwrap().encode(Wire::BIND).unwrap();
    let mut files = vec![SAMPLE_MAP.into(), map.to_bytes(&binary).unwrap(), instance];
    for format in [Format::Zip, Format::Pak, Format::Kiwad, Format::Wad2, Format::Daikatana] {
        let archive = Archive::new(&context, format).unwrap();
        for (name, file) in ["m.qkm", "n.qrk", "o.xml", "z.zip", "p.pak"].iter().zip(&files) {
            archive.root().put(name, file.clone()).unwrap();
        }
        archive.root().put("a/b", "plain").unwrap();
        files.push(archive.to_bytes(&Default::default()).unwrap());
    }
    files
});

/// A handle, and the views from it with the bytes that they must keep.
struct Owned {
    handle: Handle,
    free: unsafe extern "C" fn(Handle),
    views: Vec<(View, Vec<u8>)>,
}

impl View {
    fn bytes(&self) -> &[u8] {
        if self.1 == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.0, self.1) } }
    }
}

impl Owned {
    /// Null, which is passed on like any handle, if `make` fails.
    fn new(free: unsafe extern "C" fn(Handle), make: impl FnOnce(Out) -> bool) -> Self {
        let mut handle = null_mut();
        assert!(make(&mut handle) || handle.is_null(), "a failed call wrote its output");
        Self { handle, free, views: Vec::new() }
    }

    fn viewed(mut self, get: impl FnOnce(Handle, *mut View) -> bool) -> Self {
        let mut view = View(null(), 0);
        get(self.handle, &mut view);
        let bytes = view.bytes().into();
        self.views.push((view, bytes));
        self
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        assert!(self.views.iter().all(|(view, bytes)| view.bytes() == bytes), "a view changed");
        unsafe { (self.free)(self.handle) };
    }
}

fn object(make: impl FnOnce(Out) -> bool) -> Owned {
    Owned::new(qkc_object_free, make).viewed(qkc_object_name)
}

fn bytes(make: impl FnOnce(Out) -> bool) -> Owned {
    Owned::new(qkc_bytes_free, make).viewed(qkc_bytes_view)
}

fn root(open: impl FnOnce(Out) -> bool) -> Owned {
    let archive = Owned::new(qkc_archive_free, open);
    object(|root| qkc_archive_root(archive.handle, root))
}

/// Saves the archive of `of`, and returns the root of the new file, opened apart.
fn save(context: Handle, of: Handle, path: &std::path::Path) -> Option<Owned> {
    let archive = Owned::new(qkc_archive_free, |archive| qkc_object_archive(of, archive));
    let path = CString::new(path.to_str().unwrap()).unwrap();
    qkc_archive_save_as(archive.handle, path.as_ptr(), null()).then(|| {
        let reopened = root(|archive| qkc_archive_open(context, path.as_ptr(), null(), archive));
        assert!(!reopened.handle.is_null(), "a saved file does not open");
        reopened
    })
}

/// Each four bytes are a call: which one, on which two objects, and with which words.
pub fn calls(data: &[u8]) {
    static TYPES: LazyLock<String> = LazyLock::new(every_type);
    let owned_context = Owned::new(qkc_context_free, qkc_context_new);
    let (context, folder) = (owned_context.handle, std::cell::LazyCell::new(tempfile::tempdir));
    assert!(qkc_context_add_types(context, TYPES.as_ptr(), TYPES.len()));
    let mut objects: [Owned; 8] = std::array::from_fn(|_| object(|_| false));
    let (mut others, mut streams) = (Vec::new(), Vec::<Owned>::new());
    let (mut buffer, mut length, mut clones) = ([0; 64], 0, 0..8);
    for &[call, slots, first, second] in data.as_chunks().0.iter().take(48) {
        let [this, other] =
            [slots & 7, slots >> 3 & 7].map(|slot| objects[usize::from(slot)].handle);
        let [word, value] = [first, second].map(|byte| WORDS[usize::from(byte) % WORDS.len()]);
        let (name, size, index) =
            (word.as_ptr(), word.len(), usize::from(second % 6).wrapping_sub(1));
        let file = &FILES[usize::from(second) % FILES.len()];
        let made = match call % 32 {
            0 | 1 => {
                root(|out| qkc_archive_open_memory(context, file.as_ptr(), file.len(), null(), out))
            }
            2 => root(|out| qkc_archive_new(context, u32::from(first % 12), out)),
            3 => object(|out| qkc_context_new_instance(context, name, size, out)),
            4 | 5 => object(|out| qkc_object_child(this, index, out)),
            6 => object(|out| qkc_object_parent(this, out)),
            7 => object(|out| qkc_object_find(this, name, size, out)),
            8 => object(|out| {
                qkc_object_create_child(this, index, name, size, u32::from(call / 32), out)
            }),
            9 => object(|out| qkc_object_create_instance(this, index, name, size, out)),
            10 => object(|out| qkc_object_property_child(this, name, size, out)),
            // Each clone can double a tree.
            11 if clones.next().is_none() => continue,
            11 => object(|out| qkc_object_clone(this, other, index, out)),
            12 => object(|out| qkc_object_put(this, name, size, file.as_ptr(), file.len(), out)),
            13 => {
                let path = folder.as_ref().unwrap().path().join((first % 2).to_string());
                let Some(reopened) = save(context, this, &path) else { continue };
                reopened
            }
            call => {
                match call {
                    14 | 15 => _ = qkc_object_insert(this, index, other),
                    16 => _ = qkc_object_remove(this, &mut length),
                    17 => _ = qkc_object_rename(this, name, size),
                    18 => _ = qkc_object_set(this, name, size, value.as_ptr(), value.len()),
                    19 => _ = qkc_object_add(this, name, size, value.as_ptr(), value.len()),
                    20 => _ = qkc_object_unset(this, name, size),
                    21 => _ = qkc_object_remove_specific(this, index),
                    22 => {
                        _ = qkc_object_set_content(this, file.as_ptr(), file.len() >> (first % 2))
                    }
                    23 => _ = qkc_object_load_all(this),
                    24 => _ = qkc_object_unload(this),
                    25 => _ = qkc_object_path(this, buffer.as_mut_ptr(), buffer.len(), &mut length),
                    26 => others.push(bytes(|out| qkc_object_content(this, out))),
                    27 if first % 2 == 0 => {
                        others.push(bytes(|out| qkc_object_to_json(this, null(), out)))
                    }
                    27 => others.push(bytes(|out| {
                        qkc_object_serialize(&this, 1, u32::from(second % 3), out)
                    })),
                    28 => others.push(
                        Owned::new(qkc_specifics_free, |out| qkc_object_specifics(this, out))
                            .viewed(|all, name| qkc_specifics_get(all, index, name, &mut [0; 8])),
                    ),
                    29 => streams
                        .push(Owned::new(qkc_stream_free, |out| qkc_object_open_stream(this, out))),
                    30 => streams.iter().for_each(|stream| {
                        qkc_stream_read(
                            stream.handle,
                            buffer.as_mut_ptr(),
                            buffer.len(),
                            &mut length,
                        );
                    }),
                    _ => objects[usize::from(slots & 7)] = object(|_| false),
                }
                continue;
            }
        };
        if !made.handle.is_null() {
            objects[usize::from(slots >> 3 & 7)] = made;
        }
    }
    if data.len().is_multiple_of(2) {
        drop(owned_context);
        objects.reverse();
    }
}
