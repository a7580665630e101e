//! From one format to another, to JSON and back, and to the effective tree.

use std::path::Path;

use qkcore::{Context, Format, Resolver, SaveOptions, json};

use crate::maps::{corpus_file, parse_json};
use crate::table::{Ours, Table};
use crate::timing::{Runs, command, runs};
use crate::workloads::archives::{self, LARGE, archive};
use crate::workloads::{self, maps};

/// To a writer that drops it, so that no disk is timed.
fn convert(many: Runs, path: &Path, format: Format) -> Ours {
    let options = SaveOptions { format: Some(format), ..Default::default() };
    Ours::new(
        many.rust(|| archives::open(path).write_to(std::io::sink(), &options).unwrap()),
        many.c("convert", &[&path, &(format as u32 + 1).to_string()]),
        many.qkc(&[&"convert", &path, &"-o", &"-", &"--format", &format.name()]),
    )
}

pub fn all(table: &mut Table) {
    quark(table);
    includes(table);
    let (wad, zip, few) = (archive(LARGE, Format::Kiwad), archive(LARGE, Format::Zip), runs(3));
    let unzip = [("`unzip -p`", Some(few.rust(|| command("unzip", &[&"-p", &zip]))), None)];
    table.row("Convert large KIWAD to PK3", convert(few, &wad, Format::Zip), &unzip);
    table.row("Convert large PK3 to PAK", convert(few, &zip, Format::Pak), &unzip);
}

fn quark(table: &mut Table) {
    let ([text, binary], many) =
        ([Format::QuarkText, Format::QuarkBinary].map(maps::loaded_whole), runs(7));
    let peers_file = maps::as_json(&text);
    let serde =
        many.rust(|| serde_json::to_writer(std::io::sink(), &parse_json(&peers_file)).unwrap());
    let serde = [("serde_json", Some(serde), None)];
    table.row("Convert a text map to binary", convert(many, &text, Format::QuarkBinary), &serde);
    table.row("Convert a binary map to text", convert(many, &binary, Format::QuarkText), &serde);

    let dump = workloads::folder().join("map-dump.json");
    let write = |output: &mut dyn std::io::Write| {
        json::write(&archives::open(&binary).root(), &Default::default(), output).unwrap()
    };
    write(&mut std::fs::File::create(&dump).unwrap());
    let rust = many.rust(|| write(&mut std::io::sink()));
    let ours = Ours::new(rust, many.c("dump", &[&binary]), many.qkc(&[&"dump", &binary]));
    table.row("Dump a binary map as JSON", ours, &serde);
    let rust = many.rust(|| {
        let map = json::parse(&Context::new(), &std::fs::read(&dump).unwrap()).unwrap();
        map.write_to(std::io::sink(), &Default::default()).unwrap()
    });
    table.row(
        "Convert that JSON to a binary map",
        Ours::new(rust, many.c("from-json", &[&dump]), many.qkc(&[&"convert", &dump, &"-o", &"-"])),
        &[("serde_json", Some(many.rust(|| parse_json(&dump))), None)],
    );
}

fn includes(table: &mut Table) {
    let (add_on, many) = (maps::with_includes(), runs(7));
    let resolve =
        |resolver: Resolver, path| resolver.effective(&archives::open(path).root()).unwrap();
    // The peer only has to read the result.
    let beside_result = |name, result: qkcore::Archive| {
        let path = workloads::folder().join(name);
        result.export(&path, &Default::default()).unwrap();
        let json = maps::as_json(&path);
        [("serde_json", Some(many.rust(|| parse_json(&json))), None)]
    };
    let ours = Ours::new(
        many.rust(|| resolve(Resolver::default(), &add_on)),
        many.c("resolve", &[&add_on]),
        many.qkc(&[&"get", &add_on, &"/", &"--effective"]),
    );
    let peer = beside_result("resolved.qrk", resolve(Resolver::default(), &add_on));
    table.row("Resolve 40,000 includes of 5,000 templates", ours, &peer);

    let Some(quark) = corpus_file("quark") else { return };
    let add_on = quark.join("addons/Quake_2/Q2_Lazarus.qrk");
    let resolver = || Resolver {
        keep_unresolved: true,
        ..Resolver::for_quark(&Context::new(), &quark, None).unwrap()
    };
    let ours = Ours::new(many.rust(|| resolve(resolver(), &add_on)), None, None);
    let peer = beside_result("resolved-real.qrk", resolve(resolver(), &add_on));
    table.row("Resolve a real add-on against QuArK's defaults", ours, &peer);
}
