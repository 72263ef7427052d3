//! Colours and type. No other file names a colour of the interface or a size of text.

use std::sync::Arc;

use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style,
    TextFormat, TextStyle, Theme, Ui, vec2,
};

use crate::art::rgb;
use crate::prose;

/// A colour for text, and the ground that it is set on.
#[derive(Clone, Copy)]
pub struct Tint {
    pub ink: Color32,
    pub ground: Color32,
}

const fn tint(ink: u32, ground: u32) -> Tint {
    Tint { ink: rgb(ink), ground: rgb(ground) }
}

pub struct Palette {
    pub page: Color32,
    /// Under the suggestions.
    pub tray: Color32,
    pub panel: Color32,
    /// What is being written in or pointed at.
    pub raised: Color32,
    pub rule: Color32,
    /// The outline of a control.
    pub edge: Color32,
    pub ink: Color32,
    pub muted: Color32,
    pub link: Color32,
    pub good: Color32,
    pub bad: Color32,
    pub selection: Color32,
    pub shadow: Color32,
    pub primary: Tint,
    pub note: Tint,
    pub alarm: Tint,
    pub thread: Tint,
    pub goals: [Tint; 4],
    pub players: [Tint; 2],
}

const LIGHT: Palette = Palette {
    page: rgb(0xfbf8f1),
    tray: rgb(0xf5f0e4),
    panel: rgb(0xf0eadc),
    raised: rgb(0xffffff),
    rule: rgb(0xddd4c0),
    edge: rgb(0x8f8571),
    ink: rgb(0x29241e),
    muted: rgb(0x665d51),
    link: rgb(0x1f5a82),
    good: rgb(0x22693c),
    bad: rgb(0xa63a18),
    selection: rgb(0xcfe0ec),
    shadow: Color32::from_black_alpha(40),
    primary: tint(0xffffff, 0x8f3417),
    note: tint(0x5f4608, 0xf7e8bf),
    alarm: tint(0x86280c, 0xf8ddd2),
    thread: tint(0x57419a, 0xe5def3),
    goals: [tint(0x993413, 0xf5dcd2), tint(0x1f6238, 0xd8e9da), tint(0x1c5578, 0xd7e6f0), tint(0x86305f, 0xf3dbe7)],
    players: [tint(0x1d6280, 0xd9eaf0), tint(0x7d5800, 0xf7e6bb)],
};

const DARK: Palette = Palette {
    page: rgb(0x24211d),
    tray: rgb(0x1f1c19),
    panel: rgb(0x1a1815),
    raised: rgb(0x312d27),
    rule: rgb(0x3f3a32),
    edge: rgb(0x837a6b),
    ink: rgb(0xece5d8),
    muted: rgb(0xb0a696),
    link: rgb(0x8fc1e3),
    good: rgb(0x86cc9a),
    bad: rgb(0xf29a7a),
    selection: rgb(0x2f4b60),
    shadow: Color32::from_black_alpha(110),
    primary: tint(0x24140c, 0xe8a583),
    note: tint(0xf0d896, 0x3d3319),
    alarm: tint(0xffc4ae, 0x4d2215),
    thread: tint(0xc7b8f2, 0x372f52),
    goals: [tint(0xf5ad92, 0x4a2a1e), tint(0x9ad8ac, 0x213d2b), tint(0x9fcdec, 0x203949), tint(0xeeadd0, 0x48263a)],
    players: [tint(0x8ccbe3, 0x1e3a45), tint(0xe8c36a, 0x41351a)],
};

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

#[derive(Clone, Copy)]
enum Face {
    Sans,
    SansBold,
    Serif,
    SerifBold,
    SerifItalic,
    Mono,
}

impl Face {
    const FILES: [(&str, &[u8]); 5] = [
        ("sans", include_bytes!("../../assets/fonts/Inter-Regular.ttf")),
        ("sans-bold", include_bytes!("../../assets/fonts/Inter-SemiBold.ttf")),
        ("serif", include_bytes!("../../assets/fonts/Literata-Regular.ttf")),
        ("serif-bold", include_bytes!("../../assets/fonts/Literata-SemiBold.ttf")),
        ("serif-italic", include_bytes!("../../assets/fonts/Literata-Italic.ttf")),
    ];

