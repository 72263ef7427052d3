//! The app in a window of its own, with its files in a temporary folder.

use std::time::Duration;

use eframe::egui::{Key, Modifiers, Rect, Role};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, Node};
use talesift::app::{App, Folders};
use talesift::assist::Connection;
use talesift::story::Story;

use crate::support::{Desk, fixture};

pub struct Window(pub Harness<'static, App>);

fn name(node: &Node) -> String {
    node.accesskit_node().label().or_else(|| node.value()).unwrap_or_default()
}

impl Window {
    /// `pack` and `story` are paths from the desk.
    pub fn launch(desk: &Desk, pack: Option<&str>, story: Option<&str>) -> Window {
        Window::with_model(desk, pack, story, Connection::default())
    }

    /// `environment` is what the environment says of a language model.
    pub fn with_model(desk: &Desk, pack: Option<&str>, story: Option<&str>, environment: Connection) -> Window {
        let folders = Folders { settings: desk.path("settings"), stories: desk.path("stories") };
        let [pack, story] = [pack, story].map(|path| path.map(|path| desk.path(path)));
        let builder = Harness::builder().with_size([1440.0, 900.0]).allow_missing_glyphs();
        let mut window = Window(
            builder.build_eframe(|creation| App::new(&creation.egui_ctx, folders, pack, story).with_model(environment)),
        );
        window.settle();
        window
    }

    /// A story of the parlour pack, in `stories/The Parlour.tale`, with a scene open for Ada, Ben and Cy.
    pub fn parlour(desk: &Desk) -> Window {
        let mut window = Window::launch(desk, Some(&fixture("packs/parlour")), None);
        window.fill("First player's name", "Mo").fill("Second player's name", "Kit").fill("Seed", "1");
        window.press("Begin The Parlour").press("Dot").press("Open the scene");
        window
    }

    /// A story of the built-in pack, in `a.tale`, some scenes in.
    pub fn under_way(desk: &Desk) -> Window {
        desk.ok(&["new", "a.tale", "--seed", "5"]);
        desk.ok(&["autoplay", "a.tale", "--turns", "22", "--goal", "escalate-tension * *"]);
        Window::launch(desk, None, Some("a.tale"))
    }

    pub fn story(&self) -> &Story {
        self.0.state().story().expect("a story is open")
    }

    pub fn settle(&mut self) -> &mut Window {
        self.0.step();
        while self.0.state().is_busy() {
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
        self.0.run_steps(8);
        self
    }

    /// The names of all that a screen reader would find.
    pub fn names(&self) -> Vec<String> {
        self.0.root().children_recursive().map(|node| name(&node)).filter(|name| !name.is_empty()).collect()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.names().iter().any(|name| name.contains(words))
    }

    #[track_caller]
    pub fn expect(&mut self, words: &str) -> &mut Window {
        assert!(self.shows(words), "`{words}` is not among {:#?}", self.names());
        self
    }

    /// Waits for words that another thread's work will bring.
    #[track_caller]
    pub fn awaits(&mut self, words: &str) -> &mut Window {
        for _ in 0..3000 {
            if self.settle().shows(words) {
                break;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        self.expect(words)
    }

    /// The last control of this name, and a link only if nothing else has it. A name may end in `*`.
    #[track_caller]
    pub fn control(&self, wanted: &str) -> Node<'_> {
        let fits = |name: String| wanted.strip_suffix('*').map_or(name == wanted, |start| name.starts_with(start));
        let is_control = |node: &Node| node.accesskit_node().role() != Role::Label;
        let labelled = |node: &Node| node.accesskit_node().label().is_some_and(fits);
        let all = self.0.root().children_recursive().filter(is_control).filter(labelled);
        let found = all.max_by_key(|node| node.accesskit_node().role() != Role::Link);
        found.unwrap_or_else(|| panic!("no control is named `{wanted}` among {:#?}", self.names()))
    }

    pub fn rect(&self, control: &str) -> Rect {
        self.control(control).rect()
    }

    #[track_caller]
    pub fn press(&mut self, control: &str) -> &mut Window {
        self.control(control).click_accesskit();
        self.settle()
    }

    /// Types over whatever a box holds.
    #[track_caller]
    pub fn fill(&mut self, control: &str, text: &str) -> &mut Window {
        self.control(control).focus();
        self.settle().command(Key::A).key(Key::Backspace).types(text)
    }

    /// Types where the keyboard is.
    pub fn types(&mut self, text: &str) -> &mut Window {
        self.0.event(eframe::egui::Event::Text(text.into()));
        self.settle()
    }

    pub fn key(&mut self, key: Key) -> &mut Window {
        self.keys(Modifiers::NONE, key)
    }

    pub fn command(&mut self, key: Key) -> &mut Window {
        self.keys(Modifiers::COMMAND, key)
    }

    pub fn shifted(&mut self, key: Key) -> &mut Window {
        self.keys(Modifiers::COMMAND | Modifiers::SHIFT, key)
    }

    pub fn keys(&mut self, modifiers: Modifiers, key: Key) -> &mut Window {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Searches the possibilities, and picks the first that is this line.
    #[track_caller]
    pub fn play(&mut self, line: &str) -> &mut Window {
        self.fill("Search the possibilities", line);
        let found = self.suggestions().iter().position(|text| text.starts_with(line));
        let at = found.unwrap_or_else(|| panic!("`{line}` is not among {:#?}", self.suggestions()));
        self.press(&format!("Suggestion {}: *", at + 1))
    }

    pub fn suggestions(&self) -> Vec<String> {
        let text = |name: String| Some(name.strip_prefix("Suggestion ")?.split_once(": ")?.1.to_owned());
        self.names().into_iter().filter_map(text).collect()
    }
}
