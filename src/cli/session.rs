//! What all verbs share: the global options, and getting files in and out.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use qkcore::search::{MountOptions, SearchPath};
use qkcore::{
    Archive, CodePage, Context, Error, Object, OpenOptions, Resolver, Result, SaveOptions, Work,
    bulk, json,
};

use crate::arguments::{Global, Json, Resolving};
use crate::terminal::{Output, Progress};

pub struct Session {
    pub context: Context,
    pub code_page: CodePage,
    global: Global,
    progress: Progress,
}

pub fn is_standard(path: &Path) -> bool {
    path == "-"
}

pub fn label(path: &Path) -> String {
    if is_standard(path) { "standard input".into() } else { path.display().to_string() }
}

/// Parses all of a file or of standard input, and names it in any error.
pub fn parse<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let mut piped = Vec::new();
    let bytes = if is_standard(path) {
        std::io::stdin().read_to_end(&mut piped).map(|_| piped)
    } else {
        std::fs::read(path)
    };
    bytes
        .map_err(Error::from)
        .and_then(|bytes| parse(&bytes))
        .map_err(|error| error.in_file(label(path)))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if !is_standard(path) {
        return qkcore::replace_file(path, bytes);
    }
    let mut output = Output::new();
    Ok(output.write_all(bytes).and_then(|()| output.flush())?)
}

impl Session {
    pub fn new(global: Global) -> Result<Self> {
        let (context, listed) = (Context::new(), std::env::var_os("QKC_TYPES").unwrap_or_default());
        let listed: Vec<PathBuf> =
            std::env::split_paths(&listed).filter(|path| path != "").collect();
        if global.types.is_empty() { &listed } else { &global.types }
            .iter()
            .try_for_each(|types| context.load_types(types))?;
        context.set_max_inflated(global.max_inflated);
        context.set_max_unpacked(global.max_unpacked);
        Ok(Self { context, code_page: global.code_page, global, progress: Progress::new() })
    }

    pub fn with_work<T>(&self, run: impl FnOnce(Work) -> T) -> T {
        let report = |done, total| self.progress.report(done, total);
        let result =
            run(Work { threads: self.global.threads.unwrap_or(0), progress: Some(&report) });
        self.progress.clear();
        result
    }

    pub fn in_bulk<T>(&self, run: impl FnOnce(&bulk::Options) -> T) -> T {
        self.with_work(|work| run(&bulk::Options { code_page: self.code_page, work }))
    }

    pub fn json(&self, style: &Json) -> json::Options {
        json::Options {
            code_page: self.code_page,
            name_enums: style.name_enums,
            quote_64_bit: style.quote_64_bit,
        }
    }

    pub fn open_options(&self, path: &Path) -> OpenOptions {
        OpenOptions {
            format: self.global.input_format,
            name: Some(label(path)),
            ..OpenOptions::default()
        }
    }

    pub fn open(&self, path: &Path) -> Result<Archive> {
        let options = self.open_options(path);
        if is_standard(path) {
            Archive::from_reader(&self.context, std::io::stdin().lock(), &options)
        } else if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            Archive::from_reader(&self.context, std::fs::File::open(path)?, &options)
        } else {
            Archive::open(&self.context, path, &options)
        }
    }

    pub fn resolver(&self, resolving: &Resolving) -> Result<Resolver> {
        let of_quark = resolving
            .quark
            .as_ref()
            .map(|folder| Resolver::for_quark(&self.context, folder, resolving.game.as_deref()));
        let mut resolver = of_quark.transpose()?.unwrap_or_default();
        for place in &resolving.search {
            resolver
                .search
                .get_or_insert_with(|| SearchPath::new(&self.context))
                .mount(place, &MountOptions::default())?;
        }
        resolver.add_ons.extend(resolving.add_on.iter().map(|name| name.as_bytes().into()));
        Ok(Resolver {
            follow_links: resolving.effective,
            max_expansion: self.global.max_expansion,
            ..resolver
        })
    }

    pub fn find(&self, root: &Object, path: &str) -> Result<Object> {
        self.code_page.find(root, path)
    }

    /// The object at `path` of a file: in the effective tree of the QuArK file that it runs through,
    /// if that is asked for.
    pub fn look_up(&self, file: &Path, path: &str, resolving: &Resolving) -> Result<Object> {
        let root = self.open(file)?.root();
        if !resolving.effective {
            return self.find(&root, path);
        }
        let (mut at, mut rest) = (root, path);
        while at.format()?.is_none_or(|format| !format.is_quark()) && !rest.is_empty() {
            let segment;
            (segment, rest) = rest.split_once('/').unwrap_or((rest, ""));
            at = self.find(&at, segment)?;
        }
        self.find(&self.resolver(resolving)?.effective(&at)?.root(), rest)
            .map_err(|error| error.in_file(label(file)))
    }

    pub fn save(&self, archive: &Archive, path: &Path, options: SaveOptions) -> Result<()> {
        self.with_work(|work| {
            let options = SaveOptions { work, ..options };
            if is_standard(path) {
                archive.write_to(Output::new(), &options)
            } else {
                archive.export(path, &options)
            }
        })
    }
}
