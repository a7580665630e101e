//! Work on whole archives, JSON, and the reports that they give.

use std::ffi::{c_char, c_void};
use std::path::Path;

use super::archive::{optional_format, qkc_archive, qkc_progress_fn, with_work};
use super::boundary::{
    Outcome, array, bytes, call, found, free, handle, known_flags, need, sized, text,
};
use super::bytes::{owned, qkc_bytes, qkc_view, view};
use super::context::qkc_context;
use super::instance::qkc_wire;
use super::object::{qkc_object, to_c};
use super::status::{QKC_OK, qkc_error, qkc_status, status_of};
use crate::bulk::{self, Change, Difference, ExtractOptions, Match};
use crate::{CodePage, Error, json};

/// Rows that a call has found: problems, differences, matches or names.
pub struct qkc_report(Vec<Row>);

/// Damage, or another failure: `status`, and the message in `value`.
pub const QKC_ROW_ERROR: u32 = 0;
/// Something that is sound but may not work in the game: `status`, and the message in `value`.
pub const QKC_ROW_WARNING: u32 = 1;
/// The object at `path` was added; or, with a `name`, that specific was, with `value`.
pub const QKC_ROW_ADDED: u32 = 2;
/// The object at `path` was removed; or, with a `name`, that specific was, which had `old_value`.
pub const QKC_ROW_REMOVED: u32 = 3;
/// The object at `path` changed; or, with a `name`, that specific went from `old_value` to `value`.
pub const QKC_ROW_CHANGED: u32 = 4;
/// The specifics or the children of the object at `path` are in another order.
pub const QKC_ROW_REORDERED: u32 = 5;
/// The object at `path` has the specific, with `value`.
pub const QKC_ROW_MATCH: u32 = 6;
/// A file called `name`, of the mount `id`, which is at `path` on disk.
pub const QKC_ROW_FILE: u32 = 7;
/// A folder called `name`, of the mount `id`, which is at `path` on disk.
pub const QKC_ROW_FOLDER: u32 = 8;
/// The mount `id`, which is at `path` on disk, and whose files appear in the folder `name`.
pub const QKC_ROW_MOUNT: u32 = 9;
/// Just a `name`.
pub const QKC_ROW_NAME: u32 = 10;

/// One row of a report. Its `kind` says which other fields are used. Paths in a tree, names of
/// specifics and values are UTF-8.
#[repr(C)]
pub struct qkc_row {
    /// See `kind`.
    pub id: u64,
    /// A `QKC_ROW_` constant.
    pub kind: u32,
    /// See `kind`.
    pub status: qkc_status,
    /// See `kind`.
    pub path: qkc_view,
    /// See `kind`.
    pub name: qkc_view,
    /// See `kind`.
    pub value: qkc_view,
    /// See `kind`.
    pub old_value: qkc_view,
}

#[derive(Default)]
pub(super) struct Row {
    pub id: u64,
    pub kind: u32,
    pub status: qkc_status,
    pub path: Vec<u8>,
    pub name: Vec<u8>,
    pub value: Vec<u8>,
    pub old_value: Vec<u8>,
}

impl Row {
    pub fn new(kind: u32) -> Self {
        Self { kind, status: QKC_OK, ..Self::default() }
    }

    pub fn errors(kind: u32, errors: Vec<Error>) -> impl Iterator<Item = Self> {
        errors.into_iter().map(move |error| Self {
            status: status_of(&error),
            value: error.to_string().into(),
            ..Self::new(kind)
        })
    }

    fn difference(Difference { change, path, name, old, new }: Difference) -> Self {
        let kind = match change {
            Change::Added => QKC_ROW_ADDED,
            Change::Removed => QKC_ROW_REMOVED,
            Change::Changed => QKC_ROW_CHANGED,
            Change::Reordered => QKC_ROW_REORDERED,
        };
        let [name, old_value, value] = [name, old, new].map(Option::unwrap_or_default);
        Self { path: path.into(), name, value, old_value, ..Self::new(kind) }
    }
}

