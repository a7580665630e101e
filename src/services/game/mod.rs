//! KingsIsle's CoreObjects: templates found through the manifest, behaviors, and retail decoding.

mod install;
mod lanes;
mod manifest;
mod session;
mod spawn;
mod tables;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, RwLock};

use install::Install;
use lanes::Lanes;
use session::Session;
use tables::Tables;
pub use tables::{CoreIds, Hooks};

use super::search::SearchPath;
use crate::archive::{Context, Object, parse_file};
use crate::error::Result;
use crate::formats::property;
use crate::model::typed::Wire;
use crate::sync;

/// What CoreObjects need beyond a type list: the core-ID and behavior tables, and the templates of
/// an install. Clones share it, also between threads.
#[derive(Clone)]
pub struct Game(Arc<Shared>);

struct Shared {
    context: Context,
    session: RwLock<Arc<Session>>,
    /// Counts the sessions.
    version: AtomicU64,
    lanes: Lanes,
}

/// All that a caller can set.
#[derive(Clone)]
struct Settings {
    tables: Arc<Tables>,
    hooks: Option<Arc<dyn Hooks>>,
    install: Option<Arc<Install>>,
    cache_limit: usize,
}

impl Game {
    /// The default of [`Self::set_cache_limit`].
    pub const DEFAULT_CACHE_LIMIT: usize = 64 << 20;

    /// A game with the built-in tables and no install. It follows the context's type list.
    pub fn new(context: &Context) -> Self {
        let settings = Settings {
            tables: Tables::built_in().into(),
            hooks: None,
            install: None,
            cache_limit: Self::DEFAULT_CACHE_LIMIT,
        };
        Self(Arc::new(Shared {
            context: context.clone(),
            session: RwLock::new(Session::new(context, settings)),
            version: AtomicU64::new(0),
            lanes: Lanes::new(),
        }))
    }

    /// The context whose type list it uses.
    pub fn context(&self) -> &Context {
        &self.0.context
    }

    fn session(&self) -> Arc<Session> {
        let session = sync::read(&self.0.session).clone();
        if session.is_current() {
            return session;
        }
        self.change(|_| ());
        self.session()
    }

    /// Whatever was worked out under the old settings is dropped.
    fn change(&self, change: impl FnOnce(&mut Settings)) {
        let mut session = sync::write(&self.0.session);
        let mut settings = session.settings.clone();
        change(&mut settings);
        let old = std::mem::replace(&mut *session, Session::new(self.context(), settings));
        self.0.version.fetch_add(1, SeqCst);
        // The old hooks are host code, which must not run under the lock.
        drop(session);
        drop(old);
    }

    fn change_tables(&self, change: impl FnOnce(&mut Tables)) {
        self.change(|settings| change(Arc::make_mut(&mut settings.tables)));
    }

    /// Adds the rows of a tables file, over those that are there. `docs/json.md` has the form.
    pub fn add_tables(&self, json: &[u8]) -> Result<()> {
        Tables::from_json(json).map(|added| self.change_tables(|tables| tables.extend(added)))
    }

    /// As [`Self::add_tables`], from a file.
    pub fn load_tables(&self, path: impl AsRef<Path>) -> Result<()> {
        parse_file(path.as_ref(), |json| self.add_tables(json))
    }

    /// Says which class a core ID stands for.
    pub fn set_core_class(&self, core_id: u8, class: &str) {
        self.change_tables(|tables| _ = tables.core_types.insert(core_id, class.into()));
    }

    /// Says which class a behavior's instances have; `None` if the client has none.
    pub fn set_behavior_class(&self, behavior: &str, class: Option<&str>) {
        self.change_tables(|tables| {
            _ = tables.behaviors.insert(behavior.into(), class.map(String::from))
        });
    }

    /// Says which IDs objects get from templates of this class, and of those derived from it.
    pub fn set_template_class_ids(&self, template_class: &str, ids: CoreIds) {
        self.change_tables(|tables| tables.set_template_class(template_class, ids));
    }

    /// Says which IDs objects get from one template, whatever its class.
    pub fn set_template_ids(&self, template_id: u32, ids: CoreIds) {
        self.change_tables(|tables| _ = tables.template_ids.insert(template_id, ids));
    }

    /// Sets what is asked before the tables. Its answers are remembered.
    pub fn set_hooks(&self, hooks: Option<Arc<dyn Hooks>>) {
        self.change(|settings| settings.hooks = hooks);
    }

    /// Sets about how many bytes of templates are kept in memory.
    pub fn set_cache_limit(&self, bytes: usize) {
        self.change(|settings| settings.cache_limit = bytes);
    }

    /// Takes templates from the game in `folder`, which may also be its `Data/GameData`. Calling it
    /// again picks up changes on disk.
    pub fn open_install(&self, folder: impl AsRef<Path>) -> Result<()> {
        self.use_search_path(&install::search_path(self.context(), folder.as_ref())?);
        Ok(())
    }

    /// Takes templates from a search path that has `Root.wad`'s files at its top, beside the other
    /// archives. What is mounted over them overrides them.
    pub fn use_search_path(&self, search: &SearchPath) {
        self.change(|settings| settings.install = Some(Install::new(search.clone()).into()));
    }

    /// The manifest's path for a template ID.
    pub fn template_path(&self, template_id: u32) -> Result<Option<Vec<u8>>> {
        self.session()
            .install()?
            .with_manifest(|manifest| manifest.path(template_id).map(Vec::from))
    }

    /// The manifest's template ID for a path.
    pub fn template_id(&self, path: impl AsRef<[u8]>) -> Result<Option<u32>> {
        self.session().install()?.with_manifest(|manifest| manifest.id(path.as_ref()))
    }

    /// Adds a template to the manifest in memory, or gives an ID a new path. [`Self::manifest_bytes`]
    /// makes that last.
    pub fn register_template(&self, template_id: u32, path: impl AsRef<[u8]>) -> Result<()> {
        self.session().install()?.register(template_id, path.as_ref())?;
        self.change(|_| ());
        Ok(())
    }

    /// The manifest with what was registered, as the contents for `TemplateManifest.xml`.
    pub fn manifest_bytes(&self) -> Result<Vec<u8>> {
        self.session().install()?.with_manifest(|manifest| manifest.to_bytes())?
    }

    /// A template, loaded on demand. It is a tree of its own, so editing it changes nothing else.
    pub fn template(&self, template_id: u32) -> Result<Object> {
        Ok(self.context().adopt(self.session().template(template_id)?.table.clone()))
    }

    /// Decodes a serialized object of any kind, CoreObject data included, into a tree of its own.
    pub fn decode(&self, data: &[u8], wire: Wire) -> Result<Object> {
        let (session, context) = (self.session(), self.context());
        Ok(context.adopt(property::decode(
            data,
            wire,
            &session.types,
            Some(&*session),
            context.max_inflated(),
        )?))
    }
}
