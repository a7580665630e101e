//! CoreObjects, templates and behaviors.

use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::Arc;

use super::archive::qkc_release_fn;
use super::boundary::{
    UserData, bytes, call, copy_out, found, free, handle, need, room, sized, text,
};
use super::bulk::{QKC_ROW_NAME, Row, qkc_report, report};
use super::bytes::{owned, qkc_bytes};
use super::context::qkc_context;
use super::edit::offer;
use super::float_environment::in_host;
use super::instance::{qkc_buffer, qkc_core_header, qkc_wire};
use super::object::{qkc_object, to_c};
use super::search::qkc_search;
use super::status::{qkc_error, qkc_status};
use crate::game::{CoreIds, Game, Hooks};

/// What CoreObjects need beyond a type list: the core-ID and behavior tables, and the templates of an
/// install. A template that cannot be had is `QKC_UNRESOLVED`.
pub struct qkc_game(Game);

/// Returns the name of the class that a core ID stands for, or null to leave it to the tables. The
/// string is copied at once.
pub type qkc_core_class_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, core_id: u8) -> *const c_char>;

/// Returns the name of the class of a behavior's instances, an empty string if the client has none, or
/// null to leave it to the tables. The string is copied at once.
pub type qkc_behavior_class_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, behavior: *const c_char) -> *const c_char>;

/// Sets the `core_id` and `namespace_id` of objects from the template `header->template_id`. Leaving
/// `core_id` at 0 leaves it to the tables.
pub type qkc_core_ids_fn = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        template_class: *const c_char,
        header: *mut qkc_core_header,
    ),
>;

/// What is asked before the tables. Any may be null. They run on whichever threads use the game, with
/// no lock held, and their answers are remembered.
#[repr(C)]
pub struct qkc_game_hooks {
    /// The struct's sizeof.
    pub size: usize,
    /// Passed to the callbacks.
    pub user: *mut c_void,
    /// See its type.
    pub core_class: qkc_core_class_fn,
    /// See its type.
    pub behavior_class: qkc_behavior_class_fn,
    /// See its type.
    pub core_ids: qkc_core_ids_fn,
    /// Called when the hooks have been replaced, or the game has been freed.
    pub release: qkc_release_fn,
}

struct HostHooks(UserData, qkc_core_class_fn, qkc_behavior_class_fn, qkc_core_ids_fn);

fn answer(name: *const c_char) -> Option<String> {
    // SAFETY: the header asks for a C string or null.
    (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_string_lossy().into_owned())
}

impl Hooks for HostHooks {
    fn core_class(&self, core_id: u8) -> Option<String> {
        // SAFETY: the host gave the function and its pointer.
        answer(self.1.map(|ask| in_host(|| unsafe { ask(self.0.pointer, core_id) }))?)
    }

    fn behavior_class(&self, behavior: &str) -> Option<Option<String>> {
        let (ask, behavior) = (self.2?, CString::new(behavior).ok()?);
        // SAFETY: the host gave the function and its pointer, and the name outlives the call.
        let class = answer(in_host(|| unsafe { ask(self.0.pointer, behavior.as_ptr()) }))?;
        Some(Some(class).filter(|class| !class.is_empty()))
    }

    fn core_ids(&self, template_id: u32, template_class: &str) -> Option<CoreIds> {
        let (ask, class) = (self.3?, CString::new(template_class).ok()?);
        let mut header = qkc_core_header { template_id, core_id: 0, namespace_id: 0 };
        // SAFETY: the host gave the function and its pointer, and both arguments outlive the call.
        in_host(|| unsafe { ask(self.0.pointer, class.as_ptr(), &mut header) });
        (header.core_id != 0).then_some(CoreIds(header.core_id, header.namespace_id))
    }
}

/// Makes a game with the built-in tables and no install. It follows the context's type list.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_new(
    context: Option<&qkc_context>,
    game: Option<&mut *mut qkc_game>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(context, game);
        *game = handle(qkc_game(Game::new(&context.0)));
        Ok(())
    })
}