pub(super) fn report(rows: impl Iterator<Item = Row>) -> *mut qkc_report {
    handle(qkc_report(rows.collect()))
}

/// In JSON, enums that are held as numbers are written by their names.
pub const QKC_BULK_NAME_ENUMS: u32 = 1;
/// In JSON, 64-bit integers are strings, for tools that would round them.
pub const QKC_BULK_QUOTE_64_BIT: u32 = 2;
/// Extraction writes each BINd and QuArK entry as JSON, with `.json` added to its name.
pub const QKC_BULK_JSON: u32 = 4;
/// Extraction replaces files that are there with other contents. Without it, each is a failure.
pub const QKC_BULK_OVERWRITE: u32 = 8;

/// How work on a whole tree is done.
#[repr(C)]
pub struct qkc_bulk_options {
    /// The struct's sizeof.
    pub size: usize,
    /// May be null.
    pub progress: qkc_progress_fn,
    /// Passed to `progress`.
    pub user: *mut c_void,
    /// `QKC_BULK_` flags.
    pub flags: u32,
    /// The Windows code page of QuArK's names and values; 65001 is UTF-8. The default is 1252.
    pub code_page: u32,
    /// The most threads to use. The default is one for each core.
    pub threads: u32,
    /// Zero.
    pub reserved: u32,
}

impl qkc_bulk_options {
    fn json(&self) -> Outcome<json::Options> {
        let has = known_flags(self.flags, QKC_BULK_OVERWRITE * 2 - 1)?;
        let code_page = if self.code_page == 0 {
            CodePage::default()
        } else {
            self.code_page.to_string().parse()?
        };
        Ok(json::Options {
            code_page,
            name_enums: has(QKC_BULK_NAME_ENUMS),
            quote_64_bit: has(QKC_BULK_QUOTE_64_BIT),
        })
    }

    fn run<T>(&self, work: impl FnOnce(&bulk::Options) -> crate::Result<T>) -> Outcome<T> {
        let code_page = self.json()?.code_page;
        Ok(with_work(self.threads, self.progress, self.user, |how| {
            work(&bulk::Options { code_page, work: how })
        })?)
    }
}

/// How many rows a report has.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_report_count(
    report: Option<&qkc_report>,
    count: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(report, count);
        *count = report.0.len();
        Ok(())
    })
}

/// The row at `index`. `QKC_NOT_FOUND` beyond the last.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_report_row(
    report: Option<&qkc_report>,
    index: usize,
    row: Option<&mut qkc_row>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(report, row);
        let Row { id, kind, status, path, name, value, old_value } = found(report.0.get(index))?;
        *row = qkc_row {
            id: *id,
            kind: *kind,
            status: *status,
            path: view(path),
            name: view(name),
            value: view(value),
            old_value: view(old_value),
        };
        Ok(())
    })
}

/// Frees a report.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_report_free(report: Option<Box<qkc_report>>) {
    free(report);
}

/// Extracts the entries of an archive, or of a folder in one, into `folder`, and nowhere else. With
/// globs, which are C strings, only entries that match one. Names that some file system cannot hold or
/// tell apart are escaped, in a way that `qkc_archive_pack` undoes. `failures` gets a `QKC_ROW_ERROR`
/// for each entry that could not be extracted, and each glob that matched nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_extract(
    archive: Option<&qkc_object>,
    folder: *const c_char,
    globs: *const *const c_char,
    glob_count: usize,
    options: *const qkc_bulk_options,
    failures: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(archive, failures);
        let (folder, options) = (text!(folder), sized!(options));
        let globs = array!(globs, glob_count)
            .iter()
            .map(|&glob| Ok(text!(glob).into()))
            .collect::<Outcome<_>>()?;
        let (json, overwrite) = (
            (options.flags & QKC_BULK_JSON != 0).then_some(options.json()?),
            options.flags & QKC_BULK_OVERWRITE != 0,
        );
        let extracted = options.run(|how| {
            bulk::extract(
                &archive.inner,
                folder,
                &ExtractOptions { globs, json, overwrite, work: how.work },
            )
        })?;
        *failures = report(Row::errors(QKC_ROW_ERROR, extracted.failures));
        Ok(())
    })
}

