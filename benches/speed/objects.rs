//! Decoding, encoding and spawning.

use std::path::PathBuf;

use qkcore::game::Game;
use qkcore::{Buffer, Context, Format, Wire};

use crate::table::{Ours, Table};
use crate::timing::{Runs, on_two_threads, runs};
use crate::workloads::archives::{LARGE, archive};
use crate::workloads::objects::{self, player, player_wire};

const MANY: Runs = Runs { runs: 100, batch: 1000 };

fn game(context: &Context) -> Game {
    let game = Game::new(context);
    game.load_tables(objects::tables()).and_then(|()| game.open_install(install())).unwrap();
    game
}

fn install() -> PathBuf {
    archive(LARGE, Format::Kiwad).parent().unwrap().into()
}

fn spawn(game: &Game, buffer: &mut Buffer) {
    buffer.encode(&game.spawn(1, None).unwrap(), Wire::CORE).unwrap();
}

pub fn serialize(table: &mut Table) {
    let (context, types, mut buffer) = (objects::context(), objects::types(), Buffer::new());
    for mode in ["deep", "shallow"] {
        let (path, wire) = (player(mode), player_wire(mode));
        let (data, arguments): (_, [&dyn AsRef<_>; 3]) =
            (std::fs::read(&path).unwrap(), [&types, &path, &mode]);
        let decode = MANY.rust(|| context.decode(&data, wire).unwrap());
        let work = format!("Decode a player, {mode} ({:.1} KB)", data.len() as f64 / 1000.0);
        table.row(
            &work,
            Ours::new(decode, MANY.c("decode", &arguments), None),
            &[("katsuba", Runs { batch: 100, ..MANY }.katsuba("decode", &arguments), Some(10.0))],
        );
        let object = context.decode(&data, wire).unwrap();
        let encode = MANY.rust(|| buffer.encode(&object, wire).unwrap());
        table.row(
            &format!("Encode a player, {mode}"),
            Ours::new(encode, MANY.c("encode", &arguments), None),
            &[("our decode", Some(decode), Some(1.0))],
        );
    }

    let (game, many) = (game(&context), Runs { batch: 20_000, ..MANY });
    let one = many.rust(|| spawn(&game, &mut buffer));
    let decode = many.rust(|| game.decode(buffer.bytes(), Wire::CORE).unwrap());
    let ours = Ours::new(one, many.c("spawn", &[&types, &install(), &objects::tables()]), None);
    table.row("Spawn a player and encode it", ours, &[("our decode", Some(decode), Some(1.0))]);
    let two = on_two_threads(many, Buffer::new, |buffer, _| spawn(&game, buffer));
    table.row(
        "Spawn and encode on two threads",
        Ours::new(two, None, None),
        &[("one thread", Some(one), Some(1.8))],
    );

    if let Some(corpus) = crate::maps::corpus_file("kingsisle") {
        let (game, data) = (
            Game::new(&Context::new()),
            std::fs::read(corpus.join("core/player-2019.bin")).unwrap(),
        );
        game.context()
            .load_types(corpus.join("types/wizard-2019.json"))
            .and_then(|()| game.load_tables(corpus.join("core/tables.json")))
            .unwrap();
        let (decode, player) = (
            MANY.rust(|| game.decode(&data, Wire::CORE).unwrap()),
            game.decode(&data, Wire::CORE).unwrap(),
        );
        let encode = MANY.rust(|| buffer.encode(&player, Wire::CORE).unwrap());
        table.row(
            "Encode a real retail player (6.6 KB)",
            Ours::new(encode, None, None),
            &[("our decode", Some(decode), Some(1.0))],
        );
    }
}

pub fn start(table: &mut Table) {
    let (dump, types, context, many) =
        (objects::full_dump(), objects::types(), objects::context(), runs(11));
    let rust = many.rust(|| Context::new().load_types(&dump).unwrap());
    let skip = many.rust(|| {
        serde_json::from_str::<serde::de::IgnoredAny>(&std::fs::read_to_string(&dump).unwrap())
            .unwrap()
    });
    let ours = Ours::new(
        rust,
        many.c("load-types", &[&dump]),
        many.qkc(&[&"types", &"CoreObject", &"--types", &dump]),
    );
    table.row(
        "Load a type list of 7,000 classes",
        ours,
        &[
            ("katsuba", many.katsuba("load-types", &[&dump]), None),
            ("serde_json skipping it", Some(skip), None),
        ],
    );

    let (install, tables) = (install(), objects::tables());
    let qkc = many.qkc(&[
        &"spawn",
        &"1",
        &"-o",
        &"-",
        &"--types",
        &types,
        &"--install",
        &install,
        &"--tables",
        &tables,
    ]);
    let ours = Ours::new(
        many.rust(|| spawn(&game(&context), &mut Buffer::new())),
        many.c("first-spawn", &[&types, &install, &tables]),
        qkc,
    );
    let katsuba = runs(5).katsuba("manifest", &[&types, &install.join("Root.wad")]);
    table.row("First spawn from a manifest of 137,000", ours, &[("katsuba", katsuba, None)]);
}
