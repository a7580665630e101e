//! Saving: plan under the edit lock, write without it, then swap the file and re-point the tree.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::tree::{Edits, Home};
use super::write::Planner;
use super::{Archive, Tree};
use crate::error::{Error, Result, error, fail};
use crate::formats::{Format, Output, Writer, quark};
use crate::model::{Kind, Node, Storage, Stored};
use crate::source::{Backing, DiskFile, Extent, Packed, Piece, Replacement, Source, Spool};
use crate::sync;
use crate::work::Work;

/// How a file is written.
#[derive(Clone, Copy, Default)]
pub struct SaveOptions<'a> {
    /// Converts to this format: between QuArK's two forms, or between any two archive formats.
    pub format: Option<Format>,
    /// From 1 (fast) to 12 (small), for entries that are compressed anew; 0 for the default, 6.
    pub compression_level: u8,
    /// Threads and progress.
    pub work: Work<'a>,
}

/// A snapshot of the tree as the bytes of a file.
struct Plan {
    output: Output,
    pieces: Arc<[Piece]>,
    contents: Extent,
    format: Format,
    /// The last save period whose edits it has.
    period: u64,
    /// Bytes of the old file that the new one lacks, but that held objects still need.
    kept: Vec<Piece>,
}

/// Tells the tree that no save is under way, however the save ends.
struct Saving<'a>(&'a Tree);

impl Drop for Saving<'_> {
    fn drop(&mut self) {
        if let Ok(mut edits) = self.0.edits.lock() {
            edits.is_saving = false;
        }
    }
}

impl Archive {
    /// Saves over its own file, which is then wholly new or, after any failure, wholly old.
    ///
    /// It is refused if someone else has changed or replaced the file since it was opened.
    pub fn save(&self) -> Result<()> {
        self.save_with(&SaveOptions::default())
    }

    /// As [`Self::save`], with options.
    pub fn save_with(&self, options: &SaveOptions) -> Result<()> {
        self.write_file(None, true, options)
    }

    /// Saves to `path`, which becomes its own file. The old one is let go.
    pub fn save_as(&self, path: impl AsRef<Path>, options: &SaveOptions) -> Result<()> {
        self.write_file(Some(path.as_ref()), true, options)
    }

    /// Writes a copy to `path`. The archive keeps its file, and stays modified.
    pub fn export(&self, path: impl AsRef<Path>, options: &SaveOptions) -> Result<()> {
        self.write_file(Some(path.as_ref()), false, options)
    }

    /// The bytes that a save would write.
    pub fn to_bytes(&self, options: &SaveOptions) -> Result<Vec<u8>> {
        self.write_elsewhere(options, Extent::read_vec)
    }

    /// Passes the bytes that a save would write to `output`, in order and in little memory.
    pub fn write_to(&self, mut output: impl Write, options: &SaveOptions) -> Result<()> {
        self.write_elsewhere(options, |contents| {
            let mut done = 0;
            contents.for_chunks(|chunk| {
                output.write_all(chunk)?;
                done += chunk.len() as u64;
                options.work.report(done, contents.len())
            })?;
            Ok(output.flush()?)
        })
    }

    fn write_elsewhere<T>(
        &self,
        options: &SaveOptions,
        write: impl FnOnce(&Extent) -> Result<T>,
    ) -> Result<T> {
        let run = || {
            let _one_at_a_time = self.0.saving.lock()?;
            let plan = self.plan(&self.0.root.name(), false, options)?;
            write(&plan.contents).inspect(|_| self.count(&plan))
        };
        run().map_err(|error| self.0.locate(&self.0.root, error))
    }

    fn count(&self, plan: &Plan) {
        let rope = &plan.output.rope;
        sync::write(&self.0.home).last_save = (rope.copied(), rope.len() - rope.copied());
    }

