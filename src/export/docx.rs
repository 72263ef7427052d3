//! A Word document. Each kind of block has a named style, so that an editor can restyle them all at once.

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::language::{ENGLISH, Language};
use super::markup::{XML, archive};
use super::paragraph::{is_verse, paragraphs};
use super::{Block, Manuscript, Phrase, escaped};
use crate::prose::Style;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const WORD: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml";

/// Each style's id, its name, and its properties for the paragraph and for the type. Sizes are in half points.
/// Word takes weight, slant and size for Arabic, Hebrew and the like from properties of their own, which end in `Cs`.
const STYLES: [[&str; 4]; 11] = [
    ["Normal", "Normal", r#"<w:spacing w:line="312" w:lineRule="auto"/>"#, ""],
    [
        "Title",
        "Title",
        r#"<w:spacing w:before="2400" w:after="240"/><w:jc w:val="center"/>"#,
        r#"<w:b/><w:bCs/><w:sz w:val="56"/><w:szCs w:val="56"/>"#,
    ],
    [
        "Subtitle",
        "Subtitle",
        r#"<w:spacing w:after="720"/><w:jc w:val="center"/>"#,
        r#"<w:sz w:val="28"/><w:szCs w:val="28"/>"#,
    ],
    [
        "Heading1",
        "heading 1",
        r#"<w:keepNext/><w:pageBreakBefore/><w:spacing w:before="720" w:after="360"/><w:jc w:val="center"/><w:outlineLvl w:val="0"/>"#,
        r#"<w:b/><w:bCs/><w:sz w:val="34"/><w:szCs w:val="34"/>"#,
    ],
    [
        "Heading2",
        "heading 2",
        r#"<w:keepNext/><w:spacing w:before="360"/><w:jc w:val="center"/><w:outlineLvl w:val="1"/>"#,
        "<w:i/><w:iCs/>",
    ],
    [
        "Line",
        "Game Line",
        r#"<w:spacing w:before="200" w:after="80"/>"#,
        r#"<w:i/><w:iCs/><w:color w:val="5F574C"/><w:sz w:val="21"/><w:szCs w:val="21"/>"#,
    ],
    ["Opening", "First Paragraph", "", ""],
    ["BodyText", "Body Text", r#"<w:ind w:firstLine="360"/>"#, ""],
    ["Verse", "Verse", "", ""],
    ["Credit", "Credit", r#"<w:jc w:val="right"/>"#, r#"<w:smallCaps/><w:sz w:val="18"/><w:szCs w:val="18"/>"#],
    ["Person", "Cast Member", r#"<w:spacing w:after="160"/>"#, ""],
];

/// Words in one style and one language.
struct Span {
    words: String,
    style: Style,
    is_games: bool,
}

impl Span {
    fn games(words: &str) -> Span {
        Span { words: words.into(), style: Style::default(), is_games: true }
    }

    fn own((words, style): (String, Style)) -> Span {
        Span { words, style, is_games: false }
    }

    /// A part of it, all in one direction.
    fn run(&self, words: &str, is_right_to_left: bool, language: &Language) -> String {
        let (Style { italic, bold }, may_be_complex) = (self.style, is_right_to_left || !words.is_ascii());
        let english = format!(r#"<w:lang w:val="{ENGLISH}"/>"#);
        let properties = [
            (bold, "<w:b/>"),
            (bold && may_be_complex, "<w:bCs/>"),
            (italic, "<w:i/>"),
            (italic && may_be_complex, "<w:iCs/>"),
            (is_right_to_left, "<w:rtl/>"),
            (self.is_games && !language.is_english(), &english),
        ];
        let properties: String = properties.iter().filter(|each| each.0).map(|each| each.1).collect();
        format!(r#"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>"#, escaped(words))
    }
}

/// Word does not work out directions, so each run has to state its own.
fn paragraph(style: &str, spans: &[Span], language: &Language) -> String {
    let text: String = spans.iter().map(|span| &*span.words).collect();
    let is_games = spans.iter().any(|span| span.is_games && !span.words.is_empty());
    let is_right_to_left = !is_games && language.runs_right_to_left(&text);
    let levels = ParagraphBidiInfo::new(&text, Some(if is_right_to_left { Level::rtl() } else { Level::ltr() })).levels;
    let (mut runs, mut at) = (String::new(), 0);
    for span in spans {
        for part in levels[at..at + span.words.len()].chunk_by(|a, b| a.is_rtl() == b.is_rtl()) {
            runs += &span.run(&text[at..at + part.len()], part[0].is_rtl(), language);
            at += part.len();
        }
    }
    let direction = if is_right_to_left { "<w:bidi/>" } else { "" };
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/>{direction}</w:pPr>{runs}</w:p>\n")
}

fn body(blocks: &[Block], language: &Language) -> String {
    let (mut body, mut follows_prose) = (String::new(), false);
    let phrase = |style, Phrase { game, own }: &Phrase| {
        paragraph(style, &[Span::games(game), Span::own((own.clone(), Style::default()))], language)
    };
    for block in blocks.iter().filter(|block| !matches!(block, Block::Cause(_))) {
        match block {
            Block::Title(title) => body += &phrase("Title", title),
            Block::Byline(names) => body += &phrase("Subtitle", names),
            Block::Heading(heading) => body += &phrase("Heading1", heading),
            Block::Subheading(text) => body += &paragraph("Heading2", &[Span::games(text)], language),
            Block::Line(text, colour) => {
                for words in [text, colour].into_iter().filter(|words| !words.is_empty()) {
                    body += &paragraph("Line", &[Span::games(words)], language);
                }
            }
            Block::Credit(name) => body += &phrase("Credit", name),
            Block::Person(_, name, about) => {
                let name = Span { style: Style { bold: true, italic: false }, ..Span::games(name) };
                body += &paragraph("Person", &[name, Span::games(&format!(", {about}"))], language);
            }
            Block::Prose(prose) => {
                let paragraphs = paragraphs(prose);
                let is_verse = is_verse(&paragraphs);
                for (at, each) in paragraphs.iter().enumerate() {
                    let style = match at > 0 || follows_prose {
                        _ if is_verse => "Verse",
                        true => "BodyText",
                        false => "Opening",
                    };
                    body += &paragraph(style, &each.spans().map(Span::own).collect::<Vec<_>>(), language);
                }
            }
            Block::Cause(_) => {}
        }
        follows_prose = matches!(block, Block::Prose(_));
    }
    body
}

/// Word keeps a language for each of three kinds of script.
fn stated(language: &Language) -> String {
    let kinds = [
        ("val", true),
        ("eastAsia", language.is_east_asian()),
        ("bidi", !language.is_english() && !language.is_east_asian()),
    ];
    let kinds = kinds.iter().filter(|kind| kind.1).map(|(kind, _)| format!(r#" w:{kind}="{}""#, language.0));
    format!("<w:lang{}/>", kinds.collect::<String>())
}

fn relationships(all: &[(&str, &str)]) -> String {
    let one = |((kind, target), id): (&(&str, &str), u32)| {
        format!(r#"<Relationship Id="r{id}" Type="{SCHEMAS}/{kind}" Target="{target}"/>"#)
    };
    let all: String = all.iter().zip(1..).map(one).collect();
    format!(r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{all}</Relationships>"#)
}

pub fn write(book: &Manuscript) -> Vec<u8> {
    let names = format!(
        r#"xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{SCHEMAS}/officeDocument/2006/relationships""#
    );
    let style = |[id, name, paragraph, type_]: [&str; 4]| {
        let (default, base) =
            if id == "Normal" { (r#" w:default="1""#, "") } else { ("", r#"<w:basedOn w:val="Normal"/>"#) };
        format!(
            r#"<w:style w:type="paragraph"{default} w:styleId="{id}"><w:name w:val="{name}"/>{base}<w:qFormat/><w:pPr>{paragraph}</w:pPr><w:rPr>{type_}</w:rPr></w:style>"#
        )
    };
    let types = format!(
        r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/word/document.xml" ContentType="{WORD}.document.main+xml"/>
<Override PartName="/word/styles.xml" ContentType="{WORD}.styles+xml"/>
<Override PartName="/word/footer.xml" ContentType="{WORD}.footer+xml"/>
<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/></Types>"#
    );
    let properties = format!(
        r#"<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>{}</dc:title><dc:creator>{}</dc:creator><dc:language>{}</dc:language></cp:coreProperties>"#,
        escaped(&book.title),
        escaped(&book.authors.join("; ")),
        book.language.0
    );
    let document = format!(
        r#"<w:document {names}><w:body>{}<w:sectPr><w:footerReference w:type="default" r:id="r2"/><w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="1440" w:right="1700" w:bottom="1440" w:left="1700" w:header="720" w:footer="720" w:gutter="0"/><w:titlePg/></w:sectPr></w:body></w:document>"#,
        body(&book.blocks, &book.language)
    );
    let styles = format!(
        r#"<w:styles {names}><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/><w:sz w:val="24"/><w:szCs w:val="24"/>{}</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:widowControl/></w:pPr></w:pPrDefault></w:docDefaults>{}</w:styles>"#,
        stated(&book.language),
        STYLES.map(style).concat()
    );
    let footer = format!(
        r#"<w:ftr {names}><w:p><w:pPr><w:jc w:val="center"/></w:pPr><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p></w:ftr>"#
    );
    let outer = [
        ("officeDocument/2006/relationships/officeDocument", "word/document.xml"),
        ("package/2006/relationships/metadata/core-properties", "docProps/core.xml"),
    ];
    let inner = [
        ("officeDocument/2006/relationships/styles", "styles.xml"),
        ("officeDocument/2006/relationships/footer", "footer.xml"),
    ];
    let parts = [
        ("[Content_Types].xml", types),
        ("_rels/.rels", relationships(&outer)),
        ("docProps/core.xml", properties),
        ("word/document.xml", document),
        ("word/_rels/document.xml.rels", relationships(&inner)),
        ("word/styles.xml", styles),
        ("word/footer.xml", footer),
    ];
    archive(parts.map(|(path, text)| (path, format!("{XML}\n{text}"))))
}
