//! The command line.

mod check;
mod choices;
mod columns;
mod drive;
mod imagine;
mod listing;
mod play;
mod playtest;
mod rescue;
mod sift;
mod transcript;
mod workbench;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::export::{self, Format};
use crate::pack::Layer;
use crate::simulation::Refusal;
use crate::store::{self, Exports, StoryFile};
use crate::story::{self, Picking};

/// A storytelling game for two. With no command, it opens the app.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A story to open in the app
    story: Option<PathBuf>,
    /// A designer's pack or a world's file, for the app to play with; it is read again whenever a file is saved
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
struct Casting {
    /// Which scenario to play
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// The same seed and the same choices give the same story
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A designer's pack or a world's file, in place of the built-in one or over it
    #[arg(long, value_name = "DIR")]
    pack: Option<PathBuf>,
    /// A tag, such as a topic, that is never to be suggested or simulated
    #[arg(long, value_name = "TAG")]
    avoid: Vec<String>,
}

#[derive(Args)]
struct Goals {
    /// A goal's name and its slots, each an id, a name or `*`: "escalate-tension 3 Odile"
    #[arg(long = "goal", value_name = "GOAL")]
    goals: Vec<String>,
}

#[derive(Args)]
struct Export {
    story: PathBuf,
    /// [default: that of the output's ending, or else md]
    #[arg(long, value_parser = choices::one_of(choices::FORMATS), ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    options: choices::Contents,
    /// State this language, and not the story's own: fr, pt-BR, he
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file even if it has been edited, or is not an export
    #[arg(long)]
    force: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Cast a story and simulate its past; never overwrites
    New {
        story: PathBuf,
        #[command(flatten)]
        casting: Casting,
        #[command(flatten)]
        manner: play::Manner,
    },
    /// Print the five suggestions with their reasons; changes nothing
    Suggest {
        story: PathBuf,
        #[command(flatten)]
        goals: Goals,
        /// Words, names and tags, with `or` and `-word`
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        search: Option<String>,
        /// Print a line of JSON for each suggestion
        #[arg(long)]
        json: bool,
    },
    /// Play on and save, opening and ending scenes as needed
    Autoplay {
        story: PathBuf,
        /// How many turns to play
        #[arg(long, value_name = "N")]
        turns: u64,
        #[command(flatten)]
        goals: Goals,
        /// Which suggestion to take
        #[arg(long, value_parser = choices::one_of(choices::PICKINGS), ignore_case = true, default_value = "top")]
        pick: Picking,
        /// Print a line of JSON for each turn
        #[arg(long)]
        json: bool,
    },
    /// Play a few scenes and print them with their reasons; needs no display and writes no file
    Demo {
        #[command(flatten)]
        casting: Casting,
        #[command(flatten)]
        goals: Goals,
        /// How many scenes to play
        #[arg(long, value_name = "N", default_value_t = 3)]
        scenes: i64,
    },
    /// Write a story out as a document, or as the chronicle of all its facts
    Export(Export),
    /// Play a story for another program: one JSON request to a line, each answered with one line
    Drive { story: PathBuf },
    /// Print the prose that can be read from a damaged story, and list its backups
    Rescue { story: PathBuf },
    /// Find patterns in a story file or in any game's log
    Sift(sift::Sift),
    /// Check a pack: the one in DIR, or else in this folder, or else the built-in one
    Check {
        dir: Option<PathBuf>,
        /// Print a line of JSON for each problem
        #[arg(long)]
        json: bool,
    },
    /// Write a small, commented pack to start from; never overwrites
    Init {
        dir: PathBuf,
        /// Start a world that lies over the built-in pack, and not a pack that stands alone
        #[arg(long)]
        layered: bool,
    },
    /// Save a pack, or the one that a story was cast with, as one file to pass on; never overwrites
    Share { source: PathBuf, file: PathBuf },
    /// Have a language model make a pack from a premise; never overwrites
    Imagine(imagine::Options),
    /// Play many stories, and report on a pack's content
    Playtest(playtest::Options),
    /// Show the facts behind a match of an action or a pattern
    Why(workbench::Question),
    /// Show the clause that keeps an action or a pattern from matching, and the nearest miss
    WhyNot(workbench::Question),
    /// Show what each action, goal, thread and rule costs in a story's next turn
    Costs {
        #[command(flatten)]
        setup: workbench::Setup,
        /// How many to show
        #[arg(long, value_name = "N", default_value_t = 30)]
        most: usize,
    },
}

/// What the command line leaves for the app to do.
pub struct Launch {
    pub story: Option<PathBuf>,
    pub pack: Option<PathBuf>,
}

