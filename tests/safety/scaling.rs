//! Awkward shapes. As a test this checks results; `measure` prints how time grows.

use qkcore::{Archive, Format, Object, Resolver, bulk};

use crate::support::*;

/// Saves, reopens, edits the end, and saves again.
fn reworked(file: &Archive, edit: impl Fn(&Object)) -> Object {
    let reopened = parse(bytes(file));
    reopened.root().load_all().unwrap();
    edit(&reopened.root());
    parse(bytes(&reopened)).root()
}

fn siblings(format: Format, count: usize, name: impl Fn(usize) -> String) {
    let file = new(format);
    (0..count).for_each(|index| drop(file.root().add_child(name(index)).unwrap()));
    let root = reworked(&file, |root| root.child(count - 1).unwrap().unwrap().rename("z").unwrap());
    assert_eq!(root.child_count().unwrap(), count);
    for child in root.children().unwrap() {
        assert!(root.at(child.path()).unwrap() == child);
    }
}

fn specifics(format: Format, count: usize) {
    let file = new(format);
    (0..count).for_each(|index| file.root().add(format!("k{index}"), "v").unwrap());
    let root = reworked(&file, |root| root.set("last", "v").unwrap());
    assert_eq!(root.specifics().unwrap().len(), count + 1);
}

fn specifics_by_name(count: usize) {
    let (file, name) = (new(Format::QuarkBinary), |index| format!("k{index}"));
    (0..count).for_each(|index| file.root().set(&name(index), name(index)).unwrap());
    let root = parse(bytes(&file)).root();
    for index in 0..count {
        assert_eq!(root.get(&name(index).to_uppercase()).unwrap().unwrap(), name(index).as_bytes());
        root.set_value(&name(index), &[1.0]).unwrap();
    }
    (0..count).for_each(|_| root.remove_specific(0).unwrap());
    assert_eq!(root.get_floats("k0").unwrap().unwrap(), [1.0]);
    assert_eq!((root.get("k0").unwrap(), root.specifics().unwrap().len()), (None, count));
}

/// Looks each child up before adding it, and then takes all away from the front.
fn queue(count: usize) {
    let root = new(Format::QuarkBinary).root();
    for name in (0..count).map(|index| format!("n{index}")) {
        assert_eq!(root.child_named(&name).unwrap(), None);
        assert!(root.add_child(&name).ok() == root.child_named(name.to_uppercase()).unwrap());
    }
    root.children().unwrap().for_each(|child| assert_eq!(child.remove().unwrap(), 0));
    assert_eq!(root.child_named("n0").unwrap(), None);
}

fn includes(count: usize) {
    let templates = (0..count).map(|index| format!("t{index}:incl = {{ k = \"{index}\" }}\n"));
    let users = (0..count).map(|index| format!("user = {{ t{index} = ! }}\n"));
    let file = parse(format!("QQRKSRC1{{ {} }}", templates.chain(users).collect::<String>()));
    let effective = Resolver::default().effective(&file.root()).unwrap().root();
    for (index, user) in effective.children().unwrap().skip(count).enumerate() {
        assert_eq!(user.get_int("k").unwrap(), Some(index));
    }
}

/// Writes a file of so many pieces of 1 KB, adds to it, saves, and reads each piece.
fn on_disk(format: Format, count: usize) {
    let (folder, file, group) = (tempfile::tempdir().unwrap(), new(format), new(format));
    let (path, piece) = (folder.path().join("large"), [7; 1000]);
    let make = |parent: &Object, name: &str| match format.is_quark() {
        true => parent.add_child(name).unwrap(),
        false => parent.make_folder(name).unwrap(),
    };
    let pieces = make(&group.root(), "group");
    for index in 0..1000 {
        pieces.add_child(format!("{index}.ogg")).unwrap().set_content(piece).unwrap();
    }
    let pieces = parse(bytes(&group)).root().at("group").unwrap();
    (0..count / 1000).for_each(|index| {
        _ = pieces.clone_into(&make(&file.root(), &index.to_string()), None).unwrap()
    });
    file.export(&path, &Default::default()).unwrap();
    drop(file);
    let file = open(&path);
    file.root()
        .at("0/group")
        .unwrap()
        .create_child(Some(0), "0", pieces.child(0).unwrap().unwrap().kind())
        .unwrap();
    file.save().unwrap();
    let mut found = 0;
    for top in open(&path).root().children().unwrap() {
        let all = top.child(0).unwrap().unwrap();
        found += all
            .children()
            .unwrap()
            .filter(|one| one.content().is_ok_and(|bytes| bytes == piece[..]))
            .count();
        drop(all);
        top.unload().unwrap();
    }
    assert_eq!(found, count);
}

