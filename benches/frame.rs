//! Times the app's frames in a story of 5,000 written passages: `cargo bench --bench frame`.
//!
//! A frame is input, layout and tessellation: all but what the graphics card does.

use std::time::Instant;

use eframe::egui::{Context, Event, Key, Modifiers, MouseWheelUnit, RawInput, Rect, TouchPhase, pos2, vec2};
use talesift::app::{App, Folders};
use talesift::store::{StoryFile, load_pack};
use talesift::story::{Autoplay, Command, Field, Picking, Story};

const PASSAGES: usize = 5000;
const FRAMES: usize = 400;
const PROSE: &str = "Nobody answered. The kettle, which had been listening, came to the boil, and for a while they all \
    attended to it as though it had made a good point. Outside, the snow went on with its work.";

fn write_story(path: &std::path::Path) {
    let (pack, layers) = load_pack(None).unwrap();
    let (mut story, player) = (Story::new(pack, layers, None, 1).unwrap(), Autoplay { picking: Picking::Random });
    for _ in 0..PASSAGES {
        player.prepare(&mut story).unwrap();
        let at = player.pick(&mut story).unwrap().event;
        story.apply(Command::Write { at, field: Field::Prose, text: PROSE.into() }).unwrap();
    }
    StoryFile::create(path, &story.take_all()).unwrap();
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (path, ctx) = (folder.path().join("long.tale"), Context::default());
    write_story(&path);
    let folders = Folders { settings: folder.path().into(), stories: folder.path().into() };
    let mut app = App::new(&ctx, folders, None, Some(path));
    let frame = |app: &mut App, events: Vec<Event>| {
        let (screen_rect, start) = (Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1440.0, 900.0))), Instant::now());
        let mut output = ctx.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| app.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        start.elapsed().as_secs_f64() * 1000.0
    };
    while app.is_busy() {
        frame(&mut app, vec![]);
    }
    let key = |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: Modifiers::COMMAND };
    let wheel = Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 90.0),
        modifiers: Modifiers::NONE,
        phase: TouchPhase::Move,
        source: eframe::egui::MouseWheelSource::Wheel,
    };
    let words = app.story().unwrap().word_count();
    for (name, first, each) in [
        ("typing", key(Key::L), Event::Text("a ".into())),
        ("scrolling", Event::PointerMoved(pos2(700.0, 200.0)), wheel),
    ] {
        frame(&mut app, vec![first]);
        (0..10).for_each(|_| _ = frame(&mut app, vec![]));
        let mut times: Vec<f64> = (0..FRAMES).map(|_| frame(&mut app, vec![each.clone()])).collect();
        times.sort_by(f64::total_cmp);
        println!("{name}: median {:.2} ms, 95th percentile {:.2} ms", times[FRAMES / 2], times[FRAMES * 95 / 100]);
    }
    assert!(app.story().unwrap().word_count() >= words + FRAMES - 1, "the keys reached the page");
}
