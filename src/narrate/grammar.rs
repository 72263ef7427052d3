//! English, as far as the game has to make it itself.

use crate::pack::{Case, pronoun_forms};

/// The simple past and the -ing form of each verb that does not make one from the other by its ending.
const IRREGULAR: &str = "was being,were being,had having,did doing,went going,made making,took taking,gave giving,\
    got getting,put putting,let letting,set setting,cut cutting,hit hitting,shut shutting,split splitting,quit quitting,\
    bet betting,cast casting,cost costing,hurt hurting,read reading,spread spreading,upset upsetting,burst bursting,\
    thrust thrusting,shed shedding,said saying,told telling,sold selling,kept keeping,left leaving,lent lending,\
    sent sending,spent spending,bent bending,built building,lost losing,found finding,bound binding,wound winding,\
    ground grinding,held holding,stood standing,sat sitting,met meeting,led leading,fed feeding,fled fleeing,\
    bled bleeding,paid paying,laid laying,lay lying,lied lying,died dying,tied tying,untied untying,vied vying,\
    heard hearing,felt feeling,dealt dealing,meant meaning,knelt kneeling,slept sleeping,swept sweeping,wept weeping,\
    crept creeping,leapt leaping,learnt learning,burnt burning,spilt spilling,spoilt spoiling,spelt spelling,\
    dreamt dreaming,smelt smelling,brought bringing,bought buying,caught catching,fought fighting,sought seeking,\
    taught teaching,thought thinking,saw seeing,came coming,became becoming,ran running,began beginning,won winning,\
    sang singing,rang ringing,sank sinking,drank drinking,swam swimming,sprang springing,shrank shrinking,\
    hung hanging,flung flinging,clung clinging,stung stinging,swung swinging,wrung wringing,struck striking,\
    stuck sticking,dug digging,spun spinning,spat spitting,shot shooting,lit lighting,slid sliding,bit biting,\
    hid hiding,ate eating,beat beating,fell falling,broke breaking,spoke speaking,stole stealing,woke waking,\
    chose choosing,froze freezing,drove driving,rode riding,rose rising,wrote writing,wore wearing,tore tearing,\
    swore swearing,bore bearing,threw throwing,knew knowing,grew growing,blew blowing,drew drawing,flew flying,\
    shook shaking,trod treading,slit slitting,rid ridding,bade bidding,bid bidding,agreed agreeing,freed freeing,eyed eyeing,\
    dyed dyeing,singed singeing,guaranteed guaranteeing,refereed refereeing,skied skiing,sawed sawing";
/// What may stand before an irregular verb in one word with it.
const PREFIXES: [&str; 12] = ["", "re", "un", "mis", "out", "over", "under", "with", "for", "fore", "up", "dis"];
const ADVERBS: [&str; 8] = ["never", "once", "always", "almost", "twice", "just", "still", "first"];

/// Small numbers as a book would print them.
pub fn in_words(n: i64) -> String {
    const WORDS: &str = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    usize::try_from(n).ok().and_then(|n| WORDS.split(' ').nth(n)).map_or_else(|| n.to_string(), String::from)
}

/// "A", "A and B", "A, B and C".
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

pub(super) fn years_ago(years: i64) -> String {
    match years {
        0 => "a few months ago".into(),
        1 => "last year".into(),
        _ => format!("{} years ago", in_words(years)),
    }
}

/// `set` is a character's `pronouns`. Anything else is "it".
pub(super) fn pronoun(set: &str, case: Case) -> &str {
    pronoun_forms(set).unwrap_or(["it", "it", "its", "its", "itself"])[case as usize]
}

/// "took the key" as "taking the key", unless it does not start with a verb in the simple past.
pub fn as_doing(did: &str) -> Option<String> {
    let (word, rest) = did.split_at(did.find(|c: char| !c.is_alphabetic() && c != '-').unwrap_or(did.len()));
    if ADVERBS.contains(&word) || word.ends_with("ly") {
        return Some(format!("{word} {}", as_doing(rest.strip_prefix(' ')?)?));
    } else if word == "did" && rest.starts_with(" not ") {
        return None;
    }
    let (joined, word) = word.split_at(word.rfind('-').map_or(0, |at| at + 1));
    let irregular = |prefix: &&str| {
        let past = word.strip_prefix(prefix)?;
        let (_, doing) = IRREGULAR.split(',').filter_map(|pair| pair.split_once(' ')).find(|pair| pair.0 == past)?;
        // "Relied" is not "lied" again.
        (prefix.is_empty() || !past.ends_with("ied")).then(|| format!("{prefix}{doing}"))
    };
    let regular = || {
        word.strip_suffix("ied")
            .map(|stem| format!("{stem}ying"))
            .or_else(|| Some(format!("{}ing", word.strip_suffix("ed")?)))
    };
    let doing = PREFIXES.iter().find_map(irregular).or_else(regular)?;
    Some(format!("{joined}{doing}{}", with_second_doing(rest).as_deref().unwrap_or(rest)))
}

