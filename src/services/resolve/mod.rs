//! QuArK's effective tree: includes expanded and file links followed, as QuArK does while reading.

mod links;
mod reader;

use std::path::Path;
use std::sync::Arc;

use super::search::{MountOptions, SearchPath, find_in_folder};
use crate::archive::{Archive, Context, Object};
use crate::error::{Result, error, fail};
use crate::model::TreeBuilder;

/// Makes effective trees. The default knows only the file itself and the folder that it is in.
#[derive(Clone)]
pub struct Resolver {
    /// Where linked files and add-ons are looked for, after the linking file's own folder.
    pub search: Option<SearchPath>,
    /// The add-on set, `Defaults.qrk` first: where templates are looked for last.
    pub add_ons: Vec<Vec<u8>>,
    /// Puts each linked QuArK file's tree in the place of its link.
    pub follow_links: bool,
    /// Leaves what cannot be found as the link or include that it is, instead of failing.
    pub keep_unresolved: bool,
    /// The most that includes and links may add, in bytes of memory.
    pub max_expansion: u64,
}

impl Default for Resolver {
    fn default() -> Self {
        Self {
            search: None,
            add_ons: Vec::new(),
            follow_links: false,
            keep_unresolved: false,
            max_expansion: 256 << 20,
        }
    }
}

impl Resolver {
    /// For QuArK as installed in `folder`, set to `game` (such as `Quake 1`) with its default add-ons.
    pub fn for_quark(
        context: &Context,
        folder: impl AsRef<Path>,
        game: Option<&str>,
    ) -> Result<Self> {
        let (folder, search) = (folder.as_ref(), SearchPath::new(context));
        let add_ons = find_in_folder(folder, b"addons", true).unwrap_or_else(|| folder.into());
        let of_game =
            game.and_then(|game| find_in_folder(&add_ons, game.replace(' ', "_").as_bytes(), true));
        for place in of_game.as_deref().into_iter().chain([&add_ons, folder]) {
            search.mount(place, &MountOptions::default())?;
        }
        let defaults = search.open("Defaults.qrk", true)?;
        let defaults = defaults
            .ok_or_else(|| {
                error!(NotFound, "there is no addons/Defaults.qrk").in_file(folder.display())
            })?
            .file;
        let mut resolver =
            Self { search: Some(search), add_ons: vec![b"Defaults.qrk".into()], ..Self::default() };
        if let Some(game) = game {
            let games = defaults.at("Static.qrk/Games:config")?;
            let is_wanted = |config: &Object| {
                [game.into(), game.replace('_', " ")].iter().any(|game| {
                    config.name().eq_ignore_ascii_case(format!("{game}:config").as_bytes())
                })
            };
            let config = games
                .children()?
                .find(is_wanted)
                .ok_or_else(|| games.locate(error!(NotFound, "there is no game `{game}`")))?;
            let listed = config.get("AddOns")?.unwrap_or_default();
            resolver.add_ons.extend(
                listed.split(|&byte| byte == b'\r').filter(|name| !name.is_empty()).map(Vec::from),
            );
        }
        Ok(resolver)
    }

    /// The effective tree of a QuArK file, as a new file that has not been saved. Duplicate
    /// specifics stay in order, so the first is what classic QuArK sees and the last what the
    /// current one does. `file` is not changed.
    pub fn effective(&self, file: &Object) -> Result<Archive> {
        let Some(format) = file.format()?.filter(|format| format.is_quark()) else {
            return file.here(|| fail!(WrongType, "only a QuArK file has an effective tree"));
        };
        let strings = Arc::default();
        let mut builder = TreeBuilder::new(&strings);
        reader::expand(self, file, &mut builder)?;
        Archive::built(file.context(), &file.name(), format, builder)
    }
}
