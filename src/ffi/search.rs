//! Search paths, and QuArK's effective tree.

use std::ffi::c_char;

use super::archive::qkc_archive;
use super::boundary::{Outcome, bytes, call, found, free, handle, known_flags, need, sized, text};
use super::bulk::{
    QKC_ROW_ERROR, QKC_ROW_FILE, QKC_ROW_FOLDER, QKC_ROW_MOUNT, Row, qkc_report, report,
};
use super::context::qkc_context;
use super::object::{qkc_object, to_c};
use super::status::{qkc_error, qkc_status};
use crate::Resolver;
use crate::search::{Listed, Mount, MountOptions, SearchPath};

/// Folders and archives in priority order, seen as one tree of files.
pub struct qkc_search(pub(super) SearchPath);

/// Mounts under all earlier mounts, not over them.
pub const QKC_MOUNT_LOWEST: u32 = 1;
/// As `QKC_OPEN_MAP`.
pub const QKC_MOUNT_MAP: u32 = 2;

/// Ignores ASCII case. Without it, an archive compares as its own engine would, and a folder as its
/// file system does.
pub const QKC_SEARCH_IGNORE_CASE: u32 = 1;

fn mount_options(point: &[u8], flags: u32) -> Outcome<MountOptions> {
    let has = known_flags(flags, QKC_MOUNT_LOWEST | QKC_MOUNT_MAP)?;
    Ok(MountOptions { point: point.into(), lowest: has(QKC_MOUNT_LOWEST), map: has(QKC_MOUNT_MAP) })
}

fn ignores_case(flags: u32) -> Outcome<bool> {
    Ok(known_flags(flags, QKC_SEARCH_IGNORE_CASE)?(QKC_SEARCH_IGNORE_CASE))
}

fn offer_id(mount: &Mount, slot: Option<&mut u64>) {
    slot.into_iter().for_each(|slot| *slot = mount.id());
}

fn mount_row(kind: u32, mount: &Mount, name: &[u8]) -> Row {
    let path = mount
        .origin()
        .map(|origin| origin.to_string_lossy().into_owned())
        .unwrap_or_default()
        .into();
    Row { id: mount.id(), path, name: name.into(), ..Row::new(kind) }
}

/// Puts each linked QuArK file's tree in the place of its link.
pub const QKC_RESOLVE_FOLLOW_LINKS: u32 = 1;
/// Leaves what cannot be found as the link or include that it is, instead of failing.
pub const QKC_RESOLVE_KEEP_UNRESOLVED: u32 = 2;

/// Where links and includes are resolved, besides the file itself and the folder that it is in.
#[repr(C)]
pub struct qkc_resolve_options {
    /// The struct's sizeof.
    pub size: usize,
    /// QuArK's folder, as a C string. It sets both the search path and the add-ons.
    pub quark_folder: *const c_char,
    /// With `quark_folder`: the game whose default add-ons count, such as `Quake 1`.
    pub game: *const c_char,
    /// Where linked files and add-ons are looked for.
    pub search: *const qkc_search,
    /// The add-on set as one C string, a name to a line, `Defaults.qrk` first.
    pub add_ons: *const c_char,
    /// `QKC_RESOLVE_` flags.
    pub flags: u32,
    /// The most that includes and links may add, in MiB. The default is 256.
    pub max_expansion_mib: u32,
}

impl qkc_resolve_options {
    fn get(self, file: &qkc_object) -> Outcome<Resolver> {
        let Self { quark_folder, game, add_ons, .. } = self;
        let has = known_flags(self.flags, QKC_RESOLVE_FOLLOW_LINKS | QKC_RESOLVE_KEEP_UNRESOLVED)?;
        let mut resolver = Resolver::default();
        if !quark_folder.is_null() {
            resolver = Resolver::for_quark(
                file.inner.context(),
                text!(quark_folder),
                if game.is_null() { None } else { Some(text!(game)) },
            )?;
        }
        if !add_ons.is_null() {
            resolver.add_ons = text!(add_ons)
                .split(['\r', '\n'])
                .filter(|name| !name.is_empty())
                .map(Vec::from)
                .collect();
        }
        // SAFETY: the header asks for a live handle or null.
        resolver.search =
            unsafe { self.search.as_ref() }.map(|search| search.0.clone()).or(resolver.search);
        (resolver.follow_links, resolver.keep_unresolved) =
            (has(QKC_RESOLVE_FOLLOW_LINKS), has(QKC_RESOLVE_KEEP_UNRESOLVED));
        if self.max_expansion_mib > 0 {
            resolver.max_expansion = u64::from(self.max_expansion_mib) << 20;
        }
        Ok(resolver)
    }
}

/// Makes an empty search path.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_search_new(
    context: Option<&qkc_context>,
    search: Option<&mut *mut qkc_search>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, search);
        *search = handle(qkc_search(SearchPath::new(&context.0)));
        Ok(())
    })
}

