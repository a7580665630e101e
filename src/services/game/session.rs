//! What has been worked out from one type list and one set of settings, within a bound.

use std::sync::{Arc, RwLock};

use foldhash::HashMap;
use once_cell::sync::OnceCell;

use super::Settings;
use super::install::Install;
use crate::archive::Context;
use crate::error::{Result, error};
use crate::formats::property::{self, CoreClasses};
use crate::model::typed::{PropertyKey, TypeList, TypedTable, Wire};
use crate::model::{Kind, Value};
use crate::sync;

const BEHAVIORS: &str = "m_behaviors";
const BEHAVIOR_NAME: PropertyKey = PropertyKey(3_130_754_092);

pub(super) struct Session {
    context: Context,
    types_version: u64,
    pub types: Arc<TypeList>,
    pub settings: Settings,
    core_classes: Vec<OnceCell<u32>>,
    /// The tables' own slot classes and aliases, as indexes into the type list.
    listed_slots: OnceCell<HashMap<u32, Arc<[Option<u32>]>>>,
    aliases: OnceCell<HashMap<u32, u32>>,
    cache: RwLock<Cache>,
}

pub(super) struct Template {
    pub table: Arc<TypedTable>,
    /// Each slot's behavior name; `None` for a null.
    pub names: Vec<Option<String>>,
    pub classes: Arc<[Option<u32>]>,
    pub unmapped: Vec<String>,
    /// A new object as it is before any instance's values.
    pub prototype: OnceCell<Arc<TypedTable>>,
}

/// When the young half is full the old one is dropped, so a hit takes no write.
#[derive(Default)]
struct Cache {
    young: HashMap<u32, Arc<Template>>,
    young_bytes: usize,
    old: HashMap<u32, Arc<Template>>,
}

/// What the tables say of a behavior's name.
pub(super) enum Mapping {
    Class(u32),
    /// The client is known to have no class for it.
    Null,
    Unknown,
}

impl Session {
    pub fn new(context: &Context, settings: Settings) -> Arc<Self> {
        let (listed_slots, aliases, cache) = Default::default();
        let (types_version, core_classes) = (context.types_version(), vec![OnceCell::new(); 256]);
        Arc::new(Self {
            context: context.clone(),
            types_version,
            types: context.types(),
            settings,
            core_classes,
            listed_slots,
            aliases,
            cache,
        })
    }

    pub fn is_current(&self) -> bool {
        self.types_version == self.context.types_version()
    }

    pub fn install(&self) -> Result<&Install> {
        self.settings.install.as_deref().ok_or_else(|| {
            error!(
                Unresolved,
                "there are no templates: give the game's folder, or tables that list them"
            )
        })
    }

    fn class(&self, name: &str) -> Option<u32> {
        self.types.class(name).map(|class| class.index)
    }

    pub fn behavior(&self, name: &str) -> Mapping {
        let answer = self.settings.hooks.as_ref().and_then(|hooks| hooks.behavior_class(name));
        match answer.or_else(|| self.settings.tables.behaviors.get(name).cloned()) {
            Some(None) => Mapping::Null,
            class => class
                .flatten()
                .and_then(|class| self.class(&class))
                .map_or(Mapping::Unknown, Mapping::Class),
        }
    }

    pub fn template(&self, id: u32) -> Result<Arc<Template>> {
        let known = {
            let cache = sync::read(&self.cache);
            if let Some(young) = cache.young.get(&id) {
                return Ok(young.clone());
            }
            cache.old.get(&id).cloned()
        };
        let template = known.map_or_else(|| self.load(id).map(Arc::new), Ok)?;
        // Its prototype is taken to be as large again.
        let bytes = 2 * template.table.bytes() + 1024;
        let mut cache = sync::write(&self.cache);
        if cache.young_bytes + bytes > self.settings.cache_limit / 2 {
            *cache = Cache { old: std::mem::take(&mut cache.young), ..Cache::default() };
        }
        cache.young_bytes += bytes;
        cache.young.insert(id, template.clone());
        Ok(template)
    }

    fn load(&self, id: u32) -> Result<Template> {
        let file = self.install()?.template_file(id)?;
        let table = file.here(|| {
            property::decode(
                &file.content()?,
                Wire::BIND,
                &self.types,
                None,
                self.context.max_inflated(),
            )
        })?;
        let root = self.context.adopt(table.clone());
        if root.class_name()?.is_none() {
            return Err(file.locate(
                error!(UnknownType, "the class of template {id} is not in the type list")
                    .with_advice(self.types.advice()),
            ));
        }
        let (mut names, mut classes, mut unmapped) = (Vec::new(), Vec::new(), Vec::new());
        for behavior in root
            .child_named(BEHAVIORS)?
            .iter()
            .map(|list| list.children())
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
        {
            let text = |name: Value| String::from_utf8_lossy(&name.to_text()).into_owned();
            let name = (behavior.kind() == Kind::Instance)
                .then(|| behavior.with_value(BEHAVIOR_NAME, text))
                .transpose()?
                .map(Option::unwrap_or_default);
            classes.push(match name.as_deref().map(|name| self.behavior(name)) {
                Some(Mapping::Class(class)) => Some(class),
                Some(Mapping::Unknown) => {
                    unmapped.extend(name.clone());
                    None
                }
                _ => None,
            });
            names.push(name);
        }
        Ok(Template { table, names, classes: classes.into(), unmapped, prototype: OnceCell::new() })
    }
}

impl CoreClasses for Session {
    fn of_core_id(&self, core_id: u8) -> Result<u32> {
        let known = &self.core_classes[usize::from(core_id)];
        if let Some(&class) = known.get() {
            return Ok(class);
        }
        let answer = self.settings.hooks.as_ref().and_then(|hooks| hooks.core_class(core_id));
        let name = answer.or_else(|| self.settings.tables.core_types.get(&core_id).cloned());
        let name = name.ok_or_else(|| {
            error!(
                UnknownType,
                "unknown core ID {core_id}; add its class to `core_types` in a tables file"
            )
        })?;
        let class = self.types.require(&name)?.index;
        Ok(*known.get_or_init(|| class))
    }

    fn of_slots(&self, template_id: u32) -> Result<Arc<[Option<u32>]>> {
        let classes = |names: &Vec<Option<String>>| {
            names.iter().map(|name| self.class(name.as_deref()?)).collect()
        };
        let listed = self.listed_slots.get_or_init(|| {
            self.settings.tables.templates.iter().map(|(&id, names)| (id, classes(names))).collect()
        });
        listed.get(&template_id).map_or_else(
            || Ok(self.template(template_id)?.classes.clone()),
            |listed| Ok(listed.clone()),
        )
    }

    fn of_alias(&self, hash: u32) -> Option<u32> {
        let named = self.settings.tables.wire_aliases.iter();
        self.aliases
            .get_or_init(|| {
                named.filter_map(|(&hash, name)| Some((hash, self.class(name)?))).collect()
            })
            .get(&hash)
            .copied()
    }
}
