//! Which children have which name, for lists too long to scan at each look-up and each error.

use std::sync::Arc;

use super::{Children, Node};

/// The positions of a node's children, by name.
pub(crate) struct Namesakes {
    ignores_case: bool,
    positions: foldhash::HashMap<Box<[u8]>, Vec<u32>>,
}

/// What a node remembers about its children's names.
#[derive(Default)]
pub(crate) struct NameCache {
    /// By exact name, and with case ignored.
    indexes: [Option<Arc<Namesakes>>; 2],
    /// Scans since the last change.
    scans: u8,
    /// Counts changes, which void an index that is being built.
    version: u32,
}

/// Up to this many children are always scanned.
pub(crate) const SHORT_LIST: usize = 256;
/// Scanning this often costs about as much as indexing.
const SCANS_BEFORE_INDEX: u8 = 16;

impl NameCache {
    pub(super) fn clear(&mut self) {
        *self = Self { version: self.version.wrapping_add(1), ..Self::default() };
    }
}

impl Namesakes {
    fn new(children: &Children, ignores_case: bool) -> Self {
        let mut index = Self { ignores_case, positions: Default::default() };
        for (position, child) in (0..).zip(children.iter()) {
            index.positions.entry(index.key(&child.name())).or_default().push(position);
        }
        index
    }

    fn key(&self, name: &[u8]) -> Box<[u8]> {
        if self.ignores_case { name.to_ascii_lowercase().into() } else { name.into() }
    }
}

impl Node<'_> {
    /// Calls `look` with the children, and the rising positions of those called `name`. `None` while
    /// unloaded.
    pub fn with_namesakes<T>(
        &self,
        name: &[u8],
        ignore_case: bool,
        look: impl FnOnce(&Children, &[u32]) -> T,
    ) -> Option<T> {
        let version = self.state(|state| state.names.version).unwrap_or(0);
        let children = self.children()?;
        if let Some(index) = self.name_index(&children, version, ignore_case) {
            return Some(look(
                &children,
                index.positions.get(&index.key(name)).map_or(&[], |all| all),
            ));
        }
        let is_namesake = |(_, child): &(u32, Node)| {
            if ignore_case {
                child.name().eq_ignore_ascii_case(name)
            } else {
                *child.name() == *name
            }
        };
        let found = (0..).zip(children.iter()).filter(is_namesake);
        Some(look(&children, &found.map(|found| found.0).collect::<Vec<_>>()))
    }

    /// The index of `children`, which were taken at `version`, if one is worth having.
    fn name_index(
        &self,
        children: &Children,
        version: u32,
        ignore_case: bool,
    ) -> Option<Arc<Namesakes>> {
        if children.len() <= SHORT_LIST {
            return None;
        }
        let (known, scans) = self.edit(|state| {
            let cache = Some(&mut state.names).filter(|cache| cache.version == version)?;
            cache.scans = cache.scans.saturating_add(1);
            Some((cache.indexes[usize::from(ignore_case)].clone(), cache.scans))
        })?;
        if known.is_some() || scans <= SCANS_BEFORE_INDEX {
            return known;
        }
        let index = Arc::new(Namesakes::new(children, ignore_case));
        self.edit(|state| {
            if state.names.version == version {
                state.names.indexes[usize::from(ignore_case)] = Some(index.clone());
            }
        });
        Some(index)
    }

    /// Needs the tree's edit lock.
    pub fn set_name(&self, name: Arc<[u8]>) {
        self.edit(|state| (state.name, state.spelled_path) = (Some(name), None));
        self.parent().inspect(|parent| parent.edit(|state| state.names.clear()));
    }
}