    fn family(self) -> FontFamily {
        match self {
            Face::Sans => FontFamily::Proportional,
            Face::Mono => FontFamily::Monospace,
            _ => FontFamily::Name(Face::FILES[self as usize].0.into()),
        }
    }
}

#[derive(Clone, Copy)]
enum Tone {
    Ink,
    Muted,
    Given(Color32),
}

/// How some words are set.
#[derive(Clone, Copy)]
pub struct Look {
    face: Face,
    size: f32,
    /// The height of a line.
    pub leading: f32,
    tone: Tone,
    tracking: f32,
    pub most_rows: usize,
    pub is_centred: bool,
    /// Whether links keep the colour of the words around them.
    pub is_quiet: bool,
    /// Whether the words can be selected with the pointer, and copied.
    pub is_selectable: bool,
}

pub const DISPLAY: Look = Look::new(Face::SerifBold, 36.0, 46.0);
pub const TITLE: Look = Look::new(Face::SerifBold, 24.0, 32.0);
pub const HEADING: Look = Look::new(Face::SerifBold, 18.0, 24.0);
pub const QUESTION: Look = Look::new(Face::SerifBold, 14.5, 20.0).quiet();
pub const PROSE: Look = Look::new(Face::Serif, 17.5, 27.0);
pub const ASIDE: Look = Look::new(Face::SerifItalic, 15.5, 24.0).muted();
pub const LINE: Look = Look::new(Face::Serif, 15.5, 21.0).quiet();
pub const BODY: Look = Look::new(Face::Sans, 13.5, 19.0);
pub const STRONG: Look = Look::new(Face::SansBold, 13.5, 19.0);
pub const SMALL: Look = Look::new(Face::Sans, 12.5, 17.0).muted();
pub const CODE: Look = Look::new(Face::Mono, 13.0, 19.0);
pub const TAG: Look = Look::new(Face::Sans, 11.5, 15.0);
pub const CAPITALS: Look = Look { tracking: 0.7, ..Look::new(Face::SansBold, 11.0, 16.0).muted() };

impl Look {
    const fn new(face: Face, size: f32, leading: f32) -> Look {
        let (tone, most_rows) = (Tone::Ink, usize::MAX);
        Look {
            face,
            size,
            leading,
            tone,
            tracking: 0.0,
            most_rows,
            is_centred: false,
            is_quiet: false,
            is_selectable: false,
        }
    }

    pub const fn muted(self) -> Look {
        Look { tone: Tone::Muted, ..self }
    }

    pub const fn inked(self) -> Look {
        Look { tone: Tone::Ink, ..self }
    }

    pub const fn coloured(self, colour: Color32) -> Look {
        Look { tone: Tone::Given(colour), ..self }
    }

    pub const fn rows(self, most_rows: usize) -> Look {
        Look { most_rows, ..self }
    }

    pub const fn sized(self, size: f32) -> Look {
        Look { size, leading: size * 1.3, ..self }
    }

    pub const fn centred(self) -> Look {
        Look { is_centred: true, ..self }
    }

    pub const fn selectable(self) -> Look {
        Look { is_selectable: true, ..self }
    }

    pub const fn quiet(self) -> Look {
        Look { is_quiet: true, ..self }
    }

    /// The format for prose in a style. Bold italic is the bold face, slanted.
    pub fn emphasised(self, ui: &Ui, prose::Style { italic, bold }: prose::Style) -> TextFormat {
        let face = if bold {
            Face::SerifBold
        } else if italic {
            Face::SerifItalic
        } else {
            self.face
        };
        TextFormat { italics: italic && bold, ..Look { face, ..self }.format(ui) }
    }

    pub fn font(self) -> FontId {
        FontId::new(self.size, self.face.family())
    }

