//! QuArK's classes, which a name's suffix chooses.

use std::sync::Mutex;

use once_cell::sync::OnceCell;

use crate::error::{Result, fail};

/// What objects of a class are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClassFlags {
    /// It can be an archive entry or the target of a link.
    pub file: bool,
    /// It usually has children. Nothing enforces this.
    pub container: bool,
    /// Inside a QuArK file, its file's bytes are the specific `Data`.
    pub data: bool,
}

/// A QuArK class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class<'a> {
    /// Its number in its context; 0 for the unknown class.
    pub id: u32,
    /// The suffix, such as `:e` or `.qkm`; empty for the unknown class.
    pub suffix: &'a str,
    /// What its objects are, in a few words.
    pub description: &'a str,
    /// What its objects are for.
    pub flags: ClassFlags,
}

const LEAF: ClassFlags = ClassFlags { file: false, container: false, data: false };
const GROUP: ClassFlags = ClassFlags { container: true, ..LEAF };
const FILE: ClassFlags = ClassFlags { file: true, ..LEAF };
const FILE_GROUP: ClassFlags = ClassFlags { file: true, ..GROUP };
const DATA: ClassFlags = ClassFlags { data: true, ..FILE };

const UNKNOWN: Class = Class { id: 0, suffix: "", description: "unknown", flags: DATA };

/// IDs count through these suffixes, so new ones go at the end.
const BUILT_IN: &[(&str, &str, ClassFlags)] = &[
    (".qrk", "group or add-on", FILE_GROUP),
    (".qkm .map .vmf .rmf .hmf .cmap .xmp", "map", FILE_GROUP),
    (".qkl .mdl .md2 .md3 .fm .3ds", "model", FILE_GROUP),
    (".spr .sp2", "sprite file", FILE_GROUP),
    (".pak .sin .zip .pk3 .pk4 .iwd .vl2 .col .kpf .gcf .ncf .vpk", "archive", FILE_GROUP),
    (".pakfolder .zipfolder .gcffolder .ncffolder .vpkfolder", "archive folder", FILE_GROUP),
    (".import", "files to import", FILE_GROUP),
    (".wad .txlist .osfolder .c.bsp1", "texture collection", FILE_GROUP),
    (".shader .mtr", "shader file", FILE_GROUP),
    (".qtx .qtxfolder .toolbar", "toolbox", FILE_GROUP),
    (".qctx", "game context", FILE_GROUP),
    (".fctx", "set of forms", FILE_GROUP),
    (".bsp .d3dbsp", "compiled map", FILE_GROUP),
    (".qme .qme0 .qme1 .qme2 .qme3 .qme4 .qme5 .qme6 .qme7 .qme8", "QuArK 4 project", FILE_GROUP),
    (".txt .cfg .qc .hc .c .h .cs .json .xml .nut .rc .src", "text", DATA),
    (".bsp1 .bsp2 .bsp3 .bspsin .bspsof .bspg3d", "BSP lump", DATA),
    (".a.bsp1 .a.bsp2 .a.bsp3 .a.bspsin .a.bspsof", "entity lump", DATA),
    (".pcx .tga .bmp .jpg .png .dds .ftx .iwi .vtf .m32 .lmp", "image", FILE),
    (".wad_D .wad3_C .wad3_@ .wal .m8 .swl", "texture", FILE),
    (".vmt", "Source material", FILE),
    (".wl", "texture reference", FILE),
    (".wav", "sound", FILE),
    (".cin", "video", FILE),
    (":form", "form", FILE_GROUP),
    (":", "record", FILE_GROUP),
    (":shader :material", "shader", FILE_GROUP),
    (":shstg :matstg", "shader stage", FILE),
    (":g", "group", GROUP),
    (":b", "brush entity", GROUP),
    (":p", "polyhedron", GROUP),
    (":d", "duplicator", GROUP),
    (":e", "point entity", LEAF),
    (":f", "face", LEAF),
    (":b2", "Bezier patch", LEAF),
    (":mesh", "mesh", LEAF),
    (":sprite", "sprite", LEAF),
    (":bsphull :bspnode :bspplane", "BSP view", GROUP),
    (":mr", "model root", GROUP),
    (":mc", "model component", GROUP),
    (":fg :sg :ssg :bg :bbg :mg", "model group", GROUP),
    (":bone", "bone", GROUP),
    (":tag", "tag", GROUP),
    (":mf :tagframe :bound", "frame", LEAF),
    (":sdo", "skin drawing", LEAF),
    (":incl", "template", GROUP),
    (":config", "settings", GROUP),
    (":macro :py", "macro", GROUP),
    (":tbbtn", "toolbar button", GROUP),
    (":sd", "system data", GROUP),
];