/// " a boat and blamed her" as " a boat and blaming her". In "tired and bored" there is no second verb.
fn with_second_doing(rest: &str) -> Option<String> {
    rest.match_indices(" and ").filter(|(at, _)| !rest[..*at].ends_with("ed")).find_map(|(at, and)| {
        let (first, second) = rest.split_at(at + and.len());
        let then = if second.starts_with("then ") { "then " } else { "" };
        // A clause in between, as in "said that he came and left", has verbs of its own.
        let is_own = !first.split(' ').any(|word| ["that", "who", "which", "when", "while"].contains(&word));
        Some(format!("{first}{then}{}", as_doing(&second[then.len()..]).filter(|_| is_own)?))
    })
}

/// Whether "an" goes before these words, by how they are said.
pub(super) fn takes_an(words: &str) -> bool {
    let words = words.trim_start_matches(|c: char| !c.is_alphanumeric());
    let word = &words[..words.find(|c: char| !c.is_alphanumeric()).unwrap_or(words.len())];
    let lower = word.to_lowercase();
    let starts = |openings: &str| openings.split(' ').any(|opening| lower.starts_with(opening));
    match word.chars().next() {
        None => false,
        Some('0'..='9') => {
            let digits = word.bytes().take_while(u8::is_ascii_digit).count();
            starts("8") || starts("11 18") && (digits % 3 == 2 || digits == 4)
        }
        // Initials are said letter by letter.
        Some(first) if word.len() <= 3 && word.chars().all(|c| !c.is_lowercase()) || word.len() == 1 => {
            "AEFHILMNORSX".contains(first.to_ascii_uppercase())
        }
        _ if starts("heir honest honor honour hour yv unid unim unin") => true,
        _ if ["one", "una"].contains(&&*lower)
            || starts("eu ew once ouija ubi uk unani uni ura ure uri uro usa use usu ute uti uto") =>
        {
            false
        }
        _ => lower.starts_with(|c| "aeiouàáâäåæèéêëìíîïòóôöøùúûü".contains(c)),
    }
}

/// Whether a thing's name is plural, going by its head: "the house keys", but not "the box of matches".
pub(super) fn is_plural(name: &str) -> bool {
    const JOINTS: [&str; 9] = ["of", "for", "from", "to", "in", "with", "on", "at", "that"];
    let head = name.split(' ').take_while(|word| !JOINTS.contains(word)).last().unwrap_or_default().to_lowercase();
    let is_singular =
        ["ss", "us", "is", "’s", "'s", "news", "atlas", "canvas", "lens", "gas"].iter().any(|end| head.ends_with(end));
    head.ends_with('s') && !is_singular || ["skis", "teeth", "feet", "men", "dice"].contains(&&*head)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_or_an_goes_by_sound() {
        for words in [
            "apple",
            "Isbister Land",
            "hour",
            "“honest” man",
            "MP",
            "8",
            "11th",
            "1884 coin",
            "Émile",
            "uninvited",
            "X-ray",
        ] {
            assert!(takes_an(words), "{words}");
        }
        for words in ["pear", "university", "European", "one-eyed cat", "house", "PhD", "110", "useful", "U-boat", ""] {
            assert!(!takes_an(words), "{words}");
        }
    }

    #[test]
    fn a_deed_becomes_a_doing() {
        let pairs = [
            ("took it", "taking it"),
            ("stopped", "stopping"),
            ("hoped so", "hoping so"),
            ("lied to her", "lying to her"),
            ("relied on him", "relying on him"),
            ("secretly rewrote it", "secretly rewriting it"),
            ("never forgave him", "never forgiving him"),
            ("ghost-wrote it", "ghost-writing it"),
            ("was rude", "being rude"),
            ("sank a boat and blamed her", "sinking a boat and blaming her"),
            ("took the cup and saucer and then ran", "taking the cup and saucer and then running"),
            ("left him tired and bored", "leaving him tired and bored"),
            ("said that he came and left", "saying that he came and left"),
        ];
        for (did, doing) in pairs {
            assert_eq!(as_doing(did).as_deref(), Some(doing));
        }
        assert_eq!([as_doing("did not come"), as_doing("would not say"), as_doing("")], [None, None, None]);
    }

    #[test]
    fn number_goes_by_the_head_of_a_name() {
        assert_eq!(
            ["the house keys", "the box of matches", "the compass", "the letters from Rome"].map(is_plural),
            [true, false, false, true]
        );
    }
}
