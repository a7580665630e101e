//! Past a limit the refusal names it, and needs little memory. One test runs all checks in turn,
//! since they share the allocator's cap.

#[allow(dead_code)]
#[path = "api/support.rs"]
mod support;

use qkcore::kinp::{Protocol, Splitter};
use qkcore::{Archive, Buffer, Context, ErrorKind, Format, Resolver, Wire, bulk, json};
use support::*;

#[global_allocator]
static ALLOCATOR: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, usize::MAX);

/// An allocation beyond the cap fails, which ends the process unless the library expects it.
fn within<T>(megabytes: usize, work: impl FnOnce() -> T) -> T {
    ALLOCATOR.set_limit(ALLOCATOR.allocated() + (megabytes << 20)).unwrap();
    let result = work();
    ALLOCATOR.set_limit(usize::MAX).unwrap();
    result
}

fn holding(format: Format, name: &str, contents: Vec<u8>) -> Vec<u8> {
    let archive = new(format);
    archive.root().put(name, contents).unwrap();
    bytes(&archive)
}

fn first_error(file: &Archive) -> qkcore::Result<()> {
    bulk::check(&file.root(), &Default::default())?.errors.into_iter().next().map_or(Ok(()), Err)
}

fn depth() {
    let text = format!("QQRKSRC1{}", "{a=".repeat(1_000_000));
    within(32, || refused(try_parse(&text), ErrorKind::Limit, &["limit of 128"]));
    let (open, close) = (r#""children":[{"name":"a","#.repeat(5000), "}]".repeat(5000));
    let deep = format!(r#"{{"qkcore":1,"format":"quark-text",{open}"specifics":[]{close}}}"#);
    within(4, || {
        refused(json::parse(&Context::new(), deep.as_bytes()), ErrorKind::Limit, &["128"])
    });
    for level in ["<a>", "<a b='/>'>", "<a><!--></a>-->", "<a><![CDATA[</a>]]>", "<a><?p </a>?>"] {
        let xml = level.repeat(100_000);
        within(1, || refused(Protocol::new().add_xml(xml.as_bytes()), ErrorKind::Limit, &["32"]));
    }
}

/// A PAK each of whose entries is the whole PAK.
fn containing_itself(entries: u32) -> Vec<u8> {
    let len = 12 + 64 * entries;
    let record =
        |index| [format!("{index:052}.pak").as_bytes(), &[0; 4], &len.to_le_bytes()].concat();
    let header = [*b"PACK", 12u32.to_le_bytes(), (len - 12).to_le_bytes()].concat();
    header.into_iter().chain((0..entries).flat_map(record)).collect()
}

fn nesting() {
    let nested = |levels| (0..levels).fold(Vec::new(), |inner, _| holding(Format::Zip, "z", inner));
    first_error(&parse(nested(16))).unwrap();
    // Neighbours that compress well do not count against an archive.
    let (zeros, outer) = (vec![0; 1 << 20], new(Format::Zip));
    outer.root().put("zeros", zeros.clone()).unwrap();
    outer.root().put("in.zip", holding(Format::Zip, "zeros", zeros[..1 << 15].into())).unwrap();
    let outer = parse(bytes(&outer));
    assert_eq!(outer.root().at("in.zip/zeros").unwrap().content().unwrap().len(), 1 << 15);
    for (file, limit) in [
        (nested(17), "limit of 16"),
        (containing_itself(1), "limit of 16"),
        (containing_itself(2), "4096 times"),
        (containing_itself(100), "4096 times"),
    ] {
        within(32, || {
            refused(first_error(&parse(&file)), ErrorKind::Limit, &[limit]);
            refused(parse(&file).root().load_all(), ErrorKind::Limit, &[limit]);
            let dumped = json::write(&parse(&file).root(), &Default::default(), std::io::sink());
            refused(dumped, ErrorKind::Limit, &[limit]);
            let found = bulk::find(&parse(&file).root(), "a", None, &Default::default()).unwrap();
            assert_eq!(found.failures[0].kind(), ErrorKind::Limit);
        });
    }
}

fn sizes() {
    let zip = parse(holding(Format::Zip, "in.pak", holding(Format::Pak, "a", vec![0; 5 << 20])));
    let inner = zip.root().at("in.pak").unwrap();
    inner.context().set_max_unpacked(5 << 20);
    within(1, || refused(inner.load(), ErrorKind::Limit, &["in.pak", "unpacked size, 5242880"]));
    inner.context().set_max_unpacked(6 << 20);
    assert_eq!(inner.child_count().unwrap(), 1);

    let envelope = [&(300u32 << 20).to_le_bytes()[..], &vec![0; 1 << 20]].concat();
    let decode = || Context::new().decode(&envelope, Wire { envelope: true, ..Wire::DEEP });
    within(1, || refused(decode(), ErrorKind::Limit, &["inflated size, 268435456"]));

    let doubling = |level| {
        format!("t{}:incl = {{ a = {{ t{level} = ! }} b = {{ t{level} = ! }} }}\n", level + 1)
    };
    let file = parse(format!(
        "QQRKSRC1{{ t0:incl = {{ }}\n{} }}",
        (0..60).map(doubling).collect::<String>()
    ));
    let resolver = Resolver { max_expansion: 1 << 20, ..Resolver::default() };
    within(8, || refused(resolver.effective(&file.root()), ErrorKind::Limit, &["1048576"]));
}

/// Every four bytes of each format in turn state two gigabytes.
fn length_fields() {
    let map =
        parse("QQRKSRC1{ a = \"b\" c = { d = '1' } }").to_bytes(&to(Format::QuarkBinary)).unwrap();
    let context = sample_types();
    let object = context.new_instance("WizItemTemplate").unwrap();
    let archives = Format::ALL.iter().filter(|format| format.is_archive());
    let objects = [1, 7, 15].map(|flags| object.encode(Wire { flags, ..Wire::BIND }).unwrap());
    for file in archives
        .map(|&format| holding(format, "m.qkm", map.clone()))
        .chain([map.clone()])
        .chain(objects)
    {
        for at in 0..file.len() - 3 {
            let mut lying = file.clone();
            lying[at..at + 4].copy_from_slice(&0x7FFF_FFC0u32.to_le_bytes());
            let opened = || Archive::from_bytes(&context, lying, &Default::default());
            let result = within(2, || opened().and_then(|archive| first_error(&archive)));
            assert!(!result.is_err_and(|error| error.kind() == ErrorKind::OutOfMemory), "at {at}");
        }
    }
}

fn large_buffers() {
    let large = vec![b'x'; 16 << 20];
    let zip = parse(holding(Format::Zip, "large", large.clone()));
    let (pak, map) =
        (parse(holding(Format::Pak, "large", large.clone())), new(Format::QuarkBinary));
    map.root().set("Data", &large).unwrap();
    let binary = qkcore::Bytes::from(bytes(&map));
    let open = || Archive::from_bytes(&Context::new(), binary.clone(), &Default::default());
    let lacks_memory = |megabytes, work: &dyn Fn() -> qkcore::Result<()>| {
        refused(within(megabytes, work), ErrorKind::OutOfMemory, &["memory"]);
    };
    lacks_memory(8, &|| zip.root().at("large")?.content().map(drop));
    lacks_memory(8, &|| pak.to_bytes(&Default::default()).map(drop));
    lacks_memory(8, &|| map.root().paste(None, &binary).map(drop));
    lacks_memory(8, &|| Buffer::new().assign(&large, Wire::DEEP));
    lacks_memory(8, &|| Splitter::new().feed(&large));
    lacks_memory(8, &|| open().map(drop));
    // Enough to read the value, but not to keep it too.
    lacks_memory(28, &|| open().map(drop));
    let loaded = open().unwrap().root();
    lacks_memory(8, &|| loaded.get("Data").map(drop));
    lacks_memory(8, &|| loaded.set("other", "value"));
    lacks_memory(8, &|| map.root().set("second", &large));
    lacks_memory(8, &|| map.write_to(std::io::sink(), &Default::default()));
    lacks_memory(8, &|| map.write_to(std::io::sink(), &to(Format::QuarkText)));
    within(1, || json::write(&loaded, &Default::default(), std::io::sink()).unwrap());
    assert!(loaded.get("Data").unwrap() == Some(large) && bytes(&map) == binary);
}

/// Each item takes many more bytes in a table than in its file.
fn large_tables() {
    let text = qkcore::Bytes::from(format!("QQRKSRC1{{{}}}", "a={}b=\"\"".repeat(500_000)));
    let open = |file: &qkcore::Bytes| {
        Archive::from_bytes(&Context::new(), file.clone(), &Default::default())
    };
    let binary = open(&text).unwrap().to_bytes(&to(Format::QuarkBinary)).unwrap().into();
    for file in [text, binary] {
        refused(within(12, || open(&file)), ErrorKind::OutOfMemory, &["memory"]);
    }

    let context = sample_types();
    let template = context.new_instance("WizItemTemplate").unwrap();
    let list = template.property_child("m_behaviors").unwrap();
    (0..100_000)
        .for_each(|_| _ = list.create_instance(None, Some("GlowBehaviorTemplate")).unwrap());
    let encoded = template.encode(Wire::DEEP).unwrap();
    refused(within(1, || template.encode(Wire::DEEP)), ErrorKind::OutOfMemory, &["memory"]);
    refused(
        within(2, || context.decode(&encoded, Wire::DEEP)),
        ErrorKind::OutOfMemory,
        &["memory"],
    );
}

#[test]
fn each_limit_holds_under_a_cap_on_memory() {
    depth();
    nesting();
    sizes();
    length_fields();
    large_buffers();
    large_tables();
}
