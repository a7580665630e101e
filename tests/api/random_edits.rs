//! Applies seeded random edits to a file and to a plain model, saving and reopening as it goes.

use std::path::PathBuf;

use fastrand::Rng;
use qkcore::{Archive, ErrorKind, Format, Kind, Object, SaveOptions, Value};

use crate::support::*;

#[derive(Clone, Debug, PartialEq)]
struct Model {
    name: Vec<u8>,
    kind: Kind,
    /// Stored names, and values.
    specifics: Vec<(Vec<u8>, Vec<u8>)>,
    children: Vec<Model>,
    /// For a file in no known format.
    contents: Option<Vec<u8>>,
    /// Whether its children are entries.
    is_archive: bool,
}

impl Model {
    fn new(name: &[u8], kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            specifics: Vec::new(),
            children: Vec::new(),
            contents: None,
            is_archive: kind == Kind::Folder,
        }
    }

    fn of(object: &Object) -> Self {
        let (mut model, format) =
            (Self::new(&object.name(), object.kind()), object.format().unwrap());
        model.is_archive |= format.is_some_and(Format::is_archive);
        model.contents = (object.kind() == Kind::File && format.is_none())
            .then(|| object.content().unwrap().into());
        if model.is_quark() {
            let specifics = object.specifics().unwrap();
            model.specifics = specifics
                .iter()
                .map(|one| (one.stored_name().into(), one.value.bytes().unwrap().into()))
                .collect();
        }
        model.children = object.children().unwrap().map(|child| Self::of(&child)).collect();
        model
    }

    fn is_quark(&self) -> bool {
        matches!(self.kind, Kind::Object | Kind::File)
            && !self.is_archive
            && self.contents.is_none()
    }

    fn at(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |model, &index| &mut model.children[index])
    }

    fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// As a file stores it: folders are only a view on the paths.
    fn stored(&self) -> Self {
        let mut stored =
            Self { children: self.children.iter().map(Self::stored).collect(), ..self.clone() };
        if self.is_archive {
            stored
                .children
                .retain(|child| child.kind != Kind::Folder || !child.children.is_empty());
            stored.children.sort_by(|a, b| a.name.cmp(&b.name));
        }
        stored
    }
}

/// The same on every platform, which `Rng::usize` and `Rng::choice` are not.
fn below(random: &mut Rng, limit: usize) -> usize {
    random.u64(..limit as u64) as usize
}

fn one_of<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[below(random, items.len())]
}

struct Run {
    random: Rng,
    archive: Archive,
    model: Model,
    /// Removed objects that may be put back.
    removed: Vec<(Object, Model)>,
    folder: PathBuf,
    serial: usize,
}

impl Run {
    fn pick(&mut self) -> (Vec<usize>, Object) {
        let (mut path, mut object) = (Vec::new(), self.archive.root());
        while let len @ 1.. = self.model.at(&path).children.len()
            && self.random.u8(..5) > 0
        {
            object = object.child(*path.push_mut(below(&mut self.random, len))).unwrap().unwrap();
        }
        (path, object)
    }

    fn value(&mut self) -> Vec<u8> {
        // A large value makes its ancestors load lazily.
        let len = one_of(&mut self.random, &[0, 1, 4, 8, 8, 12, 111, 112, 300, 70_000]);
        let any_byte = self.random.bool();
        let mut byte = || {
            if any_byte { self.random.u8(..) } else { one_of(&mut self.random, b"ab \"$/{}'\r\n") }
        };
        let pattern: Vec<_> = (0..len.min(400)).map(|_| byte()).collect();
        pattern.into_iter().cycle().take(len).collect()
    }

    fn quark_name(&mut self) -> Vec<u8> {
        one_of(&mut self.random, &["a", "A", "bad", "light:e", "{odd name", "x:g", ";desc", "f00"])
            .into()
    }

    fn unique_name(&mut self, extension: &str) -> Vec<u8> {
        self.serial += 1;
        format!("{}{extension}", self.serial).into()
    }

