//! An EPUB 3 book, with a chapter for each heading.

use std::time::SystemTime;

use super::language::Language;
use super::markup::{XML, archive};
use super::{Block, Manuscript, Phrase, escaped, html};
use crate::story::Story;
use crate::vocabulary::Kind;
use crate::world::{mix, name_hash};

const CONTAINER: &str = r#"<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"#;

fn page(title: &str, body: &str, language: &Language) -> String {
    let language = html::stated(language);
    format!(
        r#"{XML}
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"{language}>
<head><title>{title}</title><link rel="stylesheet" href="book.css"/></head>
<body>
{body}</body>
</html>"#
    )
}

/// A title or a name, which an EPUB may not leave blank.
fn named(text: &str) -> String {
    Some(escaped(text)).filter(|text| !text.trim().is_empty()).unwrap_or("Untitled".into())
}

pub fn write(story: &Story, book: &Manuscript) -> Vec<u8> {
    let (language, english) = (&book.language, html::in_english(&book.language));
    let mut files = vec![("book.css".to_owned(), "text/css", html::BOOK_STYLE.to_owned())];
    for who in story.world().all(Kind::Character) {
        let picture = html::portrait(story, who, r#"xmlns="http://www.w3.org/2000/svg""#);
        files.push((format!("face-{who}.svg"), "image/svg+xml", format!("{XML}{picture}")));
    }
    let map = super::map::picture(story, r#"xmlns="http://www.w3.org/2000/svg""#);
    files.extend(map.iter().map(|picture| ("map.svg".to_owned(), "image/svg+xml", format!("{XML}{picture}"))));
    let mut frontispiece =
        map.map(|_| format!(r#"<div{english}><img class="map" src="map.svg" alt="A map of the story"/></div>"#));
    let (mut contents, mut spine) = (String::new(), String::new());
    for (number, chapter) in book.blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))).enumerate() {
        let heading = match &chapter[0] {
            Block::Heading(phrase) | Block::Title(phrase) => Some(phrase),
            _ => None,
        };
        let title = named(&heading.map_or_else(|| book.title.clone(), Phrase::text));
        let face = |who| format!(r#"<img class="face" src="face-{who}.svg" alt=""/>"#);
        let (name, body) =
            (format!("part-{number}.xhtml"), chapter.iter().map(|block| html::block(block, language, face)));
        let link = match heading.filter(|heading| named(&heading.text()) == escaped(&heading.text())) {
            Some(heading) => html::phrase("a", &format!(" href=\"{name}\""), heading, language),
            None => format!("<a href=\"{name}\"{english}>{title}</a>"),
        };
        contents += &format!("<li>{link}</li>\n");
        spine += &format!("<itemref idref=\"{name}\"/>");
        files.push((
            name,
            "application/xhtml+xml",
            page(&title, &body.chain(frontispiece.take()).collect::<String>(), language),
        ));
    }
    let item = |(name, kind, _): &(String, &str, String)| {
        format!("<item id=\"{name}\" href=\"{name}\" media-type=\"{kind}\"/>\n")
    };
    let (tag, progression) =
        (&language.0, if language.is_right_to_left() { r#" page-progression-direction="rtl""# } else { "" });
    let package = format!(
        r#"{XML}
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="{tag}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">talesift-{:016x}</dc:identifier><dc:title>{}</dc:title><dc:language>{tag}</dc:language>
{}<meta property="dcterms:modified">{}</meta>
</metadata>
<manifest>
<item id="contents" href="contents.xhtml" media-type="application/xhtml+xml" properties="nav"/>
{}</manifest>
<spine{progression}>{spine}</spine>
</package>"#,
        mix(story.header().seed, name_hash(&book.title)),
        named(&book.title),
        book.authors.iter().map(|name| format!("<dc:creator>{}</dc:creator>", named(name))).collect::<String>(),
        humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)),
        files.iter().map(item).collect::<String>(),
    );
    let fixed = [
        ("mimetype", "application/epub+zip".into()),
        ("META-INF/container.xml", format!("{XML}{CONTAINER}")),
        ("book/package.opf", package),
        (
            "book/contents.xhtml",
            page(
                "Contents",
                &format!("<nav epub:type=\"toc\"><h2{english}>Contents</h2><ol>{contents}</ol></nav>"),
                language,
            ),
        ),
    ];
    let own = files.into_iter().map(|(name, _, text)| (format!("book/{name}"), text));
    archive(fixed.map(|(path, text)| (path.to_owned(), text)).into_iter().chain(own))
}
