//! A Word document. Each kind of block has a named style, so that an editor can restyle them all at once.

use super::manuscript::paragraphs;
use super::markup::{XML, archive};
use super::{Block, Manuscript, escaped};
use crate::prose::{Style, runs};

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const WORD: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml";

/// Each style's id, its name, and its properties for the paragraph and for the type. Sizes are in half points.
const STYLES: [[&str; 4]; 10] = [
    ["Normal", "Normal", r#"<w:spacing w:line="312" w:lineRule="auto"/>"#, ""],
    [
        "Title",
        "Title",
        r#"<w:spacing w:before="2400" w:after="240"/><w:jc w:val="center"/>"#,
        r#"<w:b/><w:sz w:val="56"/>"#,
    ],
    ["Subtitle", "Subtitle", r#"<w:spacing w:after="720"/><w:jc w:val="center"/>"#, r#"<w:sz w:val="28"/>"#],
    [
        "Heading1",
        "heading 1",
        r#"<w:keepNext/><w:pageBreakBefore/><w:spacing w:before="720" w:after="360"/><w:jc w:val="center"/><w:outlineLvl w:val="0"/>"#,
        r#"<w:b/><w:sz w:val="34"/>"#,
    ],
    [
        "Heading2",
        "heading 2",
        r#"<w:keepNext/><w:spacing w:before="360"/><w:jc w:val="center"/><w:outlineLvl w:val="1"/>"#,
        "<w:i/>",
    ],
    [
        "Line",
        "Game Line",
        r#"<w:spacing w:before="200" w:after="80"/>"#,
        r#"<w:i/><w:color w:val="5F574C"/><w:sz w:val="21"/>"#,
    ],
    ["Opening", "First Paragraph", "", ""],
    ["BodyText", "Body Text", r#"<w:ind w:firstLine="360"/>"#, ""],
    ["Credit", "Credit", r#"<w:jc w:val="right"/>"#, r#"<w:smallCaps/><w:sz w:val="18"/>"#],
    ["Person", "Cast Member", r#"<w:spacing w:after="160"/>"#, ""],
];

fn run(text: &str, Style { italic, bold }: Style) -> String {
    let (bold, italic) = (if bold { "<w:b/>" } else { "" }, if italic { "<w:i/>" } else { "" });
    format!(r#"<w:r><w:rPr>{bold}{italic}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>"#, escaped(text))
}

fn paragraph(style: &str, runs: &str) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/></w:pPr>{runs}</w:p>\n")
}

fn body(blocks: &[Block]) -> String {
    let (mut body, mut follows_prose) = (String::new(), false);
    for block in blocks.iter().filter(|block| !matches!(block, Block::Cause(_))) {
        let plain = |style, text: &str| paragraph(style, &run(text, Style::default()));
        body += &match block {
            Block::Title(text) => plain("Title", text),
            Block::Byline(text) => plain("Subtitle", text),
            Block::Heading(text) => plain("Heading1", text),
            Block::Subheading(text) => plain("Heading2", text),
            Block::Line(text) => plain("Line", text),
            Block::Credit(name) => plain("Credit", name),
            Block::Person(_, name, about) => {
                let name = run(name, Style { bold: true, italic: false });
                paragraph("Person", &(name + &run(&format!(", {about}"), Style::default())))
            }
            Block::Prose(text) => {
                let styled = |(at, text): (usize, &str)| {
                    let runs = runs(text)
                        .into_iter()
                        .filter(|each| !each.is_mark)
                        .map(|each| run(&text[each.range], each.style));
                    paragraph(if at > 0 || follows_prose { "BodyText" } else { "Opening" }, &runs.collect::<String>())
                };
                paragraphs(text).enumerate().map(styled).collect()
            }
            Block::Cause(_) => String::new(),
        };
        follows_prose = matches!(block, Block::Prose(_));
    }
    body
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
<dc:title>{}</dc:title><dc:creator>{}</dc:creator></cp:coreProperties>"#,
        escaped(&book.title),
        escaped(&book.authors.join("; "))
    );
    let document = format!(
        r#"<w:document {names}><w:body>{}<w:sectPr><w:footerReference w:type="default" r:id="r2"/><w:pgSz w:w="11906" w:h="16838"/>
<w:pgMar w:top="1440" w:right="1700" w:bottom="1440" w:left="1700" w:header="720" w:footer="720" w:gutter="0"/><w:titlePg/></w:sectPr></w:body></w:document>"#,
        body(&book.blocks)
    );
    let styles = format!(
        r#"<w:styles {names}><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/><w:sz w:val="24"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:widowControl/></w:pPr></w:pPrDefault></w:docDefaults>{}</w:styles>"#,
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