/// Makes an archive of all files below `folder`, that is yet to be saved. That save reads and
/// compresses them, and gives the same bytes on any number of threads. `output` may be null; it is
/// where the archive will go, so that this file is left out. With `QKC_FORMAT_NONE`, the format is
/// the one that the folder was extracted from, or that of `output`'s extension.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_pack(
    context: Option<&qkc_context>,
    folder: *const c_char,
    output: *const c_char,
    format: u32,
    archive: Option<&mut *mut qkc_archive>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, archive);
        let output = if output.is_null() { None } else { Some(Path::new(text!(output))) };
        *archive = handle(qkc_archive(bulk::pack(
            &context.0,
            text!(folder),
            output,
            optional_format(format)?,
        )?));
        Ok(())
    })
}

/// Checks the structure of an object and all below it, nested files included, and every CRC.
/// `problems` gets a `QKC_ROW_ERROR` for all damage, and a `QKC_ROW_WARNING` for what engines refuse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_check(
    object: Option<&qkc_object>,
    options: *const qkc_bulk_options,
    problems: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, problems);
        let checked = sized!(options).run(|options| bulk::check(&object.inner, options))?;
        *problems = report(
            Row::errors(QKC_ROW_ERROR, checked.errors)
                .chain(Row::errors(QKC_ROW_WARNING, checked.warnings)),
        );
        Ok(())
    })
}

/// What was added, removed, changed and reordered between two objects, down to the specific or
/// property. Identical stored bytes are neither unpacked nor loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_diff(
    first: Option<&qkc_object>,
    second: Option<&qkc_object>,
    options: *const qkc_bulk_options,
    differences: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(first, second, differences);
        let all =
            sized!(options).run(|options| bulk::diff(&first.inner, &second.inner, options))?;
        *differences = report(all.into_iter().map(Row::difference));
        Ok(())
    })
}

/// A `QKC_ROW_MATCH` for every specific or property called `name` at or below `object`, nested files
/// included, and a `QKC_ROW_ERROR` for what could not be searched. `glob` is a C string that values
/// must match, or null. Both are UTF-8, and ignore case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_find_by_specific(
    object: Option<&qkc_object>,
    name: *const c_char,
    name_length: usize,
    glob: *const c_char,
    options: *const qkc_bulk_options,
    matches: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, matches);
        let (name, glob) =
            (text!(name, name_length), if glob.is_null() { None } else { Some(text!(glob)) });
        let all = sized!(options).run(|options| bulk::find(&object.inner, name, glob, options))?;
        let row =
            |Match { path, value }| Row { path: path.into(), value, ..Row::new(QKC_ROW_MATCH) };
        *matches =
            report(all.found.into_iter().map(row).chain(Row::errors(QKC_ROW_ERROR, all.failures)));
        Ok(())
    })
}

/// An object and all below it as JSON, with every value, order and duplicate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_to_json(
    object: Option<&qkc_object>,
    options: *const qkc_bulk_options,
    bytes: Option<&mut *mut qkc_bytes>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(object, bytes);
        let mut text = crate::source::Written::default();
        json::write(&object.inner, &sized!(options).json()?, &mut text)?;
        *bytes = owned(text.0);
        Ok(())
    })
}

/// Reads the JSON of a file or a QuArK object, as a file that is not saved yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_archive_from_json(
    context: Option<&qkc_context>,
    json: *const c_void,
    length: usize,
    archive: Option<&mut *mut qkc_archive>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, archive);
        *archive = handle(qkc_archive(json::parse(&context.0, bytes!(json, length))?));
        Ok(())
    })
}

/// Reads the JSON of an instance. `qkc_object_wire` then gives the settings in its `$wire`, or else
/// `wire`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_from_json(
    context: Option<&qkc_context>,
    json: *const c_void,
    length: usize,
    wire: *const qkc_wire,
    object: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, object);
        *object =
            to_c(json::parse_instance(&context.0, bytes!(json, length), sized!(wire).get()?)?);
        Ok(())
    })
}