/// Frees a game. Objects that it made stay usable.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_free(game: Option<Box<qkc_game>>) {
    free(game);
}

/// Adds the rows of a tables file, over those that are there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_load_tables(
    game: Option<&qkc_game>,
    path: *const c_char,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.load_tables(text!(path))?;
        Ok(())
    })
}

/// As `qkc_game_load_tables`, from memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_add_tables(
    game: Option<&qkc_game>,
    json: *const c_void,
    length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.add_tables(bytes!(json, length))?;
        Ok(())
    })
}

/// Says which class a core ID stands for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_set_core_class(
    game: Option<&qkc_game>,
    core_id: u8,
    class_name: *const c_char,
    class_name_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.set_core_class(core_id, text!(class_name, class_name_length));
        Ok(())
    })
}

/// Says which class a behavior's instances have; an empty name if the client has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_set_behavior_class(
    game: Option<&qkc_game>,
    behavior: *const c_char,
    behavior_length: usize,
    class_name: *const c_char,
    class_name_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.set_behavior_class(
            text!(behavior, behavior_length),
            Some(text!(class_name, class_name_length)).filter(|class| !class.is_empty()),
        );
        Ok(())
    })
}

/// Says which IDs objects get from templates of this class, and of those derived from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_set_template_class_ids(
    game: Option<&qkc_game>,
    class_name: *const c_char,
    class_name_length: usize,
    core_id: u8,
    namespace_id: u8,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.set_template_class_ids(
            text!(class_name, class_name_length),
            CoreIds(core_id, namespace_id),
        );
        Ok(())
    })
}

/// Says which IDs objects get from one template, whatever its class.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_set_template_ids(
    game: Option<&qkc_game>,
    template_id: u32,
    core_id: u8,
    namespace_id: u8,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.set_template_ids(template_id, CoreIds(core_id, namespace_id));
        Ok(())
    })
}

/// Sets what is asked before the tables; `hooks` is null for nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_set_hooks(
    game: Option<&qkc_game>,
    hooks: *const qkc_game_hooks,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        let qkc_game_hooks { user, core_class, behavior_class, core_ids, release, .. } =
            sized!(hooks);
        game.0.set_hooks(Some(Arc::new(HostHooks(
            UserData { pointer: user, release },
            core_class,
            behavior_class,
            core_ids,
        ))));
        Ok(())
    })
}

/// Sets about how many bytes of templates are kept in memory. The default is 64 MiB.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_set_cache_limit(
    game: Option<&qkc_game>,
    bytes: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.set_cache_limit(bytes);
        Ok(())
    })
}

/// Takes templates from the game in `folder`, which may also be its `Data/GameData`. Calling it again
/// picks up changes on disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_open_install(
    game: Option<&qkc_game>,
    folder: *const c_char,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.open_install(text!(folder))?;
        Ok(())
    })
}

/// Takes templates from a search path that has `Root.wad`'s files at its top, beside the other
/// archives. What is mounted over them overrides them.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_use_search(
    game: Option<&qkc_game>,
    search: Option<&qkc_search>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, search);
        game.0.use_search_path(&search.0);
        Ok(())
    })
}

/// Copies out the manifest's path for a template ID.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_template_path(
    game: Option<&qkc_game>,
    template_id: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, length);
        let room = room!(buffer, capacity);
        copy_out(&found(game.0.template_path(template_id)?)?, room, length)
    })
}

/// The manifest's template ID for a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_template_id(
    game: Option<&qkc_game>,
    path: *const c_char,
    path_length: usize,
    template_id: Option<&mut u32>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, template_id);
        *template_id = found(game.0.template_id(bytes!(path, path_length))?)?;
        Ok(())
    })
}

