//! The classes that a game client has, with their properties in wire order.

use foldhash::HashMap;
use once_cell::sync::OnceCell;

use super::plan::PlanCache;
use super::{Property, Selector};
use crate::error::{Result, error};

/// Class layouts, as dumped from a game client. It never changes, and threads share it.
#[derive(Default)]
pub struct TypeList {
    pub(crate) classes: Vec<ClassRecord>,
    /// Classes share the properties that they inherit.
    pub(crate) properties: Vec<Property>,
    by_hash: HashMap<u32, u32>,
    by_name: OnceCell<HashMap<Box<str>, u32>>,
    properties_by_hash: OnceCell<HashMap<u32, u32>>,
    pub(super) plans: PlanCache,
}

#[derive(Clone)]
pub(crate) struct ClassRecord {
    pub name: Box<str>,
    pub hash: u32,
    pub bases: Vec<Box<str>>,
    /// Indexes into the list's properties, in wire order.
    pub properties: Vec<u32>,
}

/// A class of a [`TypeList`].
#[derive(Clone, Copy)]
pub struct PropertyClass<'a> {
    pub(crate) types: &'a TypeList,
    pub(crate) index: u32,
}

/// Type lists spell a class both with and without its keyword.
pub(crate) fn without_keyword(name: &str) -> &str {
    ["class ", "struct ", "union "]
        .iter()
        .find_map(|keyword| name.strip_prefix(keyword))
        .unwrap_or(name)
}

impl TypeList {
    /// Of two classes with one hash, the later takes the place of the earlier.
    pub(crate) fn new(
        classes: impl IntoIterator<Item = ClassRecord>,
        properties: Vec<Property>,
    ) -> Self {
        let mut types = Self { properties, ..Self::default() };
        for class in classes {
            let index = *types.by_hash.entry(class.hash).or_insert(types.classes.len() as u32);
            match types.classes.get_mut(index as usize) {
                Some(earlier) => *earlier = class,
                None => types.classes.push(class),
            }
        }
        types
    }

    /// This list and `later` as one. Where both have a class, that of `later` counts.
    pub fn merged(&self, later: &Self) -> Self {
        let shift = self.properties.len() as u32;
        let shifted = later.classes.iter().cloned().map(|mut class| {
            class.properties.iter_mut().for_each(|property| *property += shift);
            class
        });
        Self::new(
            self.classes.iter().cloned().chain(shifted),
            [&self.properties[..], &later.properties].concat(),
        )
    }

    /// All classes, in the order of the files.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = PropertyClass<'_>> {
        (0..self.classes.len() as u32).map(|index| PropertyClass { types: self, index })
    }

    /// The class at this position of [`Self::classes`].
    pub fn class_at(&self, index: usize) -> Option<PropertyClass<'_>> {
        (index < self.classes.len()).then_some(PropertyClass { types: self, index: index as u32 })
    }

    /// The class with this hash.
    #[inline]
    pub fn class_by_hash(&self, hash: u32) -> Option<PropertyClass<'_>> {
        self.by_hash.get(&hash).map(|&index| PropertyClass { types: self, index })
    }

    /// The class with this name, with or without its `class ` keyword.
    pub fn class(&self, name: &str) -> Option<PropertyClass<'_>> {
        let by_name = self.by_name.get_or_init(|| {
            self.classes()
                .map(|class| (without_keyword(class.name()).into(), class.index))
                .collect()
        });
        by_name.get(without_keyword(name)).map(|&index| PropertyClass { types: self, index })
    }

    pub(crate) fn require(&self, name: &str) -> Result<PropertyClass<'_>> {
        self.class(name).ok_or_else(|| {
            error!(UnknownType, "`{name}` is not in the type list; {}", self.advice())
        })
    }

    /// What to try when something is missing from this list.
    pub(crate) fn advice(&self) -> &'static str {
        if self.classes.is_empty() {
            "no type list is loaded: load the one dumped from your game client"
        } else {
            "use the type list of the client revision that wrote the data, or merge one that has it"
        }
    }

    /// The index of a property with this hash, in any class.
    pub(crate) fn property_by_hash(&self, hash: u32) -> Option<u32> {
        let index = || {
            (0..).zip(&self.properties).map(|(index, property)| (property.hash, index)).collect()
        };
        self.properties_by_hash.get_or_init(index).get(&hash).copied()
    }
}

impl<'a> PropertyClass<'a> {
    #[inline]
    pub(crate) fn record(&self) -> &'a ClassRecord {
        &self.types.classes[self.index as usize]
    }

    /// Its position in [`TypeList::classes`].
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// The full name, such as `class WizClientObject`.
    pub fn name(&self) -> &'a str {
        &self.record().name
    }

    /// The hash that stands for it on the wire.
    #[inline]
    pub fn hash(&self) -> u32 {
        self.record().hash
    }

    /// The names of all its bases, nearest first.
    pub fn bases(&self) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        self.record().bases.iter().map(|base| &**base)
    }

    /// Its own name and then its bases', without keywords.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        std::iter::once(self.name()).chain(self.bases()).map(without_keyword)
    }

    /// Whether it is the class called `name`, or derives from it.
    pub fn is_a(&self, name: &str) -> bool {
        self.lineage().any(|class| class == without_keyword(name))
    }

    /// Its properties, inherited ones included, in wire order.
    pub fn properties(&self) -> impl ExactSizeIterator<Item = &'a Property> + use<'a> {
        let types = self.types;
        self.record().properties.iter().map(move |&index| &types.properties[index as usize])
    }

    /// The property with this name or key.
    pub fn property<'s>(&self, selector: impl Into<Selector<'s>>) -> Option<&'a Property> {
        self.find(selector.into()).map(|index| &self.types.properties[index as usize])
    }

    /// The property's index in the type list.
    pub(crate) fn find(&self, selector: Selector) -> Option<u32> {
        self.record()
            .properties
            .iter()
            .copied()
            .find(|&index| selector.picks(&self.types.properties[index as usize]))
    }
}