    fn write_file(&self, path: Option<&Path>, adopt: bool, options: &SaveOptions) -> Result<()> {
        let tree = &*self.0;
        let _one_at_a_time = tree.saving.lock()?;
        let home = sync::read(&tree.home).clone();
        let label = path.map_or_else(|| home.label.clone(), |path| path.display().to_string());
        let Some(path) = path.or(home.path.as_deref()) else {
            fail!(Misuse, "it has no file yet: save it under a name")
        };
        let run = || {
            let target = Replacement::target_of(path)?;
            let is_own = home.path.as_ref().is_some_and(|own| {
                own == path || Replacement::target_of(own).is_ok_and(|own| own == target)
            });
            let (adopt, name) =
                (adopt || is_own, path.file_name().unwrap_or_default().as_encoded_bytes());
            if is_own {
                check_unchanged(&home, &target)?;
            }
            let _saving = Saving(tree);
            let plan = self.plan(name, adopt, options)?;
            let replacement = Replacement::write(target.clone(), &plan.contents, &options.work)?;
            let lock = replacement.lock()?;
            if is_own {
                check_unchanged(&home, &target)?;
            }
            self.count(&plan);
            if adopt {
                let home = Home {
                    label: label.clone(),
                    path: Some(std::path::absolute(path)?),
                    ..home.clone()
                };
                self.adopt(&mut *tree.edits.lock()?, plan, replacement, home, name)?;
            } else {
                replacement.commit(false)?;
            }
            lock.finish();
            Ok(())
        };
        run().map_err(|error: Error| error.in_file(&label))
    }

    fn plan(&self, name: &[u8], adopt: bool, options: &SaveOptions) -> Result<Plan> {
        let (tree, own) = (&*self.0, self.format());
        let (root, format) = (&tree.root, options.format.unwrap_or(own));
        if !own.converts_to(format) {
            fail!(DoesNotFit, "a {own} file cannot be converted to {format}");
        } else if options.compression_level > 12 {
            fail!(OutOfRange, "the compression level is from 1 to 12");
        }
        let mut edits = tree.edits.lock()?;
        let source = sync::read(&tree.home).source.clone();
        // If the file has changed, what is loaded can still be written from memory.
        let _ = source.as_ref().and_then(|source| source.with_file(DiskFile::check));
        let mut planner = Planner::new(tree);
        (planner.work, planner.converts_root) = (options.work, format != own);
        planner.level = Some(options.compression_level).filter(|&level| level > 0);
        planner.stand_in = adopt.then(|| Extent::memory(Vec::new()));
        let same_bytes = format == own
            && !(format == Format::QuarkBinary && quark::changes_suffix(&root.name(), name));
        let mut output = match root.copyable()? {
            Some(stored) if same_bytes => Output::copy_of(stored.into_packed().extent),
            _ => planner.load(root).and_then(|()| format.code().write(root, name, &mut planner))?,
        };
        let (pieces, period) = (Arc::from(output.rope.pieces()?), edits.period());
        let contents = Extent::joined(Arc::clone(&pieces));
        let mut kept = Vec::new();
        if let Some(source) = source.filter(|_| adopt) {
            kept = keep(&mut edits, planner.kept, &source)?;
        }
        if adopt {
            (edits.saves_begun, edits.is_saving) = (period, true);
        }
        Ok(Plan { output, pieces, contents, format, period, kept })
    }

    /// Puts the new file in place, and makes it the one that the tree reads from.
    fn adopt(
        &self,
        edits: &mut Edits,
        plan: Plan,
        replacement: Replacement,
        home: Home,
        name: &[u8],
    ) -> Result<()> {
        let (tree, Plan { output, pieces, contents, format, period, kept }) = (&*self.0, plan);
        let mut file = None;
        let commit = || {
            let source =
                Source::new(Backing::Disk(replacement.commit(home.map)?), tree.bytes_read.clone());
            let new = file.insert(Extent::whole(source, contents.len()));
            let from_old = pieces.iter().filter(|piece| {
                home.source.as_ref().is_some_and(|old| Arc::ptr_eq(old, piece.extent.source()))
            });
            let moved = |piece: &Piece| Piece {
                start: piece.extent.offset(),
                extent: new.slice(piece.start..piece.start + piece.extent.len()),
            };
            Ok(from_old.map(moved).chain(kept).collect())
        };
        match &home.source {
            Some(old) => old.retire(commit)?,
            None => drop(commit()?),
        }
        let Some(file) = file else { unreachable!("committed above") };
        edits
            .retired
            .retain(|source| source.upgrade().inspect(|source| source.shorten()).is_some());
        edits.retired.extend(home.source.as_ref().map(Arc::downgrade));

        // An object that was edited while the file was being written is not what the file has.
        let point = |node: &Node, stored: Stored, fields: Option<_>| {
            // The old storage is dropped outside the node's lock, since that may call the host.
            drop(node.edit(|state| {
                (state.edited_in <= period).then(|| {
                    state.entry_fields = fields.map(Arc::new).or(state.entry_fields.take());
                    std::mem::replace(&mut state.storage, stored.into())
                })
            }));
        };
        for mut placed in output.placed {
            *placed.stored.extent_mut() = file.slice(placed.offset..placed.offset + placed.len);
            point(&placed.node, placed.stored, placed.entry_fields);
        }
        point(&tree.root, Stored::File(Packed::plain(file.clone())), None);
        let converted = self.format() != format;
        tree.root.edit(|state| {
            (state.name, state.format, state.converted) =
                (Some(name.into()), Some(format.into()), state.converted || converted)
        });
        let mut own = sync::write(&tree.home);
        *own = Home { source: Some(file.source().clone()), last_save: own.last_save, ..home };
        tree.saved_period.store(period, Relaxed);
        Ok(())
    }
}