    fn edit_specifics(&mut self, path: &[usize], object: &Object) {
        let (mut name, value, floats) = (self.quark_name(), self.value(), self.random.u8(..3) == 0);
        let given = if floats {
            Value::Numbers(qkcore::Numbers { element: qkcore::Number::F32, bytes: &value })
        } else {
            Value::Bytes(&value)
        };
        let (plain, list) = (name.clone(), &mut self.model.at(path).specifics);
        name[0] |= if floats { 0x80 } else { 0 };
        let index = below(&mut self.random, list.len() + 1);
        match self.random.u8(..4) {
            0 => {
                object.insert_specific(Some(index), plain, given).unwrap();
                list.insert(index, (name, value));
            }
            1 if index < list.len() => {
                object.replace_specific(index, plain, given).unwrap();
                list[index] = (name, value);
            }
            2 if index < list.len() => {
                object.remove_specific(index).unwrap();
                list.remove(index);
            }
            _ => {
                object.set_value(&plain, given).unwrap();
                let same = |other: &[u8]| {
                    other[0] >> 7 == name[0] >> 7
                        && [&[other[0] & 0x7F], &other[1..]].concat().eq_ignore_ascii_case(&plain)
                };
                match list.iter().position(|(other, _)| same(other)) {
                    Some(found) if value.is_empty() => drop(list.remove(found)),
                    Some(found) => list[found].1 = value,
                    None if value.is_empty() => {}
                    None => list.push((name, value)),
                }
            }
        }
    }

    fn create(&mut self, path: &[usize], parent: &Object) {
        let index = below(&mut self.random, self.model.at(path).children.len() + 1);
        let is_flat = matches!(parent.format().unwrap(), Some(Format::Wad2 | Format::Wad3));
        let model = match self.random.u8(..8) {
            0 if self.model.at(path).is_quark() => Model::new(b"tex.wad", Kind::Link),
            _ if self.model.at(path).is_quark() => Model::new(&self.quark_name(), Kind::Object),
            0 | 1 if !is_flat && path.len() < 5 => Model::new(&self.unique_name(""), Kind::Folder),
            choice => {
                let nested = [Format::QuarkBinary, Format::QuarkText, Format::Pak, Format::Zip]
                    .get(usize::from(choice) - usize::from(choice.min(2)));
                let name = self.unique_name(
                    nested.map_or(".bin", |format| if format.is_quark() { ".qkm" } else { ".pak" }),
                );
                let (entry, contents) =
                    (parent.create_child(Some(index), name, Kind::File).unwrap(), self.value());
                entry.set_content(nested.map_or(contents, |&format| bytes(&new(format)))).unwrap();
                return self.model.at(path).children.insert(index, Model::of(&entry));
            }
        };
        parent.create_child(Some(index), &model.name, model.kind).unwrap();
        self.model.at(path).children.insert(index, model);
    }

    /// A place for `child` that keeps its kind and the lengths of paths in bounds.
    fn place_for(&mut self, child: &Model) -> Option<(Vec<usize>, Object, usize)> {
        let (path, parent) = self.pick();
        let is_flat = matches!(parent.format().unwrap(), Some(Format::Wad2 | Format::Wad3));
        let model = self.model.at(&path);
        let fits = match child.kind {
            Kind::File => model.is_archive,
            Kind::Folder => parent.kind() == Kind::File && model.is_archive && !is_flat,
            _ => model.is_quark(),
        };
        let index = below(&mut self.random, model.children.len() + 1);
        (fits && path.len() < 8 && self.model.size() + child.size() < 300)
            .then_some((path, parent, index))
    }

    fn remove(&mut self, path: &[usize], object: Object) {
        let (index, parent) = path.split_last().unwrap();
        assert_eq!((object.index(), object.remove().unwrap()), (Some(*index), *index));
        let model = self.model.at(parent).children.remove(*index);
        if self.random.u8(..4) > 0 {
            self.removed.push((object, model));
        }
    }

    fn put_back(&mut self) {
        let Some((object, model)) = self.removed.pop() else { return };
        match self.place_for(&model) {
            Some((path, parent, index)) => {
                parent.insert(Some(index), &object).unwrap();
                self.model.at(&path).children.insert(index, model);
            }
            None => self.removed.insert(0, (object, model)),
        }
    }

    fn rename(&mut self, object: &Object, model_path: &[usize]) {
        let old = self.model.at(model_path).clone();
        let extension = String::from_utf8_lossy(&old.name)
            .find('.')
            .map_or("".into(), |dot| String::from_utf8_lossy(&old.name[dot..]).into_owned());
        let name = if matches!(old.kind, Kind::File | Kind::Folder) {
            self.unique_name(&extension)
        } else {
            self.quark_name()
        };
        object.rename(&name).unwrap();
        self.model.at(model_path).name = name;
    }

