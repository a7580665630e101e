//! The command line. Its doc comments are the help.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use qkcore::{CodePage, Context, Format, Resolver};

const PATHS: &str = "\
A PATH is /-separated and runs on through nested files and into objects, as in
maps/start.qkm/worldspawn:b/light:e[2]. `/` is the root, [n] picks among siblings of one name, from
0, and %XX is any byte. A file called `-` is standard input or output.

Exit status: 0 on success, 1 on failure or difference, 2 on wrong usage.";

/// Reads and edits QuArK files, Quake-family archives and KingsIsle game data
#[derive(Parser)]
#[command(name = "qkc", version, after_help = PATHS, max_term_width = 100)]
pub struct Command {
    #[command(flatten)]
    pub global: Global,
    #[command(subcommand)]
    pub verb: Verb,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// A type list from wiztype; later ones override earlier ones [default: those in QKC_TYPES]
    #[arg(long, global = true, value_name = "FILE")]
    pub types: Vec<PathBuf>,
    /// What QuArK text is in, such as 1251 or utf-8; a byte-order mark means UTF-8
    #[arg(long, global = true, value_name = "PAGE", default_value = "1252")]
    pub code_page: CodePage,
    /// The input's format, where its contents leave that open
    #[arg(long, global = true, value_name = "F", value_parser = format(), hide_possible_values = true)]
    pub input_format: Option<Format>,
    /// The most threads to use [default: one for each core]
    #[arg(long, short = 'j', global = true, value_name = "N")]
    pub threads: Option<usize>,
    /// The largest serialized object that is decoded, after inflating
    #[arg(long, global = true, value_name = "BYTES", default_value_t = Context::DEFAULT_MAX_INFLATED)]
    pub max_inflated: u64,
    /// The largest compressed entry that is opened as a tree
    #[arg(long, global = true, value_name = "BYTES", default_value_t = Context::DEFAULT_MAX_UNPACKED)]
    pub max_unpacked: u64,
    /// The most that includes and links may add to a QuArK file
    #[arg(long, global = true, value_name = "BYTES", default_value_t = Resolver::default().max_expansion)]
    pub max_expansion: u64,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("it has no `=`")
}

#[derive(Subcommand)]
pub enum Verb {
    /// List what is in a file, by paths that the other verbs take
    #[command(after_help = "Example:\n  qkc ls -l pak0.pak maps")]
    Ls(Ls),
    /// Print the contents of entries
    #[command(after_help = "Example:\n  qkc cat pak0.pak default.cfg")]
    Cat(Cat),
    /// Print an object and all below it as JSON, which `convert` and `encode` read back
    #[command(after_help = "Example:\n  qkc dump Root.wad ObjectData/Hat.xml --types types.json")]
    Dump(Dump),
    /// Print a specific or a property, or list them all
    #[command(after_help = "Example:\n  qkc get pak0.pak maps/start.qkm/worldspawn:b message")]
    Get(Get),
    /// Set a specific or a property
    #[command(
        after_help = "Example:\n  qkc set start.qkm worldspawn:b/info_player_start:e origin '-576 0 24'"
    )]
    Set(Set),
    /// Add or replace an entry, an embedded file, or an instance
    #[command(after_help = "Example:\n  qkc put pak0.pak maps/e1m1.bsp build/e1m1.bsp")]
    Put(Put),
    /// Remove objects, or a specific
    #[command(after_help = "Example:\n  qkc rm pak0.pak demo1.dem demo2.dem")]
    Rm(Rm),
    /// Move or rename an object
    #[command(after_help = "Example:\n  qkc mv pak0.pak maps/old.bsp attic/")]
    Mv(Mv),
    /// Write a file, or its JSON dump, in another format
    #[command(after_help = "Example:\n  qkc convert pak0.pak -o pak0.pk3")]
    Convert(Convert),
    /// Write an archive's entries into a folder
    #[command(after_help = "Example:\n  qkc extract Root.wad -o Root 'ObjectData/*' --json")]
    Extract(Extract),
    /// Make an archive of a folder; the same files give the same bytes
    #[command(after_help = "Example:\n  qkc pack mymod -o mymod.pk3")]
    Pack(Pack),
    /// Check structure and CRCs, and warn of what engines refuse
    #[command(after_help = "Example:\n  qkc check id1/*.pak")]
    Check(Check),
    /// Show what differs between two files, down to the specific or property
    #[command(after_help = "Example:\n  qkc diff Root.wad.orig Root.wad --types types.json")]
    Diff(Diff),
    /// Find objects by a specific or a property
    #[command(after_help = "Example:\n  qkc find pak0.pak 'tex=gothic_*'")]
    Find(Find),
    /// Say which of some folders and archives an engine would take a file from
    #[command(after_help = "Example:\n  qkc which gfx/palette.lmp id1 mymod")]
    Which(Which),
    /// Print a serialized object as JSON
    #[command(
        after_help = "Example:\n  qkc decode player.bin --core --envelope --types types.json --install Wizard101"
    )]
    Decode(Decode),
    /// Serialize an object from JSON, as its `$wire` says unless told otherwise
    #[command(after_help = "Example:\n  qkc encode hat.json -o Hat.xml --types types.json")]
    Encode(Encode),
    /// Make a CoreObject from a template and serialize it, with --core unless told otherwise
    #[command(
        after_help = "Example:\n  qkc spawn 4740 -o hat.bin --set 'm_location=1 2 3' --types types.json --install Wizard101"
    )]
    Spawn(Spawn),
    /// Print string IDs, or property hashes
    #[command(
        after_help = "Example:\n  qkc hash 'class WizClientObject'\n  qkc hash m_id --type 'unsigned int'"
    )]
    Hash(Hash),
    /// Describe a class of the type list, or list them all
    #[command(after_help = "Example:\n  qkc types WizItemTemplate --types types.json")]
    Types(Types),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  qkc completions bash > ~/.local/share/bash-completion/completions/qkc"
    )]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(next_help_heading = "Includes and links")]