/// Host classes are numbered from here, whatever is added to the built-in ones.
const FIRST_HOST_ID: u32 = 1024;

#[derive(Default)]
pub(crate) struct Classes {
    /// By the suffix's last byte in lower case, longest first.
    built_in: OnceCell<Vec<Vec<Class<'static>>>>,
    host: boxcar::Vec<(String, String, ClassFlags)>,
    registering: Mutex<()>,
}

pub(crate) fn has_suffix(name: &[u8], suffix: &str) -> bool {
    name.len()
        .checked_sub(suffix.len())
        .is_some_and(|at| name[at..].eq_ignore_ascii_case(suffix.as_bytes()))
}

fn built_in<'a>() -> impl Iterator<Item = Class<'a>> {
    let suffixes =
        BUILT_IN.iter().flat_map(|row| row.0.split(' ').map(move |suffix| (suffix, row)));
    (1..).zip(suffixes).map(|(id, (suffix, &(_, description, flags)))| Class {
        id,
        suffix,
        description,
        flags,
    })
}

impl Classes {
    fn host(&self) -> impl Iterator<Item = Class<'_>> {
        self.host.iter().map(|(index, (suffix, description, flags))| Class {
            id: FIRST_HOST_ID + index as u32,
            suffix,
            description,
            flags: *flags,
        })
    }

    /// The class of the longest suffix that `name` ends with.
    pub fn of(&self, name: &[u8]) -> Class<'_> {
        let by_last_byte = self.built_in.get_or_init(|| {
            let mut buckets = vec![Vec::<Class>::new(); 128];
            for class in built_in() {
                let last = class.suffix.as_bytes()[class.suffix.len() - 1];
                buckets[usize::from(last.to_ascii_lowercase())].push(class);
            }
            buckets.iter_mut().for_each(|bucket| {
                bucket.sort_by_key(|class| std::cmp::Reverse(class.suffix.len()))
            });
            buckets
        });
        let bucket =
            name.last().and_then(|last| by_last_byte.get(usize::from(last.to_ascii_lowercase())));
        let built_in =
            bucket.and_then(|bucket| bucket.iter().find(|class| has_suffix(name, class.suffix)));
        self.host().filter(|class| has_suffix(name, class.suffix)).fold(
            *built_in.unwrap_or(&UNKNOWN),
            |best, class| {
                if class.suffix.len() > best.suffix.len() { class } else { best }
            },
        )
    }

    /// The class of an archive entry, which is a file class or unknown.
    pub fn of_file(&self, name: &[u8]) -> Class<'_> {
        Some(self.of(name)).filter(|class| class.flags.file).unwrap_or(UNKNOWN)
    }

    pub fn by_id(&self, id: u32) -> Option<Class<'_>> {
        std::iter::once(UNKNOWN).chain(built_in()).chain(self.host()).find(|class| class.id == id)
    }

    /// A suffix that is known already keeps its class.
    pub fn register(
        &self,
        suffix: &str,
        description: &str,
        flags: ClassFlags,
    ) -> Result<Class<'_>> {
        if suffix.is_empty() {
            fail!(Misuse, "a class needs a suffix");
        }
        let _one_at_a_time = crate::sync::lock(&self.registering);
        if self.of(suffix.as_bytes()).suffix.len() < suffix.len() {
            self.host.push((suffix.into(), description.into(), flags));
        }
        Ok(self.of(suffix.as_bytes()))
    }
}
