//! The file in which extraction leaves what a folder cannot say, for packing to read.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::archive::parse_file;
use crate::error::{Result, fail};
use crate::formats::text_files::{json_error, utf8};

pub(super) const NAME: &str = ".qkc-archive.json";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sidecar {
    pub version: u32,
    pub format: String,
    /// A KIWAD's version and flags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub header: Vec<(String, String)>,
    /// A WAD's files in the order of its directory, each with its lump type.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lumps: Vec<(String, u8)>,
}

impl Sidecar {
    pub const VERSION: u32 = 1;

    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let parse = |json: &[u8]| match serde_json::from_str::<Self>(&utf8(json))
            .map_err(|error| json_error(&error))?
        {
            sidecar if sidecar.version == Self::VERSION => Ok(sidecar),
            sidecar => fail!(
                Unsupported,
                "this file is of version {}, which needs a newer qkcore",
                sidecar.version
            ),
        };
        Some(folder.join(NAME))
            .filter(|path| path.exists())
            .map(|path| parse_file(&path, parse))
            .transpose()
    }
}
