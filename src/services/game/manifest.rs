//! `TemplateManifest.xml`: which file each template ID is in.

use std::sync::Arc;

use foldhash::HashMap;
use once_cell::sync::OnceCell;

use crate::archive::Context;
use crate::error::{Result, fail};
use crate::formats::property;
use crate::model::typed::{Slot, TypeList, TypedTable, Wire};

/// The manifest's two classes are known, so it opens with any type list or none.
const TYPES: &str = r#"{
  "class TemplateManifest": {"hash": 171021254, "properties": {"m_serializedTemplates":
    {"type": "class TemplateLocation", "id": 0, "flags": 7, "dynamic": true, "hash": 1656531664}}},
  "class TemplateLocation": {"hash": 1128060484, "properties": {
    "m_filename": {"type": "std::string", "id": 0, "flags": 7, "hash": 3117322428},
    "m_id": {"type": "unsigned int", "id": 1, "flags": 7, "hash": 2301988666}}}
}"#;
/// The indexes that [`TYPES`] gives.
const MANIFEST_CLASS: u32 = 0;
const FILENAME: u32 = 1;
const ID: u32 = 2;

pub(super) struct Manifest {
    table: Arc<TypedTable>,
    /// These give a node of the table.
    by_id: OnceCell<HashMap<u32, u32>>,
    by_path: OnceCell<HashMap<Box<[u8]>, u32>>,
    /// The first look-up scans instead, which is all that a short run needs.
    scanned: OnceCell<()>,
    registered: std::collections::BTreeMap<u32, Vec<u8>>,
}

impl Manifest {
    pub fn parse(bytes: &[u8], max_inflated: u64) -> Result<Self> {
        let table = property::decode(
            bytes,
            Wire::BIND,
            &TypeList::from_json(TYPES.as_bytes())?.into(),
            None,
            max_inflated,
        )?;
        if table.nodes[0].identity.class != Some(MANIFEST_CLASS) {
            fail!(WrongType, "this is not a TemplateManifest");
        }
        let (by_id, by_path, scanned, registered) = Default::default();
        Ok(Self { table, by_id, by_path, scanned, registered })
    }

    fn slot(&self, node: u32, property: u32) -> Option<&Slot> {
        self.table.slots[self.table.nodes[node as usize].slots.range()]
            .iter()
            .find(|slot| slot.property == property)
    }

    /// Each location's ID and node.
    fn locations(&self) -> impl DoubleEndedIterator<Item = (u32, u32)> {
        (0..self.table.nodes.len() as u32)
            .filter_map(|node| Some((self.slot(node, ID)?.bits as u32, node)))
    }

    fn stored_path(&self, node: u32) -> Option<&[u8]> {
        self.slot(node, FILENAME).map(|slot| self.table.store.bytes(slot))
    }

    fn node(&self, id: u32) -> Option<u32> {
        if self.scanned.set(()).is_ok() {
            return self.locations().find(|location| location.0 == id).map(|location| location.1);
        }
        self.by_id.get_or_init(|| self.locations().rev().collect()).get(&id).copied()
    }

    pub fn path(&self, id: u32) -> Option<&[u8]> {
        self.registered.get(&id).map(Vec::as_slice).or_else(|| self.stored_path(self.node(id)?))
    }

    pub fn id(&self, path: &[u8]) -> Option<u32> {
        let index = || {
            self.locations()
                .rev()
                .filter_map(|(id, node)| Some((self.stored_path(node)?.into(), id)))
                .collect()
        };
        let registered =
            self.registered.iter().find(|(_, known)| *known == path).map(|(id, _)| *id);
        registered.or_else(|| {
            self.by_path
                .get_or_init(index)
                .get(path)
                .copied()
                .filter(|id| !self.registered.contains_key(id))
        })
    }

    pub fn register(&mut self, id: u32, path: &[u8]) {
        self.registered.insert(id, path.into());
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let context = Context::new();
        context.add_types(self.table.types.clone());
        let root = context.adopt(self.table.clone());
        let locations = root.property_child("m_serializedTemplates")?;
        for (&id, path) in &self.registered {
            let location = match self.node(id) {
                Some(node) => root.handle(&root.node().sibling(node)),
                None => locations.create_instance(None, Some("TemplateLocation"))?,
            };
            location.set("m_filename", path)?;
            location.set_value("m_id", id)?;
        }
        root.encode(self.table.wire.unwrap_or(Wire::BIND))
    }
}