    fn clone_somewhere(&mut self, path: &[usize], object: &Object) {
        let model = self.model.at(path).clone();
        let Some((mut path, parent, index)) = self.place_for(&model) else { return };
        // Through another archive, half of the time.
        let other = new(if matches!(model.kind, Kind::File | Kind::Folder) {
            Format::Zip
        } else {
            Format::QuarkBinary
        });
        let original = if self.random.bool() {
            object.clone_into(&other.root(), None).unwrap()
        } else {
            object.clone()
        };
        let clone = original.clone_into(&parent, Some(index)).unwrap();
        self.model.at(&path).children.insert(index, model);
        path.push(index);
        self.rename(&clone, &path);
    }

    fn save(&mut self) {
        let own = self.archive.format();
        let others: Vec<_> = Format::ALL
            .iter()
            .copied()
            .filter(|other| {
                own.converts_to(*other) && !matches!(other, Format::Wad2 | Format::Wad3)
            })
            .collect();
        let format = (!others.is_empty())
            .then(|| one_of(&mut self.random, &others))
            .filter(|_| self.random.u8(..6) == 0 && !matches!(own, Format::Wad2 | Format::Wad3));
        let path = self
            .archive
            .path()
            .filter(|_| self.random.u8(..4) > 0)
            .unwrap_or_else(|| self.folder.join(self.random.u32(..3).to_string()));
        match self.archive.save_as(&path, &SaveOptions { format, ..SaveOptions::default() }) {
            Err(error)
                if error.kind() == ErrorKind::DoesNotFit
                    && error.cause().contains("paths of up to") =>
            {
                return;
            }
            saved => saved.unwrap(),
        }
        assert!(!self.archive.root().is_modified());
        let options =
            qkcore::OpenOptions { format: Some(self.archive.format()), ..Default::default() };
        let reopened = Archive::open(&qkcore::Context::new(), &path, &options).unwrap();
        assert!(
            Model::of(&reopened.root()).stored()
                == Model { name: reopened.root().name().into(), ..self.model.stored() }
        );
        if self.random.u8(..4) == 0 {
            self.removed
                .drain(..)
                .for_each(|(object, model)| assert!(Model::of(&object).stored() == model.stored()));
            // A second handle, so that the one under test starts unloaded.
            (self.model, self.archive) = (
                Model::of(&reopened.root()),
                Archive::open(&qkcore::Context::new(), &path, &options).unwrap(),
            );
        }
    }

    fn step(&mut self) {
        let (path, object) = self.pick();
        let model = self.model.at(&path);
        let (is_quark, is_archive, is_plain) =
            (model.is_quark(), model.is_archive, model.contents.is_some());
        match self.random.u8(..20) {
            0..5 if is_quark => self.edit_specifics(&path, &object),
            0..5 if is_plain => {
                let contents = self.value();
                object.set_content(contents.clone()).unwrap();
                self.model.at(&path).contents = Some(contents);
            }
            0..10 if (is_quark || is_archive) && path.len() < 10 => self.create(&path, &object),
            10 | 11 if !path.is_empty() => self.remove(&path, object),
            12 | 13 => self.put_back(),
            14 if !path.is_empty() => self.rename(&object, &path),
            15 if !path.is_empty() => self.clone_somewhere(&path, &object),
            16 if !path.is_empty() => {
                assert_eq!(self.archive.root().find(object.path()).unwrap(), Some(object))
            }
            17 => self.unload(&path, &object),
            18 => self.save(),
            _ => {}
        }
    }

    fn unload(&mut self, path: &[usize], object: &Object) {
        // Loaded again, an archive shows its folders as the file has them.
        fn has_archive(model: &Model) -> bool {
            model.is_archive || model.children.iter().any(has_archive)
        }
        object.unload().unwrap();
        if has_archive(self.model.at(path)) {
            let (reloaded, model) = (Model::of(object), self.model.at(path));
            assert!(reloaded.stored().children == model.stored().children);
            model.children = reloaded.children;
        }
    }
}

#[test]
fn every_format_agrees_with_a_plain_model() {
    let seeds = std::env::var("QKCORE_SEEDS").map_or(6, |seeds| seeds.parse().unwrap());
    for (seed, &format) in (0..seeds)
        .flat_map(|seed| Format::ALL.iter().map(move |format| (seed, format)))
        .filter(|run| *run.1 != Format::Bind)
    {
        println!("seed {seed}, {format}");
        let (folder, archive) = (tempfile::tempdir().unwrap(), new(format));
        let (random, model) =
            (Rng::with_seed(seed * 100 + format as u64), Model::of(&archive.root()));
        let mut run = Run {
            random,
            archive,
            model,
            removed: Vec::new(),
            folder: folder.path().into(),
            serial: 0,
        };
        (0..400).for_each(|_| run.step());
        assert!(Model::of(&run.archive.root()).children == run.model.children);
        run.save();
    }
}
