//! Each class's properties under one mask, flattened once so that serializing looks nothing up.

use once_cell::sync::OnceCell;

use super::{Property, PropertyType, TypeList};

#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The index in the type list.
    pub property: u32,
    pub hash: u32,
    pub value_type: PropertyType,
    pub is_list: bool,
    pub is_delta: bool,
    /// For one aligned number that is always there, as most properties are, its bytes; else 0.
    pub width: u8,
}

impl Step {
    #[inline]
    pub fn of(types: &TypeList, index: u32) -> Self {
        let Property { hash, value_type, is_list, flags, .. } = types.properties[index as usize];
        let is_delta = flags & Property::DELTA != 0;
        let width = match value_type {
            _ if is_list || is_delta => 0,
            PropertyType::Int { bytes, .. } => bytes,
            PropertyType::Float => 4,
            PropertyType::Double => 8,
            _ => 0,
        };
        Self { property: index, hash, value_type, is_list, is_delta, width }
    }
}

#[derive(Default)]
pub(super) struct PlanCache(boxcar::Vec<(Selection, Box<[Plan]>)>);
type Plan = OnceCell<Box<[Step]>>;

/// The flags that a property must have, and those that it must not.
type Selection = (u32, u32);

#[derive(Clone, Copy)]
pub(crate) struct Plans<'a> {
    types: &'a TypeList,
    selection: Selection,
    plans: &'a [Plan],
}

impl TypeList {
    pub(crate) fn plans(&self, mask: u32, with_deprecated: bool) -> Plans<'_> {
        let selection = (mask, if with_deprecated { 0 } else { Property::DEPRECATED });
        let cache = &self.plans.0;
        let known = cache.iter().find(|(_, entry)| entry.0 == selection).map(|(index, _)| index);
        let index = known.unwrap_or_else(|| {
            cache.push((selection, self.classes.iter().map(|_| Plan::new()).collect()))
        });
        Plans { types: self, selection, plans: &cache[index].1 }
    }
}

impl<'a> Plans<'a> {
    #[inline]
    pub fn are_for(&self, types: &TypeList) -> bool {
        std::ptr::eq(self.types, types)
    }

    #[inline]
    pub fn of(&self, class: u32) -> &'a [Step] {
        self.plans[class as usize].get_or_init(|| {
            let (required, refused) = self.selection;
            let selected = |&&index: &&u32| {
                let flags = self.types.properties[index as usize].flags;
                flags & required == required && flags & refused == 0
            };
            let properties = self.types.classes[class as usize].properties.iter();
            properties.filter(selected).map(|&index| Step::of(self.types, index)).collect()
        })
    }
}
