//! The files of an installed game.

use std::path::Path;
use std::sync::{Mutex, RwLock};

use once_cell::sync::OnceCell;

use super::manifest::Manifest;
use crate::archive::{Context, Object};
use crate::error::{Printable, Result, error, fail};
use crate::services::search::{MountOptions, SearchPath, find_in_folder};
use crate::sync;

const MANIFEST: &str = "TemplateManifest.xml";

pub(super) struct Install {
    search: SearchPath,
    manifest: OnceCell<RwLock<Manifest>>,
    /// The archives that piped paths have named.
    archives: Mutex<foldhash::HashMap<Vec<u8>, Object>>,
}

pub(super) fn search_path(context: &Context, folder: &Path) -> Result<SearchPath> {
    let places: [&[u8]; 3] = [b"Root.wad", b"GameData/Root.wad", b"Data/GameData/Root.wad"];
    let root = places.into_iter().find_map(|place| find_in_folder(folder, place, true));
    let root = root.ok_or_else(|| {
        error!(NotFound, "there is no Root.wad here or in Data/GameData").in_file(folder.display())
    })?;
    let search = SearchPath::new(context);
    for place in [root.parent().unwrap_or(folder), &root] {
        search.mount(place, &MountOptions::default())?;
    }
    Ok(search)
}

/// The archive, if it is not `Root.wad`, and the entry that a manifest path names.
fn split(path: &[u8]) -> Result<(Option<Vec<u8>>, &[u8])> {
    let Some(piped) = path.strip_prefix(b"|") else { return Ok((None, path)) };
    let mut parts: Vec<_> = piped.split(|&byte| byte == b'|').collect();
    let entry = parts.pop().unwrap_or_default();
    let is_unsafe = |part: &&[u8]| {
        matches!(*part, b"" | b"." | b"..") || part.iter().any(|byte| b"/\\:".contains(byte))
    };
    if parts.is_empty() || parts.iter().any(is_unsafe) {
        fail!(Corrupt, "the template path `{}` does not name an archive", Printable(path));
    }
    Ok((Some([&parts.join(&b'-')[..], b".wad"].concat()), entry))
}

impl Install {
    pub fn new(search: SearchPath) -> Self {
        Self { search, manifest: OnceCell::new(), archives: Mutex::default() }
    }

    fn manifest(&self) -> Result<&RwLock<Manifest>> {
        self.manifest.get_or_try_init(|| {
            let file = self
                .search
                .open(MANIFEST, true)?
                .ok_or_else(|| error!(Unresolved, "the install has no {MANIFEST}"))?
                .file;
            file.here(|| Manifest::parse(&file.content()?, file.context().max_inflated()))
                .map(RwLock::new)
        })
    }

    pub fn with_manifest<T>(&self, look: impl FnOnce(&Manifest) -> T) -> Result<T> {
        Ok(look(&sync::read(self.manifest()?)))
    }

    pub fn register(&self, id: u32, path: &[u8]) -> Result<()> {
        if id == 0 || split(path)?.1.is_empty() {
            fail!(OutOfRange, "a template needs an ID other than 0, and a path");
        }
        sync::write(self.manifest()?).register(id, path);
        Ok(())
    }

    fn archive(&self, name: Vec<u8>, id: u32) -> Result<Object> {
        if let Some(open) = sync::lock(&self.archives).get(&name) {
            return Ok(open.clone());
        }
        let missing = || {
            error!(
                Unresolved,
                "template {id} is in {}, which the install lacks; the game downloads it when its world is visited",
                Printable(&name)
            )
        };
        let archive = self.search.open(&name, true)?.ok_or_else(missing)?.file;
        Ok(sync::lock(&self.archives).entry(name).or_insert(archive).clone())
    }

    pub fn template_file(&self, id: u32) -> Result<Object> {
        let path = self.with_manifest(|manifest| manifest.path(id).map(Vec::from))?;
        let path = path.ok_or_else(|| {
            error!(
                Unresolved,
                "template {id} is not in the manifest; check the ID, or register the template"
            )
        })?;
        let file = match split(&path)? {
            (Some(archive), entry) => {
                self.archive(archive, id)?.entry_with(entry, crate::Kind::File, true)?
            }
            (None, entry) => self.search.open(entry, true)?.map(|found| found.file),
        };
        file.ok_or_else(|| {
            error!(
                Unresolved,
                "the manifest has template {id} at `{}`, which the install lacks",
                Printable(&path)
            )
        })
    }
}
