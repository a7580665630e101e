//! `qkc`: the library for people and scripts.

mod arguments;
mod bulk;
mod edit;
mod objects;
mod read;
mod session;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use qkcore::Result;

use arguments::{Command, Verb};
use session::Session;

/// How a verb that ran to its end came out.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Success,
    /// It has said what failed or differs.
    Failure,
}

impl Verdict {
    fn of(is_success: bool) -> Self {
        if is_success { Self::Success } else { Self::Failure }
    }
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(Verdict::Success) => ExitCode::SUCCESS,
        Ok(Verdict::Failure) => ExitCode::FAILURE,
        Err(error) => {
            terminal::complain(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(Command { global, verb }: Command) -> Result<Verdict> {
    let (session, mut output) = (Session::new(global)?, terminal::Output::new());
    let (session, out) = (&session, &mut output);
    let verdict = match verb {
        Verb::Ls(arguments) => read::ls(session, &arguments, out),
        Verb::Cat(arguments) => read::cat(session, &arguments, out),
        Verb::Dump(arguments) => read::dump(session, &arguments, out),
        Verb::Get(arguments) => read::get(session, &arguments, out),
        Verb::Set(arguments) => edit::set(session, &arguments),
        Verb::Put(arguments) => edit::put(session, &arguments),
        Verb::Rm(arguments) => edit::rm(session, &arguments),
        Verb::Mv(arguments) => edit::mv(session, &arguments),
        Verb::Convert(arguments) => edit::convert(session, &arguments),
        Verb::Extract(arguments) => bulk::extract(session, &arguments),
        Verb::Pack(arguments) => bulk::pack(session, &arguments),
        Verb::Check(arguments) => bulk::check(session, &arguments, out),
        Verb::Diff(arguments) => bulk::diff(session, &arguments, out),
        Verb::Find(arguments) => bulk::find(session, &arguments, out),
        Verb::Which(arguments) => bulk::which(session, &arguments, out),
        Verb::Decode(arguments) => objects::decode(session, &arguments, out),
        Verb::Encode(arguments) => objects::encode(session, &arguments),
        Verb::Spawn(arguments) => objects::spawn(session, &arguments),
        Verb::Hash(arguments) => objects::hash(&arguments, out),
        Verb::Types(arguments) => objects::types(session, &arguments, out),
        Verb::Completions { shell } => {
            clap_complete::generate(shell, &mut Command::command(), "qkc", out);
            Ok(Verdict::Success)
        }
    };
    std::io::Write::flush(&mut output)?;
    verdict
}