/// Frees a search path. Files that were opened from it stay usable.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_search_free(search: Option<Box<qkc_search>>) {
    free(search);
}

/// Mounts a folder or an archive, so that its files appear in the folder `point`, which is empty for
/// the top. It goes over all earlier mounts, unless the `QKC_MOUNT_` flags say otherwise. `mount_id`
/// may be null. Any number of archives can be mounted: only the first 128 keep their file open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_search_mount(
    search: Option<&qkc_search>,
    path: *const c_char,
    point: *const c_char,
    point_length: usize,
    flags: u32,
    mount_id: Option<&mut u64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(search);
        offer_id(
            &*search.0.mount(text!(path), &mount_options(bytes!(point, point_length), flags)?)?,
            mount_id,
        );
        Ok(())
    })
}

/// As `qkc_search_mount`, for the root of an open archive, a nested one or a folder in one. Edits to it
/// show at once. `mount_id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_search_mount_object(
    search: Option<&qkc_search>,
    folder: Option<&qkc_object>,
    point: *const c_char,
    point_length: usize,
    flags: u32,
    mount_id: Option<&mut u64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(search, folder);
        offer_id(
            &*search
                .0
                .mount_object(&folder.inner, &mount_options(bytes!(point, point_length), flags)?)?,
            mount_id,
        );
        Ok(())
    })
}

/// Mounts every archive in a folder, as engines do: by name, later ones over earlier ones. `failures`
/// gets a `QKC_ROW_ERROR` for each that could not be opened; the others are mounted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_search_mount_archives_in(
    search: Option<&qkc_search>,
    folder: *const c_char,
    point: *const c_char,
    point_length: usize,
    flags: u32,
    failures: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(search, failures);
        let errors = search.0.mount_archives_in(
            text!(folder),
            &mount_options(bytes!(point, point_length), flags)?,
        )?;
        *failures = report(Row::errors(QKC_ROW_ERROR, errors));
        Ok(())
    })
}

/// Takes a mount away. `QKC_NOT_FOUND` if there is none with this ID.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_search_unmount(
    search: Option<&qkc_search>,
    mount_id: u64,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(search);
        search.0.unmount(mount_id)?;
        Ok(())
    })
}

/// A `QKC_ROW_MOUNT` for each mount, highest priority first.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_search_mounts(
    search: Option<&qkc_search>,
    mounts: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(search, mounts);
        *mounts = report(
            search.0.mounts().iter().map(|mount| mount_row(QKC_ROW_MOUNT, mount, mount.point())),
        );
        Ok(())
    })
}

/// Opens again each archive that has changed on disk. `failures` gets a `QKC_ROW_ERROR` for each that
/// could not be opened; those stay as they were. Folders are always read as they are now.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_search_reload(
    search: Option<&qkc_search>,
    failures: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(search, failures);
        *failures = report(Row::errors(QKC_ROW_ERROR, search.0.reload()));
        Ok(())
    })
}

/// The file at `path` in the mount of highest priority that has one. `mount_id` may be null; it gets
/// that mount. No path leads out of a mounted folder, except through a link that is in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_search_open(
    search: Option<&qkc_search>,
    path: *const c_char,
    path_length: usize,
    flags: u32,
    file: Option<&mut *mut qkc_object>,
    mount_id: Option<&mut u64>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(search, file);
        let opened = found(search.0.open(bytes!(path, path_length), ignores_case(flags)?)?)?;
        offer_id(&opened.mount, mount_id);
        *file = to_c(opened.file);
        Ok(())
    })
}

/// A `QKC_ROW_FILE` or `QKC_ROW_FOLDER` for each name in a folder of all mounts together, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_search_list(
    search: Option<&qkc_search>,
    folder: *const c_char,
    folder_length: usize,
    flags: u32,
    names: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(search, names);
        let row = |listed: Listed| {
            mount_row(
                if listed.is_folder { QKC_ROW_FOLDER } else { QKC_ROW_FILE },
                &listed.mount,
                &listed.name,
            )
        };
        *names = report(
            search
                .0
                .list(bytes!(folder, folder_length), ignores_case(flags)?)?
                .into_iter()
                .map(row),
        );
        Ok(())
    })
}

/// The effective tree of a QuArK file, with its includes expanded, as a new file that has not been
/// saved. `QKC_UNRESOLVED` names an include that has no template, or a cycle of links; `QKC_LIMIT` is
/// a runaway expansion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_object_effective(
    file: Option<&qkc_object>,
    options: *const qkc_resolve_options,
    effective: Option<&mut *mut qkc_archive>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(file, effective);
        *effective = handle(qkc_archive(sized!(options).get(file)?.effective(&file.inner)?));
        Ok(())
    })
}
