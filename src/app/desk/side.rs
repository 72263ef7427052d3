//! Beside the page: who is in the scene, what the players want, and the threads at hand.

use eframe::egui::{Frame, Margin, Panel, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::app::destination::{Chart, Page};
use crate::app::panel::View;
use crate::app::theme::{QUESTION, SMALL, STRONG, Tint, palette};
use crate::app::verb::Verb;
use crate::app::widgets::{self, action, card, label, menu, menu_item, pushed, section, section_with, split};
use crate::story::Command;
use crate::suggest::{Aim, Progress, Standing, Weight, standings};
use crate::view::{Plot, Scene, Thread};
use crate::world::Id;

const THREADS_SHOWN: usize = 3;

pub fn show(ui: &mut Ui, view: View, goals: &[Aim]) {
    if view.world.open_scene().is_some() {
        let foot = Panel::bottom("end of scene").resizable(false).show_separator_line(false);
        foot.frame(Frame::new().inner_margin(Margin::symmetric(16, 10))).show(ui, |ui| {
            if pushed(ui, widgets::Weight::Plain, "End the scene", ui.available_width()).clicked() {
                view.ask(Verb::EndScene);
            }
        });
    }
    let area = ScrollArea::vertical().id_salt("side").auto_shrink(false).content_margin(Margin::symmetric(16, 6));
    area.show(ui, |ui| contents(ui, view, goals));
}

pub fn contents(ui: &mut Ui, view: View, goals: &[Aim]) {
    let scene = view.world.open_scene();
    scene.into_iter().for_each(|scene| company(ui, view, scene));
    plot(ui, view);
    if view.cache.has_case && action(ui, "Open the casebook").clicked() {
        view.ask(Page::Casebook);
    }
    if scene.is_some() {
        wants(ui, view, goals);
    }
    threads(ui, view, goals);
    milestones(ui, view, goals);
}

/// One row that stands in for the whole side, where there is no room for that.
pub fn in_brief(ui: &mut Ui, view: View) {
    let (plot, goals) = (Plot(view.world), view.story.offer().goals.len());
    let question = plot.scene_question().or(plot.spine()).map(|thread| Thread::new(view.world, thread).question());
    split(
        ui,
        20.0,
        |ui| question.iter().for_each(|words| _ = view.say(ui, QUESTION.rows(1), words)),
        |ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            if action(ui, Verb::EndScene.label()).clicked() {
                view.ask(Verb::EndScene);
            }
            if action(ui, &format!("Goals ({goals})…")).accessible_name(Verb::Goals.label()).clicked() {
                view.ask(Verb::Goals);
            }
        },
    );
}

/// The central question, the scene's, and how the contest stands.
fn plot(ui: &mut Ui, view: View) {
    let plot = Plot(view.world);
    for (title, thread) in [("The story asks", plot.spine()), ("This scene asks", plot.scene_question())] {
        let Some(thread) = thread.map(|thread| Thread::new(view.world, thread)) else { continue };
        section(ui, title);
        view.say(ui, if thread.is_open() { QUESTION } else { QUESTION.muted() }, &thread.question());
        if !thread.is_open() {
            label(ui, SMALL, if thread.has_lapsed() { "It came to nothing." } else { "✓ Answered" });
        }
    }
    for (at, words) in view.story.offer().direction.tally.iter().enumerate() {
        if at == 0 {
            section(ui, "How it stands");
        }
        view.tell(ui, SMALL.inked().quiet(), words);
    }
}

fn company(ui: &mut Ui, view: View, scene: Id) {
    let number = Scene::new(view.world, scene).number();
    if section_with(ui, &format!("In scene {number}"), "Change", "Change who is here") {
        view.ask(Verb::Recast);
    }
    view.people(ui, &view.world.onstage(), if ui.available_width() > 230.0 { 46.0 } else { 37.0 });
}

fn wants(ui: &mut Ui, view: View, aims: &[Aim]) {
    let title = if view.story.players().len() > 1 { "What you both want" } else { "What you want" };
    if section_with(ui, title, "+ Goal", "Add a goal") {
        view.ask(Verb::AddGoal);
    }
    if aims.is_empty() {
        label(ui, SMALL, "Nothing yet. A goal puts the ideas that serve it first.");
    }
    for (goal, &tint) in view.story.offer().goals.iter().zip(palette(ui).goals.iter().cycle()) {
        card(ui, |ui| ui.push_id(goal.id, |ui| self::goal(ui, view, goal, tint, aims)));
    }
}

