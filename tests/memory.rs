//! How much is allocated. One test runs all checks in turn, since they share the allocator's counts.

use std::io::Read;

use qkcore::game::Game;
use qkcore::{Archive, Buffer, Context, Format, ReadAt, Wire};

#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

fn game(folder: &std::path::Path) -> Game {
    let context = Context::new();
    context
        .load_types(concat!(env!("CARGO_MANIFEST_DIR"), "/examples-c/sample/types.json"))
        .unwrap();
    let hat = r#"{"$class": "class WizItemTemplate", "m_behaviors": [{"$class": "class BehaviorTemplate", "m_behaviorName": "RenderBehavior"}]}"#;
    let manifest = r#"{"$class": "class TemplateManifest", "m_serializedTemplates": [{"$class": "class TemplateLocation", "m_filename": "Hat.xml", "m_id": 1}]}"#;
    let wad = Archive::new(&context, Format::Kiwad).unwrap();
    for (name, json) in [("Hat.xml", hat), ("TemplateManifest.xml", manifest)] {
        wad.root()
            .put(
                name,
                qkcore::json::parse_instance(&context, json.as_bytes(), Wire::BIND)
                    .unwrap()
                    .encode(Wire::BIND)
                    .unwrap(),
            )
            .unwrap();
    }
    let game = Game::new(&context);
    wad.export(folder.join("Root.wad"), &Default::default())
        .and_then(|()| game.open_install(folder))
        .unwrap();
    game
}

/// Memory is no higher after many cycles than after the first few.
#[track_caller]
fn stays_flat(cycles: usize, mut cycle: impl FnMut(usize)) {
    (0..1000).for_each(&mut cycle);
    let before = ALLOCATOR.allocated();
    (1000..cycles).for_each(cycle);
    assert!(ALLOCATOR.allocated() <= before + 4096, "{before} grew to {}", ALLOCATOR.allocated());
}

fn spawning_and_editing_stay_flat(game: &Game) {
    stays_flat(1_000_000, |_| game.spawn(1, None).unwrap().set_value("m_fScale", 2.0).unwrap());
    let object = game.spawn(1, None).unwrap();
    stays_flat(50_000, |cycle| object.set("m_debugName", cycle.to_string()).unwrap());
    let map = Archive::new(game.context(), Format::QuarkBinary).unwrap().root();
    stays_flat(50_000, |cycle| map.set("value", cycle.to_string()).unwrap());
    stays_flat(50_000, |_| {
        _ = map
            .add_child("group")
            .and_then(|group| group.add_child("light").and_then(|_| group.remove()))
            .unwrap()
    });
}

fn a_buffer_is_reused_without_allocating(game: &Game) {
    let (object, mut buffer) = (game.spawn(1, None).unwrap(), Buffer::new());
    for wire in [Wire::CORE, Wire { envelope: true, ..Wire::CORE }] {
        buffer.encode(&object, wire).unwrap();
        let before = ALLOCATOR.total_allocated();
        buffer.encode(&object, wire).unwrap();
        assert_eq!(ALLOCATOR.total_allocated(), before);
        assert_eq!(buffer.header().unwrap().template_id, 1);
    }
}

fn scattered_edits_do_not_each_read_a_large_text() {
    let item = format!("a = {{ k = \"v\" }} // {}\n", "-".repeat(100_000));
    let text = format!("QQRKSRC1{{ {} }}", item.repeat(100));
    let file = Archive::from_bytes(&Context::new(), text.clone(), &Default::default()).unwrap();
    let before = ALLOCATOR.total_allocated();
    file.root().children().unwrap().for_each(|child| child.set("k", "w").unwrap());
    let saved = file.to_bytes(&Default::default()).unwrap();
    assert!(ALLOCATOR.total_allocated() - before < 4 * text.len());
    assert!(saved == text.replace('v', "w").as_bytes());
}

/// A gigabyte in which each megabyte is filled with its number.
struct Gigabyte;

impl ReadAt for Gigabyte {
    fn size(&self) -> u64 {
        1 << 30
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()> {
        let (head, rest) =
            buffer.split_at_mut(buffer.len().min((1 << 20) - offset as usize % (1 << 20)));
        head.fill((offset >> 20) as u8);
        if rest.is_empty() { Ok(()) } else { self.read_at(offset + head.len() as u64, rest) }
    }
}

fn a_gigabyte_entry_needs_under_32_mb(folder: &std::path::Path) {
    ALLOCATOR.set_limit(ALLOCATOR.allocated() + 32_000_000).unwrap();
    for compression in ["store", "deflate"] {
        let (zip, path) =
            (Archive::new(&Context::new(), Format::Zip).unwrap(), folder.join("large.zip"));
        let entry = zip.root().make_entry("large").unwrap();
        entry
            .set_content_from_host(Gigabyte)
            .and_then(|()| entry.set_entry_field("compression", compression))
            .unwrap();
        zip.save_as(&path, &qkcore::SaveOptions { compression_level: 1, ..Default::default() })
            .unwrap();
        let (mut stream, mut megabyte) = (entry.open_stream().unwrap(), vec![0; 1 << 20]);
        for number in 0..1024 {
            stream.read_exact(&mut megabyte).unwrap();
            assert_eq!([megabyte[0], megabyte[(1 << 20) - 1]], [number as u8; 2]);
        }
        assert_eq!(
            qkcore::bulk::extract(&zip.root(), folder, &Default::default()).unwrap().files,
            1
        );
        assert_eq!(folder.join("large").metadata().unwrap().len(), 1 << 30);
        std::fs::remove_file(folder.join("large")).unwrap();
    }
}

#[test]
fn allocation_stays_within_its_bounds() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let game = game(folder.path());
    spawning_and_editing_stay_flat(&game);
    a_buffer_is_reused_without_allocating(&game);
    scattered_edits_do_not_each_read_a_large_text();
    a_gigabyte_entry_needs_under_32_mb(folder.path());
}
