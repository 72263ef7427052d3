//! The commands that have a place in a menu or on the keyboard. Menus, keys and help all come from this table.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::destination::Chart;
use super::prefs::Shade;
use super::widgets;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Open,
    OpenWorld,
    MakeWorld,
    SameWorld,
    ShareWorld,
    ChangeWorld,
    Close,
    SaveCopy,
    Export,
    Players,
    EndScene,
    EndStory,
    Quit,
    Undo,
    Redo,
    Clip(widgets::Clip),
    EarlierWords,
    Backups,
    Branches,
    Counts,
    Replace,
    Spelling,
    Italic,
    Bold,
    Invent,
    AddPassage,
    NewCharacter,
    Topics,
    Colour,
    Model,
    Imagine,
    Attempt,
    Newcomer,
    PassPen,
    AddGoal,
    Goals,
    Pinned,
    Recast,
    Banned,
    /// From the page to the suggestions, or from setting a scene up to playing it.
    GoOn,
    Pick(usize),
    Why,
    OtherIdeas,
    SearchIdeas,
    Write,
    Focus,
    Investigator,
    SearchWorld,
    Back,
    Forward,
    Chart(Chart),
    Theme(Shade),
    Larger,
    Smaller,
    UsualSize,
    Hints,
    Keys,
}

use Verb::*;

/// Each menu, in groups.
pub const MENUS: [(&str, &[&[Verb]]); 4] = [
    (
        "Story",
        &[
            &[Open, Close],
            &[SameWorld, ShareWorld, MakeWorld, OpenWorld, Imagine],
            &[Export, SaveCopy, Backups],
            &[Branches, Counts],
            &[Players, PassPen],
            &[EndScene, EndStory],
            &[Quit],
        ],
    ),
    (
        "Edit",
        &[
            &[Undo, Redo, EarlierWords],
            &[Clip(widgets::Clip::Cut), Clip(widgets::Clip::Copy), Clip(widgets::Clip::Paste)],
            &[Replace, Spelling],
        ],
    ),
    (
        "Author",
        &[
            &[Invent, AddPassage],
            &[ChangeWorld, NewCharacter, Recast],
            &[AddGoal, Goals, Topics, Banned, Colour],
            &[SearchIdeas, OtherIdeas, Pinned],
            &[Attempt, Newcomer, Model],
        ],
    ),
    (
        "View",
        &[
            &[Write, Focus, Chart(Chart::Reading)],
            &[
                Chart(Chart::Outline),
                Chart(Chart::Map),
                Chart(Chart::Web),
                Chart(Chart::Timeline),
                Chart(Chart::Threads),
                Chart(Chart::Workbench),
            ],
            &[Investigator, SearchWorld],
            &[Theme(Shade::Light), Theme(Shade::Dark), Theme(Shade::System)],
            &[Larger, Smaller, UsualSize],
            &[Keys, Hints],
        ],
    ),
];

const UNLISTED: [Verb; 11] = [GoOn, Pick(0), Pick(1), Pick(2), Pick(3), Pick(4), Why, Italic, Bold, Back, Forward];

impl Verb {
    pub fn all() -> impl Iterator<Item = Verb> {
        UNLISTED.into_iter().chain(MENUS.into_iter().flat_map(|(_, groups)| groups.concat()))
    }