fn choice_lists(count: usize) {
    let file = parse(format!("QQRKSRC1{{{}}}", "c = (\"a\":\"b\")\n".repeat(count)));
    let root = reworked(&file, |root| root.set("last", "v").unwrap());
    assert_eq!(root.specifics().unwrap().len(), 2 * count + 1);
}

fn edits(count: usize) {
    let root = new(Format::QuarkText).root();
    (1..=count).for_each(|turn| root.set("k", turn.to_string()).unwrap());
    assert_eq!(root.get_int("k").unwrap(), Some(count));
}

fn scattered_edits(count: usize) {
    let file = parse(format!("QQRKSRC1{{{}}}", "a = { k = \"old\" }\n".repeat(count)));
    file.root().children().unwrap().for_each(|child| child.set("k", "new").unwrap());
    assert_eq!(bytes(&file).windows(3).filter(|word| word == b"new").count(), count);
}

/// Each entry of a PAK lies outside the file.
fn errors(count: usize) {
    let record = [&b"same"[..], &[0; 52], &[0xFF; 8]].concat();
    let header = [*b"PACK", 12u32.to_le_bytes(), (64 * count as u32).to_le_bytes()].concat();
    let options = qkcore::OpenOptions { format: Some(Format::Pak), ..Default::default() };
    let pak =
        Archive::from_bytes(&Default::default(), [header, record.repeat(count)].concat(), &options);
    assert_eq!(bulk::check(&pak.unwrap().root(), &Default::default()).unwrap().errors.len(), count);
}

fn entries(format: Format, count: usize) {
    let (file, path) = (new(format), |index| format!("d{}/e{index}.ogg", index % 1000));
    for index in 0..count {
        file.root()
            .put(path(index), "contents")
            .unwrap()
            .set_entry_field("compression", "store")
            .unwrap();
    }
    let root = reworked(&file, |root| drop(root.put("added", "").unwrap()));
    (0..count).for_each(|index| {
        assert!(root.entry(path(index)).unwrap().unwrap().content().unwrap() == "contents")
    });
}

/// A name, the largest size to measure, and the work.
type Shape = (&'static str, usize, fn(usize));

const SHAPES: &[Shape] = &[
    ("siblings, binary", 1_000_000, |count| {
        siblings(Format::QuarkBinary, count, |index| format!("n{index}"))
    }),
    ("siblings of one name, text", 1_000_000, |count| {
        siblings(Format::QuarkText, count, |_| "n".into())
    }),
    ("entries of one name, PAK", 1_000_000, |count| siblings(Format::Pak, count, |_| "n".into())),
    ("specifics, binary", 1_000_000, |count| specifics(Format::QuarkBinary, count)),
    ("specifics, text", 1_000_000, |count| specifics(Format::QuarkText, count)),
    ("specifics by name", 1_000_000, specifics_by_name),
    ("a queue of children", 1_000_000, queue),
    ("templates and includes", 1_000_000, includes),
    ("choice lists", 1_000_000, choice_lists),
    ("edits to one value", 1_000_000, edits),
    ("edits all over a text", 1_000_000, scattered_edits),
    ("damaged entries of one name", 1_000_000, errors),
    ("entries, KIWAD", 1_500_000, |count| entries(Format::Kiwad, count)),
    ("entries, ZIP", 1_500_000, |count| entries(Format::Zip, count)),
    ("kilobytes on disk, binary", 2_000_000, |count| on_disk(Format::QuarkBinary, count)),
    ("kilobytes on disk, KIWAD", 2_640_000, |count| on_disk(Format::Kiwad, count)),
];

#[test]
fn each_shape_gives_the_right_result() {
    SHAPES.iter().for_each(|(_, _, work)| work(5000));
}

/// Each size of each shape runs in a process of its own, whose processor time and peak are its own.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "a measurement; see docs/limits.md"]
fn measure() {
    let Ok(job) = std::env::var("SCALING_JOB") else {
        for job in 0..2 * SHAPES.len() {
            let mut command = std::process::Command::new(std::env::current_exe().unwrap());
            command
                .args(["--ignored", "--nocapture", "scaling::measure"])
                .env("SCALING_JOB", job.to_string());
            assert!(command.stdout(std::process::Stdio::null()).status().unwrap().success());
        }
        return;
    };
    let job: usize = job.parse().unwrap();
    let (name, largest, work) = SHAPES[job / 2];
    let count = largest / [10, 1][job % 2];
    work(count);
    let [status, times] = ["status", "stat"]
        .map(|file| std::fs::read_to_string(format!("/proc/self/{file}")).unwrap());
    let kilobytes: usize =
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap();
    let user_and_system = times.split(' ').skip(13).take(2);
    let hundredths: f64 = user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum();
    eprintln!("{name}: {count}: {:.2} s, {} MB", hundredths / 100.0, kilobytes >> 10);
}