/// Adds a template to the manifest in memory, or gives an ID a new path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_register_template(
    game: Option<&qkc_game>,
    template_id: u32,
    path: *const c_char,
    path_length: usize,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game);
        game.0.register_template(template_id, bytes!(path, path_length))?;
        Ok(())
    })
}

/// The manifest with what was registered, as the contents for `TemplateManifest.xml`.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_manifest(
    game: Option<&qkc_game>,
    bytes: Option<&mut *mut qkc_bytes>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, bytes);
        *bytes = owned(game.0.manifest_bytes()?);
        Ok(())
    })
}

/// A template, loaded on demand. It is a tree of its own, so editing it changes nothing else.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_template(
    game: Option<&qkc_game>,
    template_id: u32,
    object: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, object);
        *object = to_c(game.0.template(template_id)?);
        Ok(())
    })
}

/// Makes a CoreObject from a template, with one slot in `m_inactiveBehaviors` for each of the
/// template's behaviors. One with no known class gets a null slot. `info` may be null; from it come
/// all properties of matching name and type, but the template ID, the behaviors and a scale of zero.
/// `QKC_UNKNOWN_TYPE` if no core ID is known for the template.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_spawn(
    game: Option<&qkc_game>,
    template_id: u32,
    info: Option<&qkc_object>,
    object: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, object);
        *object = to_c(game.0.spawn(template_id, info.map(|info| &info.inner))?);
        Ok(())
    })
}

/// A `QKC_ROW_NAME` for each behavior of a template that spawning cannot give a class.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_unmapped_behaviors(
    game: Option<&qkc_game>,
    template_id: u32,
    names: Option<&mut *mut qkc_report>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, names);
        let row = |name: String| Row { name: name.into(), ..Row::new(QKC_ROW_NAME) };
        *names = report(game.0.unmapped_behaviors(template_id)?.into_iter().map(row));
        Ok(())
    })
}

/// Makes a CoreObject of the class of `header->core_id`, with no behaviors. It needs no install.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_new_core_object(
    game: Option<&qkc_game>,
    header: Option<&qkc_core_header>,
    object: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, header, object);
        *object = to_c(game.0.new_core_object(header.get())?);
        Ok(())
    })
}

/// Appends a slot for the behavior with this name: an instance, or a null if the client is known to
/// have no class for it. `QKC_UNKNOWN_TYPE` if nothing is known of it. `slot` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_add_behavior(
    game: Option<&qkc_game>,
    object: Option<&qkc_object>,
    behavior: *const c_char,
    behavior_length: usize,
    slot: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, object);
        offer(game.0.add_behavior(&object.inner, text!(behavior, behavior_length))?, slot);
        Ok(())
    })
}

/// The behavior template that a CoreObject's slot was made from. `QKC_NOT_FOUND` beyond the last.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_behavior_template(
    game: Option<&qkc_game>,
    object: Option<&qkc_object>,
    slot: usize,
    behavior: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, object, behavior);
        *behavior = to_c(found(game.0.behavior_template(&object.inner, slot)?)?);
        Ok(())
    })
}

/// Decodes a serialized object in any mode into a tree of its own, which shares no memory or lock
/// with another. Only CoreObject data needs the tables or an install.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qkc_game_decode(
    game: Option<&qkc_game>,
    data: *const c_void,
    length: usize,
    wire: *const qkc_wire,
    object: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, object);
        *object = to_c(game.0.decode(bytes!(data, length), sized!(wire).get()?)?);
        Ok(())
    })
}

/// As `qkc_game_decode`, for what is in a buffer.
#[unsafe(no_mangle)]
pub extern "C" fn qkc_game_decode_buffer(
    game: Option<&qkc_game>,
    buffer: Option<&qkc_buffer>,
    object: Option<&mut *mut qkc_object>,
    error: Option<&mut *mut qkc_error>,
) -> qkc_status {
    call(error, || {
        need!(game, buffer, object);
        *object = to_c(game.0.decode(buffer.0.bytes(), buffer.0.wire())?);
        Ok(())
    })
}
