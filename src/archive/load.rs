//! Loading on demand, and unloading.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{Context, Object, Tree, nesting};
use crate::error::{ErrorKind, Result, error};
use crate::formats::{self, Format, HEAD_LEN, Loaded, Loader, quark};
use crate::model::{Contents, Kind, Node, QuarkForm, Storage, Stored, Table};
use crate::source::{Codec, Extent, Packed};

/// Up to this size, an entry is unpacked whole to tell its format. It is cheaper than a stream.
const UNPACK_TO_DETECT: u64 = 32 << 10;

/// The format that a loaded file was found to be in.
pub(crate) fn format_of(file: &Node) -> Option<Format> {
    file.state(|state| state.format).flatten().map(Format::from)
}

impl Tree {
    /// With `all`, whatever is cheaper to load now than later comes along.
    pub fn load(&self, node: &Node, all: bool) -> Result<()> {
        if node.is_loaded() {
            return Ok(());
        }
        let version = node.state(|state| state.contents_version).unwrap_or(0);
        let context = &self.context;
        let loader = Loader {
            depth: node.depth(),
            all,
            types: context.types(),
            max_inflated: context.max_inflated(),
        };
        let (format, loaded) = match node.stored_to_read()? {
            Some(Stored::Quark(QuarkForm::Binary, body)) => {
                (None, Some(load_binary(node, &body, &loader)?))
            }
            Some(Stored::Quark(QuarkForm::Text, block)) => {
                (None, Some(quark::load_block(&block, &loader)?))
            }
            Some(file) => load_file(node, &file.into_packed(), &loader, context)?.unzip(),
            // Another thread has loaded and edited it meanwhile.
            None => return Ok(()),
        };
        if let Some(Loaded { table: Table::Directory(directory), .. }) = &loaded {
            nesting::admit(node, directory)?;
        }
        self.install(node, version, format, loaded);
        Ok(())
    }

    /// Makes a load's result the contents of its nodes, unless they have got others meanwhile.
    pub(super) fn install(
        &self,
        node: &Node,
        version: u32,
        format: Option<Format>,
        loaded: Option<Loaded>,
    ) {
        let give = |owner: &Node, version, contents| {
            owner.edit(|state| {
                let wanted = owner.body_in(state).is_none() && state.contents_version == version;
                if wanted {
                    (state.contents, state.format) = (contents, format.map(Into::into));
                }
                wanted
            })
        };
        let Some(Loaded { table, saved_by_interning }) = loaded else {
            self.objects_loaded.fetch_add(give(node, version, Contents::Plain).into(), Relaxed);
            return;
        };
        let block = node.own(table);
        let body = |index| Contents::Body(Node::at(&block, index).to_owned());
        let (first, objects) = match &block.table {
            Table::Tree(table) => {
                table.bodies().skip(1).for_each(|(index, offset)| {
                    _ = give(&node.sibling(node.index + offset), 0, body(index))
                });
                (0, table.loaded_objects())
            }
            Table::Directory(directory) => (directory.root(), 1),
            other => (0, other.len()),
        };
        if give(node, version, body(first)) {
            self.objects_loaded.fetch_add(objects as u64, Relaxed);
            self.bytes_interned.fetch_add(saved_by_interning, Relaxed);
        }
    }

    /// Loads all that it can, and returns the first failure.
    pub fn load_all(&self, node: &Node) -> Result<()> {
        let mut result = self.load(node, true).map_err(|error| self.locate(node, error));
        let complete = node
            .body()
            .is_some_and(|body| !body.block.table.is_lazy() && body.block.is_untouched())
            && node.state(|state| state.has_edited_children()) != Some(true);
        for child in
            node.children().iter().filter(|_| !complete).flat_map(|children| children.iter())
        {
            result = result.and(self.load_all(&child));
        }
        result
    }
}

/// A walk from one small sibling to the next gets a run of them with each read.
fn load_binary(node: &Node, body: &Extent, loader: &Loader) -> Result<Loaded> {
    let born = node
        .tree()
        .filter(|_| node.state(|state| matches!(state.storage, Storage::Born)) != Some(false));
    let Some((table, (_, origin))) = born.and_then(|table| Some((table, table.origin()?))) else {
        return quark::load_bodies(body, &[(0, 0..body.len())], &Arc::default(), loader);
    };
    let own = table.span(node.index);
    let follows_loaded =
        |previous| table.is_unloaded(previous) && node.sibling(previous).is_loaded();
    let in_a_walk = loader.all
        || node.index >= 2 && follows_loaded(node.index - 1) && follows_loaded(node.index - 2);
    let mut bodies = vec![(0, own.clone())];
    if in_a_walk && !node.has_state() {
        let run = (node.index + 1..table.len() as u32).map_while(|next| {
            let (span, sibling) = (table.span(next), node.sibling(next));
            let fits = span.end <= own.start + quark::SMALL_BODY as u64
                && span.start == table.span(next - 1).end;
            (fits && table.is_unloaded(next) && !sibling.has_state())
                .then_some((next - node.index, span))
        });
        bodies.extend(run);
    }
    quark::load_bodies(origin, &bodies, table.strings(), loader)
}