enum Failure {
    /// The whole message.
    Told(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Failure {
        Failure::Told(error.0)
    }
}

impl From<crate::sift::Error> for Failure {
    fn from(error: crate::sift::Error) -> Failure {
        Failure::Told(error.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        Failure::Told(format!("error: {refusal}"))
    }
}

/// Does what the arguments ask. `open_app` opens the window, or gives the whole message of why it cannot.
pub fn run(open_app: impl FnOnce(Launch) -> Result<(), String>) -> ExitCode {
    let Arguments { story, pack, command } = Arguments::parse();
    let outcome = match command {
        None => open_app(Launch { story, pack }).map_err(Failure::Told),
        Some(command) => {
            let mut out = io::BufWriter::new(io::stdout().lock());
            command.run(&mut out).and_then(|()| Ok(out.flush()?))
        }
    };
    match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has had enough.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => warn(format!("error: cannot write the output: {error}")),
        Err(Failure::Told(message)) => warn(message),
    }
    ExitCode::FAILURE
}

fn warn(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// It shows only on a terminal.
fn progress_bar(length: u64, counts: &str) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template(&format!("{{wide_bar}} {counts}"))
        .expect("the template is well formed");
    indicatif::ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

impl Command {
    fn run(self, out: &mut dyn Write) -> Result<(), Failure> {
        match self {
            Command::New { story, casting, manner } => play::new(out, &story, &casting, manner),
            Command::Suggest { story, goals, search, json } => {
                play::suggest(out, &story, &goals, &search.unwrap_or_default(), json)
            }
            Command::Autoplay { story, turns, goals, pick, json } => {
                play::autoplay(out, &story, turns, &goals, pick, json)
            }
            Command::Demo { casting, goals, scenes } => play::demo(out, &casting, &goals, scenes),
            Command::Export(export) => write_out(out, export),
            Command::Drive { story } => drive::drive(out, &story),
            Command::Rescue { story } => rescue::rescue(out, &story),
            Command::Sift(sift) => sift.run(out),
            Command::Check { dir, json } => check::check(out, dir, json),
            Command::Share { source, file } => share(out, &source, &file),
            Command::Init { dir, layered } => {
                store::write_pack(&dir, &Layer::starter(layered))?;
                let next = ["demo --pack", "check", "--pack"]
                    .map(|command| format!("  talesift {command} {}\n", dir.display()));
                Ok(write!(out, "Wrote a pack in {}. To read, check and play it:\n{}", dir.display(), next.concat())?)
            }
            Command::Imagine(options) => options.run(out),
            Command::Playtest(options) => options.run(out),
            Command::Why(question) | Command::WhyNot(question) => question.answer(out),
            Command::Costs { setup, most } => setup.costs(out, most),
        }
    }
}

fn share(out: &mut dyn Write, source: &Path, file: &Path) -> Result<(), Failure> {
    let layers = match store::is_story(source) {
        true => StoryFile::open(source)?.1.header().layers.clone(),
        false => store::load_pack(Some(source))?.1,
    };
    let pack = layers
        .first()
        .ok_or_else(|| store::Error::at(source, "this story is of a built-in world, which everyone has"))?;
    let file = if file.extension().is_some() { file.into() } else { file.with_extension(store::WORLD_ENDING) };
    store::write_world(&file, pack)?;
    Ok(writeln!(out, "Saved as {}.", file.display())?)
}

fn exports() -> Exports {
    Exports::kept_in(&store::app_folder())
}

fn write_out(
    out: &mut dyn Write,
    Export { story, format, options, language, output, force }: Export,
) -> Result<(), Failure> {
    let output = output.filter(|path| path.as_os_str() != "-");
    let by_ending = || choices::named(choices::FORMATS, output.as_ref()?.extension()?.to_str()?);
    let format = format.or_else(by_ending).unwrap_or_default();
    let (_, mut story) = StoryFile::open(&story)?;
    if let Some(tag) = language {
        // The story is not saved, so this lasts for one export.
        story.apply(story::Command::SetLanguage(tag))?;
    }
    let document = export::export(&story, format, options.into());
    match output {
        Some(path) => Ok(exports().write(&path, &document, force).map_err(store::Error::from)?),
        None if format.is_text() || !io::stdout().is_terminal() => {
            // The shell may be putting it in a file.
            exports().remember(&document);
            Ok(out.write_all(&document)?)
        }
        None => {
            Err(Failure::Told(format!("error: a terminal cannot show this format; add `-o book.{}`", format.ending())))
        }
    }
}