    /// Its label, and its keys with the usual one first.
    fn entry(self) -> (&'static str, Vec<KeyboardShortcut>) {
        let with = |modifiers: Modifiers| move |key| KeyboardShortcut::new(modifiers, key);
        let (command, shifted) = (with(Modifiers::COMMAND), with(Modifiers::COMMAND | Modifiers::SHIFT));
        // On a Mac, Option and an arrow move by a word.
        let browse = |arrow, bracket| match cfg!(target_os = "macos") {
            true => vec![command(bracket)],
            false => vec![with(Modifiers::ALT)(arrow), command(bracket)],
        };
        match self {
            Open => ("Open a story…", vec![command(Key::O)]),
            OpenWorld => ("Open a world’s file…", vec![]),
            MakeWorld => ("Make your own world…", vec![]),
            SameWorld => ("New story in this world…", vec![]),
            ShareWorld => ("Save this world as a file…", vec![]),
            ChangeWorld => ("Premise, people, places and things…", vec![]),
            Close => ("Close this story", vec![command(Key::W)]),
            SaveCopy => ("Save a copy…", vec![shifted(Key::S)]),
            Export => ("Export…", vec![command(Key::E)]),
            Players => ("Players, and ways to play…", vec![]),
            EndScene => ("End the scene", vec![shifted(Key::Enter)]),
            EndStory => ("End the story…", vec![shifted(Key::E)]),
            Quit => ("Quit", vec![command(Key::Q)]),
            Undo => ("Undo", vec![command(Key::Z)]),
            Redo => ("Redo", vec![shifted(Key::Z), command(Key::Y)]),
            Clip(clip) => (clip.name(), vec![]),
            EarlierWords => ("Earlier words…", vec![]),
            Backups => ("Backups…", vec![]),
            Branches => ("Branches…", vec![command(Key::T)]),
            Counts => ("Word counts…", vec![shifted(Key::G)]),
            Replace => ("Find and replace…", vec![shifted(Key::F), command(Key::H)]),
            Spelling => ("Spelling…", vec![with(Modifiers::NONE)(Key::F7)]),
            Italic => ("Italic", vec![command(Key::I)]),
            Bold => ("Bold", vec![command(Key::B)]),
            Invent => ("Write an event of your own…", vec![command(Key::J)]),
            AddPassage => ("Add a passage of prose", vec![shifted(Key::P)]),
            NewCharacter => ("New character…", vec![shifted(Key::N)]),
            Topics => ("Topics to avoid…", vec![]),
            Model => ("Language model…", vec![]),
            Imagine => ("Imagine a world…", vec![]),
            Attempt => ("Try any action…", vec![shifted(Key::J)]),
            Newcomer => ("Ask for a newcomer…", vec![]),
            PassPen => ("Pass the pen", vec![command(Key::P)]),
            AddGoal => ("Add a goal…", vec![command(Key::G)]),
            Goals => ("Goals and questions…", vec![]),
            Pinned => ("Pinned ideas…", vec![]),
            Recast => ("Change who is here…", vec![]),
            Banned => ("Never suggested…", vec![]),
            GoOn => ("Open the scene, or go to the suggestions", vec![command(Key::Enter)]),
            Pick(n) => ("Pick a suggestion", vec![command([Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5][n])]),
            Why => ("Ask why it is suggested", vec![command(Key::D)]),
            OtherIdeas => ("Other ideas", vec![command(Key::R)]),
            SearchIdeas => ("Search the possibilities", vec![command(Key::K)]),
            Write => ("The page", vec![command(Key::L)]),
            Focus => ("Focus on writing", vec![with(Modifiers::NONE)(Key::F11)]),
            Chart(Chart::Reading) => ("Read it through", vec![shifted(Key::D)]),
            Chart(Chart::Outline) => ("The outline of scenes", vec![shifted(Key::O)]),
            Investigator => ("Show or hide the investigator", vec![shifted(Key::I)]),
            SearchWorld => ("Search the storyworld", vec![command(Key::F)]),
            Back => ("Back", browse(Key::ArrowLeft, Key::OpenBracket)),
            Forward => ("Forward", browse(Key::ArrowRight, Key::CloseBracket)),
            Chart(Chart::Map) => ("The map", vec![shifted(Key::M)]),
            Chart(Chart::Web) => ("The web of relationships", vec![shifted(Key::R)]),
            Chart(Chart::Timeline) => ("The timeline", vec![shifted(Key::L)]),
            Chart(Chart::Threads) => ("The board of threads", vec![shifted(Key::B)]),
            Chart(Chart::Workbench) => ("The designer’s workbench", vec![shifted(Key::K)]),
            Theme(Shade::Light) => ("Light", vec![]),
            Theme(Shade::Dark) => ("Dark", vec![]),
            Theme(Shade::System) => ("Light or dark, as the system is", vec![]),
            Larger => ("Larger text", vec![command(Key::Plus), command(Key::Equals)]),
            Smaller => ("Smaller text", vec![command(Key::Minus)]),
            UsualSize => ("Usual text size", vec![command(Key::Num0)]),
            Colour => ("Colour after each statement", vec![]),
            Hints => ("Show the hints again", vec![]),
            Keys => ("Keys…", vec![with(Modifiers::NONE)(Key::F1)]),
        }
    }

    /// Whether it makes sense with no story open.
    pub fn is_global(self) -> bool {
        matches!(
            self,
            Open | OpenWorld
                | MakeWorld
                | Model
                | Imagine
                | Quit
                | Theme(_)
                | Larger
                | Smaller
                | UsualSize
                | Hints
                | Keys
        )
    }

    pub fn label(self) -> &'static str {
        self.entry().0
    }

    /// Its usual keys, as this platform writes them. It may be empty.
    pub fn keys(self, ctx: &Context) -> String {
        let written = self.entry().1.first().map(|keys| ctx.format_shortcut(keys)).unwrap_or_default();
        written.replace("Plus", "+").replace("Minus", "−")
    }

    /// Takes from the input the keys of those verbs that are `wanted`.
    pub fn pressed(ctx: &Context, wanted: impl Fn(Verb) -> bool) -> Vec<Verb> {
        let mut bound: Vec<_> =
            Verb::all().flat_map(|verb| verb.entry().1.into_iter().map(move |keys| (keys, verb))).collect();
        // A shortcut also matches with Shift held, so those that need Shift go first.
        bound.sort_by_key(|(keys, _)| !keys.modifiers.shift);
        bound.retain(|(keys, verb)| wanted(*verb) && ctx.input_mut(|input| input.consume_shortcut(keys)));
        bound.into_iter().map(|(_, verb)| verb).collect()
    }
}
