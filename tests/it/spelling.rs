//! Dictionaries as systems ship them.

use talesift::prose::Speller;
use talesift::store::{Error, read_dictionary};

use crate::support::Desk;

fn dictionary(affixes: &[u8], words: &[u8]) -> Result<Speller, Error> {
    let desk = Desk::new();
    read_dictionary(&desk.write("x.aff", affixes).write("x.dic", words).path("x.dic"))
}

fn mistakes<'a>(speller: &Speller, text: &'a str) -> Vec<&'a str> {
    speller.mistakes(text).into_iter().map(|at| &text[at]).collect()
}

#[test]
fn a_dictionary_is_read_in_the_encoding_that_it_states() {
    for (affixes, words, word) in [
        (&b"SET ISO8859-2\n"[..], &b"1\n\xbf\xf3\xb3w\n"[..], "żółw"),
        (b"# Greek\nSET ISO8859-7\r\n", b"1\n\xed\xe5\xf1\xfc\n", "νερό"),
        (b"TRY a\n", b"1\nbl\xe5b\xe6r\n", "blåbær"),
        (b"SET microsoft-cp1251\n", b"1\n\xe4\xee\xec\n", "дом"),
        (b"# L\xe1szl\xf3\nSET UTF-8\n", "1\ntűz\n".as_bytes(), "tűz"),
    ] {
        assert_eq!(mistakes(&dictionary(affixes, words).unwrap(), &format!("{word} zzz")), ["zzz"]);
    }
}

#[test]
fn a_word_is_not_split_at_its_hyphen_or_its_middle_dot() {
    let speller = dictionary(b"SET UTF-8\n", "4\nweek-end\ncol·lecció\nwell\nfed\n".as_bytes()).unwrap();
    assert_eq!(mistakes(&speller, "week-end, col·lecció - well-fed well-fde well--fed"), ["fde"]);
}

#[test]
fn a_dictionary_that_cannot_be_read_is_named_and_not_used() {
    for (affixes, cause) in
        [("SET ISCII-DEVANAGARI\n", "ISCII-DEVANAGARI"), ("SET UTF-8\nICONV 1\nICONV a b\n", "its own words")]
    {
        let Err(Error(said)) = dictionary(affixes.as_bytes(), b"2\ncat\nhat\n") else { panic!("{affixes}") };
        assert!(said.contains("x.dic") && said.contains("cannot be read") && said.contains(cause), "{said}");
    }
}
