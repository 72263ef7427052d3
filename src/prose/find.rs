//! Finds and replaces words. What is sought is plain text, and never a pattern.

use std::ops::Range;

use super::is_in_word;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finder {
    pub sought: String,
    pub minds_case: bool,
    pub whole_words: bool,
}

impl Finder {
    /// Finds a name where it stands as one.
    pub fn name(name: &str) -> Finder {
        Finder { sought: name.into(), minds_case: true, whole_words: true }
    }

    fn is_alike(&self, a: char, b: char) -> bool {
        let quotes = ["'‘’", "\"“”"].iter().any(|kind| kind.contains(a) && kind.contains(b));
        a == b || quotes || !self.minds_case && a.to_lowercase().eq(b.to_lowercase())
    }

    /// Each place where it is found, none overlapping another.
    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let joins = |a: Option<char>, b: Option<char>| a.zip(b).is_some_and(|(a, b)| is_in_word(a) && is_in_word(b));
        // "Don’t" has no "Don" in it, as "Don’s" has.
        let is_negation = |rest: &str| {
            let after = rest.strip_prefix(['\'', '’']).and_then(|rest| rest.strip_prefix(['t', 'T']));
            after.is_some_and(|after| !after.starts_with(is_in_word))
        };
        let splits_word = |at: usize| {
            let (before, rest) = text.split_at(at);
            joins(before.chars().next_back(), rest.chars().next()) || before.ends_with(['n', 'N']) && is_negation(rest)
        };
        let mut found: Vec<Range<usize>> = Vec::new();
        for (start, _) in text.char_indices().filter(|_| !self.sought.is_empty()) {
            let mut rest = text[start..].chars();
            if found.last().is_none_or(|last| last.end <= start)
                && self.sought.chars().all(|wanted| rest.next().is_some_and(|c| self.is_alike(c, wanted)))
            {
                let end = text.len() - rest.as_str().len();
                found.extend((!self.whole_words || !splits_word(start) && !splits_word(end)).then_some(start..end));
            }
        }
        found
    }

    pub fn replace(&self, text: &str, with: &str) -> String {
        let (mut out, mut at) = (String::new(), 0);
        for found in self.find(text) {
            out.extend([&text[at..found.start], with]);
            at = found.end;
        }
        out + &text[at..]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_replaced_only_where_it_is_one() {
        let text = "Ben’s bench. *Ben*, Benedict, ben, 彼はBenを見た";
        assert_eq!(Finder::name("Ben").replace(text, "$1"), "$1’s bench. *$1*, Benedict, ben, 彼は$1を見た");
    }

    #[test]
    fn case_and_the_curl_of_a_quote_can_be_passed_over() {
        let finder = Finder { sought: "éTÉ's".into(), ..Finder::default() };
        assert_eq!(finder.replace("Été’s end, l’été's", "x"), "x end, l’x");
    }
}
