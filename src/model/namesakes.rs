//! Which children and specifics have which name, for lists too long to scan at each look-up.

use std::sync::Arc;

use super::{Children, Node, Specific, SpecificName, Specifics, State};

/// The rising positions of each key.
type Index = foldhash::HashMap<Box<[u8]>, Vec<u32>>;

/// What a node remembers about the names in one of its long lists.
#[derive(Default)]
struct Cache {
    index: Option<Arc<Index>>,
    /// Scans since the index was dropped.
    scans: u8,
    /// Counts changes, which void an index that is being built.
    version: u32,
}

#[derive(Clone, Copy)]
pub(super) enum List {
    Children,
    ChildrenIgnoringCase,
    Specifics,
}

#[derive(Default)]
pub(crate) struct NameCaches(Option<Box<[Cache; 3]>>);

/// Up to this many are always scanned.
pub(crate) const SHORT_LIST: usize = 256;
/// Scanning this often costs about as much as indexing.
const SCANS_BEFORE_INDEX: u8 = 16;

fn child_key(name: &[u8], list: List) -> Box<[u8]> {
    if matches!(list, List::Children) { name.into() } else { name.to_ascii_lowercase().into() }
}

pub(super) fn specific_key(name: SpecificName) -> Box<[u8]> {
    name.plain().iter().map(u8::to_ascii_lowercase).chain([name.floats.into()]).collect()
}

impl NameCaches {
    /// For any change to `list`. One that only `appended` a key at a position keeps the index.
    pub(super) fn note(
        &mut self,
        list: List,
        appended: impl FnOnce() -> Option<(Box<[u8]>, usize)>,
    ) {
        let Some(cache) = self.0.as_mut().map(|all| &mut all[list as usize]) else { return };
        cache.version = cache.version.wrapping_add(1);
        match (appended(), &mut cache.index) {
            (Some((key, position)), Some(index)) => {
                Arc::make_mut(index).entry(key).or_default().push(position as u32)
            }
            (Some(_), None) => {}
            (None, _) => (cache.index, cache.scans) = (None, 0),
        }
    }

    pub(super) fn note_children(&mut self, appended: Option<(&[u8], usize)>) {
        for list in [List::Children, List::ChildrenIgnoringCase] {
            self.note(list, || appended.map(|(name, position)| (child_key(name, list), position)));
        }
    }

    pub(super) fn clear(&mut self) {
        self.note_children(None);
        self.note(List::Specifics, || None);
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.0.is_some()
    }
}

impl<'a> Node<'a> {
    /// Calls `look` with the children, and the rising positions of those called `name`. `None` while
    /// unloaded.
    pub fn with_namesakes<T>(
        &self,
        name: &[u8],
        ignore_case: bool,
        look: impl FnOnce(&Children, &[u32]) -> T,
    ) -> Option<T> {
        let list = if ignore_case { List::ChildrenIgnoringCase } else { List::Children };
        let keys =
            |all: &Children| all.iter().map(|child| child_key(&child.name(), list)).collect();
        let (children, index) = match self.children()? {
            short if short.len() <= SHORT_LIST => (short, None),
            _ => self.indexed(list, Node::children, keys)?,
        };
        if let Some(index) = index {
            return Some(look(&children, index.get(&child_key(name, list)).map_or(&[], |all| all)));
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

    /// The specifics, and the position of the first that is called `name`, in the first of `forms`
    /// that has one. True stands for a float array. `None` while unloaded.
    pub fn find_specific(
        &self,
        name: &[u8],
        forms: &[bool],
    ) -> Option<(Specifics<'a>, Option<usize>)> {
        let key = |one: Specific| specific_key(SpecificName::of(&one));
        let (all, index) = match self.specifics()? {
            short if short.len() <= SHORT_LIST => (short, None),
            _ => {
                self.indexed(List::Specifics, Node::specifics, |all| all.iter().map(key).collect())?
            }
        };
        let position = forms.iter().find_map(|&floats| match &index {
            Some(index) => {
                Some(index.get(&specific_key(SpecificName::new(name, floats)))?[0] as usize)
            }
            None => all.position(name, floats),
        });
        Some((all, position))
    }

    /// A snapshot of a long list, with its index once that is worth having.
    #[cold]
    fn indexed<L>(
        &self,
        list: List,
        snapshot: impl Fn(&Self) -> Option<L>,
        keys: impl FnOnce(&L) -> Vec<Box<[u8]>>,
    ) -> Option<(L, Option<Arc<Index>>)> {
        fn cache(state: &mut State, list: List) -> &mut Cache {
            &mut state.names.0.get_or_insert_default()[list as usize]
        }
        let look = || {
            let copy =
                |all: &[Cache; 3]| (all[list as usize].version, all[list as usize].index.clone());
            self.state(|state| state.names.0.as_deref().map(copy)).flatten()
        };
        let (version, known) =
            look().unwrap_or_else(|| (self.edit(|state| cache(state, list).version), None));
        let taken = snapshot(self)?;
        if known.is_some() {
            return Some((taken, known.filter(|_| look().is_some_and(|now| now.0 == version))));
        }
        let is_due = self.edit(|state| {
            let cache = cache(state, list);
            cache.scans = cache.scans.saturating_add(1);
            cache.scans > SCANS_BEFORE_INDEX
        });
        let index = is_due.then(|| {
            let mut index = Index::default();
            for (position, key) in (0..).zip(keys(&taken)) {
                index.entry(key).or_default().push(position);
            }
            let index = Arc::new(index);
            self.edit(|state| {
                let unchanged = Some(cache(state, list)).filter(|cache| cache.version == version);
                unchanged.map(|cache| cache.index = Some(index.clone()))
            });
            index
        });
        Some((taken, index))
    }

    /// Needs the tree's edit lock.
    pub fn set_name(&self, name: Arc<[u8]>) {
        self.edit(|state| (state.name, state.spelled_path) = (Some(name), None));
        self.parent().inspect(|parent| parent.edit(|state| state.names.note_children(None)));
    }
}
