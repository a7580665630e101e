//! Facts that are in the game's code and in none of its files.

use foldhash::HashMap;
use serde::Deserialize;

use crate::error::{Result, fail};
use crate::formats::text_files::{json_error, utf8};
use crate::model::typed::without_keyword;

/// The core ID and the namespace ID of a CoreObject's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct CoreIds(pub u8, pub u8);

/// Answers that come before the tables'. `None` leaves a question to them.
pub trait Hooks: Send + Sync {
    /// The class that a core ID stands for.
    fn core_class(&self, _core_id: u8) -> Option<String> {
        None
    }

    /// The class of a behavior's instances; `Some(None)` if the client has none.
    fn behavior_class(&self, _behavior: &str) -> Option<Option<String>> {
        None
    }

    /// The IDs of objects made from a template. Its class is empty if the type list lacks it.
    fn core_ids(&self, _template_id: u32, _template_class: &str) -> Option<CoreIds> {
        None
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Tables {
    version: Option<u32>,
    pub core_types: HashMap<u8, String>,
    pub behaviors: HashMap<String, Option<String>>,
    /// By class name without its keyword.
    pub template_classes: HashMap<String, CoreIds>,
    pub template_ids: HashMap<u32, CoreIds>,
    /// The class of each behavior slot, for decoding without an install.
    pub templates: HashMap<u32, Vec<Option<String>>>,
    pub wire_aliases: HashMap<u32, String>,
}

impl Tables {
    pub fn built_in() -> Self {
        let mut tables = Self::default();
        tables.extend(
            Self::from_json(include_bytes!("built_in_tables.json"))
                .expect("the built-in tables are valid"),
        );
        tables
    }

    pub fn from_json(json: &[u8]) -> Result<Self> {
        let tables: Self = serde_json::from_str(&utf8(json)).map_err(|error| json_error(&error))?;
        if let Some(version @ (0 | 2..)) = tables.version {
            fail!(Unsupported, "these tables are of version {version}, which needs a newer qkcore");
        }
        Ok(tables)
    }

    pub fn set_template_class(&mut self, class: &str, ids: CoreIds) {
        self.template_classes.insert(without_keyword(class).into(), ids);
    }

    pub fn extend(&mut self, added: Self) {
        added.template_classes.iter().for_each(|(class, ids)| self.set_template_class(class, *ids));
        self.core_types.extend(added.core_types);
        self.behaviors.extend(added.behaviors);
        self.template_ids.extend(added.template_ids);
        self.templates.extend(added.templates);
        self.wire_aliases.extend(added.wire_aliases);
    }
}