fn goal(ui: &mut Ui, view: View, goal: &Progress, tint: Tint, aims: &[Aim]) {
    ui.spacing_mut().item_spacing.y = 5.0;
    view.say(ui, if goal.paused { STRONG.muted() } else { STRONG }, &goal.title);
    stages(ui, goal, tint);
    if !goal.next.is_empty() && !goal.paused {
        view.say(ui, SMALL.quiet(), &goal.next);
    }
    for other in view.story.offer().goals.iter().filter(|other| goal.against.contains(&other.id)) {
        label(ui, SMALL.coloured(palette(ui).bad), &format!("⇄ Pulls against “{}”", other.title));
    }
    if goal.is_met() && goal.ends_story && action(ui, Verb::EndStory.label()).clicked() {
        view.ask(Verb::EndStory);
    }
    let state = match goal.weight {
        _ if goal.paused => "Paused",
        _ if goal.is_met() => "✓ Met",
        Weight::Less => "Counts less",
        Weight::More => "Counts more",
        Weight::Usual => &goal.label,
    };
    let state = |ui: &mut Ui| _ = label(ui, SMALL.coloured(tint.ink).rows(1), state);
    split(ui, 17.0, state, |ui| {
        menu(&action(ui, "Adjust ▾").accessible_name(format!("Adjust the goal: {}", goal.title)), |ui| {
            for (weight, name) in Weight::ALL.into_iter().zip(["Count it less", "Count it as usual", "Count it more"]) {
                if menu_item(ui, name, if weight == goal.weight { "✓" } else { "" }, true) {
                    view.ask(Command::Weigh(goal.id, weight));
                }
            }
            ui.separator();
            if menu_item(ui, if goal.paused { "Take it up again" } else { "Pause it" }, "", true) {
                view.ask(Command::Pause(goal.id, !goal.paused));
            }
            if menu_item(ui, "Drop it", "", true) {
                view.ask(Command::SetGoals(aims.iter().filter(|aim| **aim != goal.aim).cloned().collect()));
            }
        });
    });
}

/// A bar for each stage. Those that are done are thicker, as well as coloured.
fn stages(ui: &mut Ui, goal: &Progress, tint: Tint) {
    if goal.stages == 0 {
        return;
    }
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 5.0), Sense::hover());
    let words = format!("{} of {} stages done", goal.done, goal.stages);
    response.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, &words));
    response.on_hover_text(words);
    let pitch = (rect.width() + 3.0) / goal.stages as f32;
    for stage in 0..goal.stages {
        let bar = Rect::from_min_size(rect.min + vec2(pitch * stage as f32, 0.0), vec2(pitch - 3.0, rect.height()));
        let (inset, colour) = if stage < goal.done { (0.0, tint.ink) } else { (1.5, palette(ui).edge) };
        ui.painter().rect_filled(bar.shrink2(vec2(0.0, inset)), 2, colour);
    }
}

/// The milestones that could come next.
fn milestones(ui: &mut Ui, view: View, goals: &[Aim]) {
    let (rulebook, is_over) = (view.story.rulebook(), view.story.has_ended());
    let all = rulebook.scenario().outline.iter().zip(standings(view.world, rulebook));
    for (at, (milestone, _)) in all.filter(|&(_, standing)| standing == Standing::Next && !is_over).enumerate() {
        if at == 0 {
            section(ui, "The plot could go on with");
        }
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            label(ui, QUESTION, &milestone.title);
            let deadline = milestone.deadline.map(|scene| format!("By scene {scene}."));
            let notes: Vec<_> = milestone.ending.then(|| "An ending.".to_owned()).into_iter().chain(deadline).collect();
            if !notes.is_empty() {
                label(ui, SMALL, &notes.join(" "));
            }
            view.adoption(ui, Aim::Milestone(milestone.name.clone()), &milestone.title, goals);
        });
    }
}

/// The subplots, or with no spine, the open threads with the most of their people in the scene.
fn threads(ui: &mut Ui, view: View, goals: &[Aim]) {
    let (world, mut open) = (view.world, view.cache.open_threads.clone());
    let has_spine = Plot(world).spine().is_some();
    if section_with(
        ui,
        if has_spine { "Subplots" } else { "Threads" },
        &format!("All {}", open.len()),
        "Show the board of threads",
    ) {
        view.ask(Verb::Chart(Chart::Threads));
    }
    let in_scene = world.open_scene().is_some();
    open.retain(|&thread| !(in_scene && goals.contains(&Aim::Thread(thread))));
    open.sort_by_key(|&thread| {
        let away = Thread::new(world, thread).cast().filter(|&who| view.character(who).is_away());
        (if in_scene { away.count() } else { 0 }, !view.story.opening_questions().any(|asked| asked == thread))
    });
    if has_spine {
        open.clone_from(&view.story.offer().direction.subplots);
    }
    if open.is_empty() {
        label(
            ui,
            SMALL,
            if has_spine { "Nobody is up to anything just now." } else { "No question is open just now." },
        );
    }
    for thread in open.into_iter().take(THREADS_SHOWN) {
        card(ui, |ui| ui.push_id(thread, |ui| view.thread(ui, thread, goals)));
    }
}