/// Writes bytes to a file as a save does, so that it is wholly old or wholly new.
pub fn replace_file(path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    let (path, contents) = (path.as_ref(), Extent::memory(crate::source::copy_of(bytes)?));
    let replace = || {
        Replacement::write(Replacement::target_of(path)?, &contents, &Work::default())?
            .commit(false)
    };
    replace().map(drop).map_err(|error| error.in_file(path.display()))
}

/// Refuses to save over a file that is not the one that was opened. One that is gone is no loss.
fn check_unchanged(home: &Home, target: &Path) -> Result<()> {
    let check = |file: &DiskFile| match target.try_exists()? {
        false => Ok(()),
        true if file.is_at(target)? => file.check(),
        true => Err(error!(
            SourceChanged,
            "the file was changed by someone else after it was opened; the edits can still be saved elsewhere"
        )),
    };
    home.source.as_ref().and_then(|source| source.with_file(check)).unwrap_or(Ok(()))
}

/// Copies out of `old` what removed objects that are still held need of it, and what is `wanted`.
fn keep(edits: &mut Edits, mut wanted: Vec<Extent>, old: &Arc<Source>) -> Result<Vec<Piece>> {
    edits.forget_unreachable();
    for removed in edits.removed.iter().filter_map(|node| node.upgrade()) {
        needs(&removed, &mut wanted)?;
    }
    let (mut spool, mut kept) = (Spool::new(), Vec::new());
    for extent in wanted.iter().filter(|extent| extent.is_available()) {
        for part in extent.resolve()?.into_iter().filter(|part| Arc::ptr_eq(part.source(), old)) {
            kept.push(Piece { start: part.offset(), extent: spool.add(&part)? });
        }
    }
    spool.finish()?;
    Ok(kept)
}

/// The bytes that a removed subtree would be read or saved from.
pub(super) fn needs(node: &Node, wanted: &mut Vec<Extent>) -> Result<()> {
    let is_born = node.state(|state| matches!(state.storage, Storage::Born)) != Some(false);
    match node.born_entry() {
        Some(directory) if is_born => {
            wanted.push(directory.file.slice(directory.own_range(node.index)?))
        }
        _ => wanted.extend(node.stored()?.map(|stored| stored.extent().clone())),
    }
    let body = node.body();
    // A nested archive is saved from its old layout, and a ZIP folder with the records that mark it.
    match body.as_ref().and_then(Node::directory) {
        Some(directory)
            if node.kind() == Kind::File
                && !is_born
                && body.as_ref().is_some_and(|body| body != node) =>
        {
            wanted.extend(directory.file.available_parts());
        }
        Some(directory) if node.kind() == Kind::Folder && directory.rules.zip_paths => {
            for mark in directory.marks_of(node.index) {
                wanted.push(directory.file.slice(directory.own_range(mark)?));
            }
        }
        _ => {}
    }
    let children =
        node.children().filter(|_| !is_born || node.stored().is_ok_and(|stored| stored.is_none()));
    children.iter().flat_map(|all| all.iter()).try_for_each(|child| needs(&child, wanted))
}
