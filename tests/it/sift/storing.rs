//! Facts are kept whole, whatever the shape of their entities, the length of their words or the size of their log.

use std::collections::BTreeSet;

use talesift::sift::Chronicle;
use talesift::world::{Chance, Purpose};

use super::matches;

#[test]
fn entities_of_ever_changing_shapes_keep_exactly_their_facts() {
    const IDS: [i64; 5] = [0, 1, 2, -7, 1 << 40];
    const ATTRIBUTES: usize = 400;
    let (mut chance, mut chronicle) = (Chance::new(1, 0, Purpose::Picking), Chronicle::new());
    let mut kept = BTreeSet::new();
    for _ in 0..1500 {
        let (id, adds) = (IDS[chance.below(IDS.len())], chance.below(3) > 0);
        let count = if id == 0 { 20 } else { 2 };
        let facts: Vec<_> =
            (0..count).map(|_| (format!("a{}", chance.below(ATTRIBUTES)), chance.below(3) as i64)).collect();
        let given = facts.iter().map(|(attr, value)| (&**attr, *value));
        if adds { chronicle.add(id, given) } else { chronicle.remove(id, given) }.unwrap();
        for (attr, value) in facts {
            _ = if adds { kept.insert((id, attr, value)) } else { kept.remove(&(id, attr, value)) };
        }
    }
    let all = kept.iter().map(|(id, attr, value)| format!("a={attr} e={id} v={value}")).collect();
    assert_eq!(matches(&mut chronicle, "(pattern p [?e ?a ?v])"), all);
    for attr in (0..ATTRIBUTES).map(|number| format!("a{number}")) {
        let own = kept.iter().filter(|fact| fact.1 == attr).map(|(id, _, value)| format!("e={id} v={value}"));
        assert_eq!(matches(&mut chronicle, &format!("(pattern p [?e {attr} ?v])")), own.collect(), "{attr}");
    }
}

#[test]
fn words_that_differ_in_one_byte_or_only_in_length_are_different_values() {
    let mut words = BTreeSet::new();
    for length in 0..40 {
        words.extend(["a", "\0"].map(|letter| letter.repeat(length)));
        words.extend((0..length).map(|at| format!("{}b{}", "a".repeat(at), "a".repeat(length - at - 1))));
    }
    let mut chronicle = Chronicle::new();
    for (id, word) in (0..).zip(&words) {
        chronicle.add(id, [("said", &**word), ("again", &**word)]).unwrap();
    }
    let said = words.iter().zip(0..).map(|(word, id)| format!("a={id} b={id} word={word}")).collect();
    assert_eq!(matches(&mut chronicle, "(pattern p [?a said ?word] [?b again ?word])"), said);
}

#[test]
fn a_long_log_is_read_whole_and_in_order_and_a_late_fault_has_its_line() {
    const ROWS: usize = 70_000;
    let kind = |id: usize| if id.is_multiple_of(10_000) { "bell" } else { "step" };
    // The last row adds to the first bell.
    let rows = || (1..=ROWS).map(|id| (id, kind(id))).chain([(10_000, "toll")]);
    let json: String = rows().map(|(id, kind)| format!("{{\"id\":{id},\"kind\":\"{kind}\"}}\n")).collect();
    let csv: String = rows().map(|(id, kind)| format!("{id},{kind}\n")).collect();
    let next_bell =
        "(pattern p (event ?a where kind: bell) (event ?b where kind: bell) (unless-event where kind: bell))";
    let pairs: BTreeSet<_> = (1..7).map(|n| format!("a={} b={}", n * 10_000, (n + 1) * 10_000)).collect();
    for (log, lines) in [(json, ROWS + 1), (format!("id,kind\n{csv}"), ROWS + 2)] {
        let mut chronicle = Chronicle::read("log", log.as_bytes()).unwrap();
        assert_eq!(matches(&mut chronicle, next_bell), pairs);
        assert_eq!(matches(&mut chronicle, "(pattern p [?e kind bell] [?e kind toll])"), ["e=10000".into()].into());
        assert_eq!(
            matches(&mut chronicle, "(pattern p (aggregate ?n (count ?e) [?e kind step]))"),
            ["n=69993".into()].into()
        );
        let error = Chronicle::read("log", format!("{log}{{\n").as_bytes()).err().unwrap();
        assert_eq!(error.diagnostics()[0].line, lines + 1, "{error}");
    }
}