/// `None` for an entry in no format that we know.
fn load_file(
    node: &Node,
    packed: &Packed,
    loader: &Loader,
    context: &Context,
) -> Result<Option<(Format, Loaded)>> {
    if let Some(format) = format_of(node) {
        return Ok(Some((format, format.code().load(&nesting::unpack(packed, context)?, loader)?)));
    }
    if matches!(packed.codec, Codec::Unknown(_) | Codec::Encrypted) {
        return Ok(None);
    }
    let mut head = [0; HEAD_LEN];
    let whole = (packed.codec != Codec::Store && packed.size <= UNPACK_TO_DETECT)
        .then(|| packed.unpacked())
        .transpose()?;
    let head = match &whole {
        Some(whole) => Packed::plain(whole.clone()).peek(&mut head)?,
        // A full check tells an entry that is not downloaded from one that is damaged.
        None => packed
            .peek(&mut head)
            .map_err(|error| packed.for_chunks(|_| Ok(())).err().unwrap_or(error))?,
    };
    let name = node.name();
    match Format::detect(head, || whole.map_or_else(|| nesting::unpack(packed, context), Ok))? {
        Some((format, file)) => match format.code().load(&file, loader) {
            Ok(loaded) => Ok(Some((format, loaded))),
            // Four bytes can be chance, as in a text that starts with "PACKAGE".
            Err(error)
                if format.is_archive()
                    && !format.suits(&name)
                    && matches!(error.kind(), ErrorKind::Corrupt | ErrorKind::Unsupported) =>
            {
                Ok(None)
            }
            Err(error) => Err(error),
        },
        None if Format::QuarkBinary.suits(&name) && !head.is_empty() => {
            Err(formats::unrecognized(head))
        }
        None => Ok(None),
    }
}

/// Unloads what it can at and below `node`. True if nothing is left loaded there.
fn unload(node: &Node) -> bool {
    let Some(children) = node.children() else { return true };
    let own_block = node
        .state(|state| matches!(state.contents, Contents::Body(_) | Contents::Plain))
        == Some(true);
    let in_use =
        |node: &Node| node.is_held() || node.state(|state| state.host_word != 0) == Some(true);
    let reloads = own_block && node.copyable().is_ok_and(|stored| stored.is_some());
    if reloads && !children.iter().any(|child| child.any_loaded(&mut |node| in_use(node))) {
        drop(node.edit(|state| state.unload()));
        return true;
    }
    if node.block.table.is_lazy() || !node.block.is_untouched() {
        children.iter().for_each(|child| _ = unload(&child));
    }
    false
}

impl Object {
    /// What `get` gives once this object is loaded.
    #[inline]
    pub(crate) fn loaded<'a, T>(&'a self, get: impl Fn(&Node<'a>) -> Option<T>) -> Result<T> {
        get(&self.node()).map_or_else(|| self.load_for(get), Ok)
    }

    #[cold]
    fn load_for<'a, T>(&'a self, get: impl Fn(&Node<'a>) -> Option<T>) -> Result<T> {
        // Another thread may unload it, or replace its contents, between the two steps.
        for _ in 0..1000 {
            self.load()?;
            if let Some(found) = get(&self.node()) {
                return Ok(found);
            }
        }
        Err(self.locate(error!(Misuse, "it is unloaded as fast as it can be loaded")))
    }

    /// Whether its specifics and its list of children are in memory.
    pub fn is_loaded(&self) -> bool {
        self.node().is_loaded()
    }

    /// Loads it now. Accessors do so by themselves; this finds damage early.
    pub fn load(&self) -> Result<()> {
        self.despite_saves(|| self.tree().load(&self.node(), false))
    }

    /// Loads it and all below it. Damage in one place does not stop the rest from being loaded;
    /// the first is returned.
    pub fn load_all(&self) -> Result<()> {
        self.tree().load_all(&self.node())
    }

    /// Gives back the memory of what is unmodified at and below it, and says whether the object
    /// itself is unloaded now.
    ///
    /// It stays loaded if it is modified, if a handle or a host word is on something below it, or
    /// if it came in one read with its parent, as small objects and all of a text file do.
    pub fn unload(&self) -> Result<bool> {
        let edits = self.tree().edits.lock()?;
        Ok(if edits.is_saving { !self.is_loaded() } else { unload(&self.node()) })
    }

    /// Runs `work`, and then unloads what that loaded, so that a pass over an archive stays small.
    pub(crate) fn visit<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (was_loaded, result) = (self.is_loaded(), work());
        if !was_loaded && self.node().body().is_some_and(|body| body != self.node()) {
            self.unload()?;
        }
        result
    }

    /// Whether it is a QuArK object, or a loaded QuArK file.
    pub fn holds_quark(&self) -> bool {
        super::edit::holds(&self.node()) == super::edit::Holds::Quark
    }

    /// Whether it is in a QuArK text file that starts with a UTF-8 byte-order mark.
    pub fn has_byte_order_mark(&self) -> bool {
        let file = self.node().lineage().find(|node| node.kind() == Kind::File);
        file.and_then(|file| file.body())
            .is_some_and(|body| body.tree().is_some_and(|table| table.has_byte_order_mark))
    }

    /// The format of a file's contents; `None` for other objects, and for formats that qkcore does
    /// not open.
    pub fn format(&self) -> Result<Option<Format>> {
        if self.kind() != Kind::File {
            return Ok(None);
        }
        self.loaded(|node| node.is_loaded().then(|| format_of(node)))
    }

    /// Runs a read again if another thread replaced its bytes and saved while it ran.
    pub(super) fn despite_saves<T>(&self, mut read: impl FnMut() -> Result<T>) -> Result<T> {
        loop {
            let period = self.tree().saved_period.load(Relaxed);
            match read() {
                Err(error)
                    if error.kind() == ErrorKind::SourceChanged
                        && self.tree().has_saved_since(period) => {}
                result => return result.map_err(|error| self.locate(error)),
            }
        }
    }
}