pub struct Resolving {
    /// Use the effective tree of a QuArK file: includes expanded, and links followed
    #[arg(long)]
    pub effective: bool,
    /// QuArK's folder, whose add-ons have more templates
    #[arg(long, value_name = "DIR")]
    pub quark: Option<PathBuf>,
    /// The game whose default add-ons count, such as 'Quake 1'
    #[arg(long, requires = "quark")]
    pub game: Option<String>,
    /// A folder or an archive to look for linked files and add-ons in
    #[arg(long, value_name = "PLACE")]
    pub search: Vec<PathBuf>,
    /// One more add-on, by its name in those places
    #[arg(long, value_name = "NAME")]
    pub add_on: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "JSON")]
pub struct Json {
    /// Write enums by their names
    #[arg(long)]
    pub name_enums: bool,
    /// Write 64-bit integers as strings, for tools that would round them
    #[arg(long)]
    pub quote_64_bit: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Wire")]
pub struct WireArguments {
    /// A file of core IDs and behavior classes, over the built-in ones
    #[arg(long, value_name = "FILE")]
    pub tables: Vec<PathBuf>,
    /// The game's folder, or its GameData, for templates
    #[arg(long, value_name = "DIR")]
    pub install: Option<PathBuf>,
    /// Sizes and hashes with each property [default]
    #[arg(long, conflicts_with_all = ["shallow", "core"])]
    pub deep: bool,
    /// Values only; makes the mask 24
    #[arg(long)]
    pub shallow: bool,
    /// CoreObject headers; implies --shallow
    #[arg(long)]
    pub core: bool,
    /// A BINd file, which decoding tells by itself; makes the flags 7
    #[arg(long)]
    pub bind: bool,
    /// A message's envelope is around it
    #[arg(long)]
    pub envelope: bool,
    /// The serializer flags [default: 0]
    #[arg(long, value_name = "N")]
    pub flags: Option<u32>,
    /// The property mask [default: 7]
    #[arg(long, value_name = "N")]
    pub mask: Option<u32>,
    /// Shallow data leaves out deprecated properties
    #[arg(long)]
    pub skip_deprecated: bool,
    /// Refuse classes and properties that the type list lacks
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct Edited {
    /// The file to edit
    pub file: PathBuf,
    /// Save here instead of in place
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Written {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Its format [default: by its extension, keeping the input's where that allows it]
    #[arg(long, value_name = "F", value_parser = format())]
    pub format: Option<Format>,
    /// The compression level, from 1 (fast) to 12 (small). Without it, new entries get 6
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=12))]
    pub level: Option<u8>,
}

#[derive(Args)]
pub struct Ls {
    pub file: PathBuf,
    #[arg(default_value = "/")]
    pub path: String,
    /// List all levels. This enters nested files by their extension, and BINd ones given a type list
    #[arg(short = 'R', long)]
    pub recursive: bool,
    /// Also print each one's class and size
    #[arg(short, long)]
    pub long: bool,
    #[command(flatten)]
    pub resolving: Resolving,
}

#[derive(Args)]
pub struct Cat {
    pub file: PathBuf,
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<String>,
}

#[derive(Args)]
pub struct Dump {
    pub file: PathBuf,
    #[arg(default_value = "/")]
    pub path: String,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub resolving: Resolving,
}

#[derive(Args)]
pub struct Get {
    pub file: PathBuf,
    pub path: String,
    pub name: Option<String>,
    /// Read what the archive records about the entry: compression, time, comment or type
    #[arg(long)]
    pub field: bool,
    #[command(flatten)]
    pub resolving: Resolving,
}

#[derive(Args)]
pub struct Set {
    #[command(flatten)]
    pub edited: Edited,
    pub path: String,
    pub name: String,
    /// Empty removes a QuArK specific. A list property takes a line for each element
    #[arg(allow_hyphen_values = true)]
    pub value: String,
    /// Make it a QuArK float array; one that is there stays one anyway
    #[arg(long)]
    pub floats: bool,
    /// Append: another QuArK specific of this name, or an element to a list property
    #[arg(long)]
    pub add: bool,
    /// Set what the archive records about the entry: compression, time, comment or type
    #[arg(long, conflicts_with_all = ["floats", "add"])]
    pub field: bool,
}

#[derive(Args)]
pub struct Put {
    #[command(flatten)]
    pub edited: Edited,
    /// Where it goes. Ending in `/`, it goes in there: under its own name, or last in a list
    pub path: String,
    /// The file with its contents; for an instance, its JSON
    pub source: PathBuf,
}

#[derive(Args)]
pub struct Rm {
    #[command(flatten)]
    pub edited: Edited,
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<String>,
    /// Remove this specific of theirs instead
    #[arg(short, long, value_name = "NAME")]
    pub specific: Option<String>,
}

#[derive(Args)]
pub struct Mv {
    #[command(flatten)]
    pub edited: Edited,
    pub path: String,
    /// Its new path. A folder, or a path that ends in `/`, is what it moves into
    #[arg(value_name = "NEWPATH")]
    pub new_path: String,
}

#[derive(Args)]
pub struct Convert {
    pub file: PathBuf,
    #[command(flatten)]
    pub written: Written,
    #[command(flatten)]
    pub resolving: Resolving,
}

#[derive(Args)]
pub struct Extract {
    pub file: PathBuf,
    /// Only entries that match one of these, ignoring case
    #[arg(value_name = "GLOB")]
    pub globs: Vec<String>,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Write each BINd and QuArK entry as NAME.json
    #[arg(long)]
    pub json: bool,
    /// Replace files that are there with other contents
    #[arg(short, long)]
    pub force: bool,
    #[command(flatten)]
    pub json_style: Json,
}

#[derive(Args)]
pub struct Pack {
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    #[command(flatten)]
    pub written: Written,
    /// A KIWAD's version [default: as extracted, or 2]
    #[arg(long, value_name = "N")]
    pub wad_version: Option<u32>,
    /// A KIWAD's flags [default: as extracted, or 0]
    #[arg(long, value_name = "N")]
    pub wad_flags: Option<u8>,
}

#[derive(Args)]
pub struct Check {
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Diff {
    pub a: PathBuf,
    pub b: PathBuf,
}

#[derive(Args)]
pub struct Find {
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The name, and what its value must match; both ignore case
    #[arg(value_name = "NAME[=GLOB]")]
    pub query: String,
}

#[derive(Args)]
pub struct Which {
    /// The file; ending in `/`, all in that folder
    pub path: String,
    /// Later ones override earlier ones, and a folder's archives override its loose files
    #[arg(required = true, value_name = "PLACE")]
    pub places: Vec<PathBuf>,
    /// Ignore case
    #[arg(short, long)]
    pub ignore_case: bool,
}

#[derive(Args)]
pub struct Decode {
    #[arg(required = true, value_name = "BLOB")]
    pub blobs: Vec<PathBuf>,
    #[command(flatten)]
    pub json: Json,
    #[command(flatten)]
    pub wire: WireArguments,
}

#[derive(Args)]
pub struct Encode {
    pub json: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "BLOB")]
    pub output: PathBuf,
    #[command(flatten)]
    pub wire: WireArguments,
}

#[derive(Args)]
pub struct Spawn {
    pub template_id: u32,
    /// The file to write
    #[arg(short, long, value_name = "BLOB")]
    pub output: PathBuf,
    /// Set a property of the new object
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    #[command(flatten)]
    pub wire: WireArguments,
}

#[derive(Args)]
pub struct Hash {
    #[arg(required = true, value_name = "TEXT")]
    pub texts: Vec<String>,
    /// Hash them as the names of properties of this type
    #[arg(long = "type", value_name = "TYPE")]
    pub type_name: Option<String>,
}

#[derive(Args)]
pub struct Types {
    /// Its name or hash
    pub class: Option<String>,
}
