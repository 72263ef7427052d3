//! Tables of prose and how it looks, and the same promises on random prose.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::*;

fn shown(prose: &str) -> String {
    let show = |run: &[Letter]| {
        let words: String = run.iter().map(|(c, _)| c).collect();
        match ["", "i", "b", "ib"][run[0].1.stars()] {
            "" => words,
            style => format!("<{style}:{words}>"),
        }
    };
    letters(prose).chunk_by(|a, b| a.1 == b.1).map(show).collect()
}

fn draw(seed: usize, purpose: usize, limit: usize) -> usize {
    BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, purpose)) as usize % limit
}

fn random_prose(seed: usize) -> String {
    let pieces = ["*", "*", "**", "***", " ", " ", " *", "* ", "a", "bc", "2", "(", ",", "嘘", "\\", "|", "\n", "\r"];
    (1..draw(seed, 0, 20)).map(|at| pieces[draw(seed, at, pieces.len())]).collect()
}

/// Toggles what is between the brackets, and puts them round the new selection.
fn toggle(prose: &str, mark: &str) -> String {
    let selection = prose.find('[').unwrap()..prose.find(']').unwrap() - 1;
    let (mut prose, selection) = toggled(&prose.replace(['[', ']'], ""), selection, mark);
    prose.insert(selection.end, ']');
    prose.insert(selection.start, '[');
    prose
}

#[test]
fn emphasis_nests() {
    for (prose, look) in [
        ("*No*, **not *that* one**, ***ever***.", "<i:No>, <b:not ><ib:that><b: one>, <ib:ever>."),
        ("*far too **late***", "<i:far too ><ib:late>"),
        ("**a *b***", "<b:a ><ib:b>"),
        ("***a* b** ***c** d*", "<ib:a><b: b> <ib:c><i: d>"),
        ("*a **b* c**", "<i:a ><ib:b><b: c>"),
        ("*a *b* c*", "<i:a b c>"),
        ("*un*likely, un*believ*able", "<i:un>likely, un<i:believ>able"),
        ("彼は*「嘘」*と", "彼は<i:「嘘」>と"),
        ("*oh s*** no* *f***ing f**k*", "<i:oh s*** no> <i:f***ing f**k>"),
        ("***oh s*** *a note (*b*)", "<ib:oh s> *a note (<i:b>)"),
        (r"\*a\* *b\** \\*c* C:\\d", r"*a* <i:b*> \<i:c> C:\\d"),
        (r"2\|*3*\|4", "2<i:3>4"),
    ] {
        assert_eq!(shown(prose), look);
    }
}

#[test]
fn other_stars_are_only_stars() {
    let sums = ["2 * 3 * 4", "2*3*4", "2*(3+4)*5"];
    let oaths = ["f*** and s***", "f**k", "f**k and s**t", "f***ing s***"];
    for plain in [&sums[..], &oaths, &["* * *", "*open\nclose*", "****", "a footnote*", "one* and two*"]].concat() {
        assert_eq!(shown(plain), plain);
    }
}

#[test]
fn toggling_twice_gives_the_prose_back() {
    for (before, mark, after) in [
        ("so [very] late", "*", "so *[very]* late"),
        ("*far too [late]*", "**", "*far too **[late]***"),
        ("[un]likely", "*", "*[un]*likely"),
        ("*a [b] c*", "*", "*a* [b] *c*"),
        ("[one\n\n* * *\n  two]", "*", "*[one*\n\n* * *\n  *two]*"),
        ("彼は[「嘘」]と", "*", "彼は*[「嘘」]*と"),
        ("[oh f***]", "*", r"*[oh f\*\*\*]*"),
    ] {
        assert_eq!((&*toggle(before, mark), &*toggle(after, mark)), (after, before));
    }
}

#[test]
fn a_selection_that_is_partly_emphasised_becomes_wholly_so() {
    assert_eq!(toggle("[a *b* c ]d", "*"), "*[a b c]* d");
    assert_eq!(toggle("*a [b* c] d", "*"), "*a [b c]* d");
    assert_eq!(toggle("*a [b* c] d", "**"), "*a **[b* c]** d");
}

#[test]
fn with_no_selection_the_word_at_the_caret_is_meant_or_else_the_next_to_be_typed() {
    assert_eq!(toggle("so ve[]ry late", "*"), "so *[very]* late");
    assert_eq!(toggle("*No!*[]", "*"), "[No!]");
    assert_eq!((&*toggle("so []", "**"), &*toggle("so **[]**", "**")), ("so **[]**", "so []"));
}

#[test]
fn any_styling_of_any_letters_can_be_written() {
    for seed in 0..20_000 {
        let style = |at: usize| Style::of_mark(draw(seed, 100 + at / (1 + seed % 3), 4));
        let text = random_prose(seed).replace(BREAKS, "");
        let wanted: Vec<Letter> = text.chars().enumerate().map(|(at, c)| (c, style(at))).collect();
        assert_eq!(letters(&write::written(&wanted)), wanted, "{}", write::written(&wanted));
    }
}

#[test]
fn toggling_changes_one_emphasis_of_the_selection_and_nothing_else() {
    for seed in 0..20_000 {
        let (prose, emphasis) = (random_prose(seed), 1 + seed % 2);
        let old: Vec<_> = placed(&prose, &runs(&prose)).collect();
        let [Some(a), Some(b)] = [100, 101].map(|purpose| old.get(draw(seed, purpose, 12))) else { continue };
        let selection = a.0.min(b.0)..(a.0 + a.1.0.len_utf8()).max(b.0 + b.1.0.len_utf8());
        let new = letters(&toggled(&prose, selection.clone(), &"*".repeat(emphasis)).0);
        assert_eq!(new.len(), old.len(), "{prose:?}");
        let mut outcomes = Vec::new();
        for (&(place, (c, was)), &(same, is)) in old.iter().zip(&new) {
            let may_change = if selection.contains(&place) || c.is_whitespace() { emphasis } else { 0 };
            assert_eq!((c, was.stars() | may_change), (same, is.stars() | may_change), "{prose:?}");
            outcomes.extend((selection.contains(&place) && c != '*' && !c.is_whitespace()).then(|| has(is, emphasis)));
        }
        assert!(outcomes.windows(2).all(|pair| pair[0] == pair[1]), "{prose:?}");
    }

    fn has(style: Style, emphasis: usize) -> bool {
        style.stars() & emphasis != 0
    }
}

#[test]
fn prose_of_format_1_keeps_its_look() {
    assert_eq!(from_format_1("*so* **well**\na*b*c"), "*so* **well**\na\\*b\\*c");
    assert_eq!(shown(&from_format_1(r"\*a* *oh sh*t*")), r"\<i:a> <i:oh sh*t>");
    let (mut changed, mut kept) = (0, 0);
    for prose in (0..50_000).map(random_prose) {
        let unstyled_break = |(c, style): Letter| (c, if BREAKS.contains(&c) { Style::default() } else { style });
        let old: Vec<_> = format_1::shown(&prose).into_iter().map(unstyled_break).collect();
        let migrated = from_format_1(&prose);
        assert_eq!(letters(&migrated), old, "{prose:?} became {migrated:?}");
        assert_eq!(migrated == prose, letters(&prose) == old, "{prose:?} became {migrated:?}");
        *if migrated == prose { &mut kept } else { &mut changed } += 1;
    }
    assert!(changed > 1000 && kept > 1000, "{changed} changed, and {kept} kept");
}