    /// The format of a beat's colour, after a statement in this look.
    pub fn colour_format(self, ui: &Ui) -> TextFormat {
        let size = if matches!(self.face, Face::Serif) { self.size } else { self.size + 1.0 };
        Look { face: Face::SerifItalic, size, ..self.muted() }.format(ui)
    }

    pub fn format(self, ui: &Ui) -> TextFormat {
        let color = match self.tone {
            Tone::Ink => palette(ui).ink,
            Tone::Muted => palette(ui).muted,
            Tone::Given(colour) => colour,
        };
        let line_height = Some(self.leading);
        TextFormat { line_height, extra_letter_spacing: self.tracking, ..TextFormat::simple(self.font(), color) }
    }
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for face in [Face::Sans, Face::SansBold, Face::Serif, Face::SerifBold, Face::SerifItalic] {
        let (name, bytes) = Face::FILES[face as usize];
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        let mut names = vec![name.to_owned(), "sans".to_owned()];
        names.dedup();
        fonts.families.insert(face.family(), [names, fallbacks.clone()].concat());
    }
    ctx.set_fonts(fonts);
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
    ctx.options_mut(|options| (options.zoom_with_keyboard, options.fallback_theme) = (false, Theme::Light));
}

fn dress(style: &mut Style, colours: &Palette) {
    for (kind, look) in [(TextStyle::Body, BODY), (TextStyle::Button, BODY), (TextStyle::Small, SMALL)] {
        style.text_styles.insert(kind, look.font());
    }
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(8.0, 6.0), vec2(12.0, 6.0));
    (spacing.interact_size, spacing.menu_margin) = (vec2(24.0, 18.0), Margin::same(8));
    spacing.scroll.dormant_handle_opacity = 0.25;
    spacing.scroll.floating_width = 4.0;
    // A list that shrinks under its own offset would spring away from where it was put.
    spacing.scroll.kinetic.rubber_band = false;

    let visuals = &mut style.visuals;
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, colours.ink);
    (visuals.panel_fill, visuals.window_fill) = (colours.panel, colours.page);
    (visuals.extreme_bg_color, visuals.weak_text_color) = (colours.raised, Some(colours.muted));
    visuals.window_stroke = Stroke::new(1.0, colours.rule);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: colours.shadow };
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colours.selection, Stroke::new(1.0, colours.ink));
    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, colours.panel, colours.rule),
        (&mut widgets.inactive, colours.page, colours.edge),
        (&mut widgets.hovered, colours.rule, colours.ink),
        (&mut widgets.active, colours.rule, colours.ink),
        (&mut widgets.open, colours.rule, colours.edge),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (colours.rule, fill, Stroke::new(1.0, edge));
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.0, colours.ink), 7.into(), 0.0);
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::Rgba;

    use super::*;

    fn contrast(a: Color32, b: Color32) -> f32 {
        let luminance = |c: Rgba| 0.2126 * c.r() + 0.7152 * c.g() + 0.0722 * c.b() + 0.05;
        let (a, b) = (luminance(a.into()), luminance(b.into()));
        a.max(b) / a.min(b)
    }

    #[test]
    fn both_themes_meet_wcag_aa() {
        for p in [&LIGHT, &DARK] {
            let marks: Vec<Tint> = [p.thread, p.note, p.alarm].into_iter().chain(p.goals).chain(p.players).collect();
            for ground in [p.page, p.tray, p.panel, p.raised] {
                for ink in [p.ink, p.muted, p.link, p.good, p.bad].into_iter().chain(marks.iter().map(|t| t.ink)) {
                    assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
                }
                assert!(contrast(p.edge, ground) >= 3.0, "outlines on {ground:?}");
            }
            let chosen = [p.selection, p.rule].map(|ground| Tint { ink: p.ink, ground });
            for Tint { ink, ground } in marks.into_iter().chain([p.primary]).chain(chosen) {
                assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}");
            }
        }
    }
}
