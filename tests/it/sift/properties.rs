//! The planned, the incremental and the naive evaluator agree, and so does crepe.

use std::collections::BTreeSet;

use crepe::crepe;
use talesift::sift::{Chronicle, Rules, Value};

use super::random::{ENTITIES, Fact, Random, Term};
use super::{matches, naive, show};

/// `TALESIFT_SEEDS=20000 cargo test properties` tries more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("TALESIFT_SEEDS").map_or(500, |seeds| seeds.parse().unwrap())
}

fn pairs(facts: &[Fact]) -> impl Iterator<Item = (&'static str, Value)> {
    facts.iter().map(|fact| match *fact {
        [_, Term::Word(attribute), Term::Int(n)] => (attribute, n.into()),
        [_, Term::Word(attribute), Term::Word(word)] => (attribute, word.into()),
        _ => unreachable!(),
    })
}

fn history(random: &mut Random, entities: usize) -> (Chronicle, BTreeSet<Fact>) {
    let (mut chronicle, mut all) = (Chronicle::new(), BTreeSet::new());
    for id in 1..=entities {
        let facts = random.facts(id);
        chronicle.add(id as i64, pairs(&facts)).unwrap();
        all.extend(facts);
    }
    (chronicle, all)
}

#[test]
fn a_plan_finds_what_the_naive_evaluator_finds_in_any_order_of_clauses() {
    let mut fruitful = 0;
    for seed in seeds() {
        let mut random = Random::new(seed);
        let (program, (mut chronicle, facts)) = (random.program(), history(&mut random, ENTITIES));
        let expected = naive::matches(&program, &facts);
        for text in [(); 3].map(|()| random.text(&program)) {
            assert_eq!(matches(&mut chronicle, &text), expected, "seed {seed}\n{text}");
        }
        fruitful += u64::from(!expected.is_empty());
    }
    assert!(fruitful > seeds().end / 3, "only {fruitful} programs matched anything");
}

#[test]
fn followed_matches_and_partial_matches_are_those_of_a_fresh_run_after_every_change() {
    for seed in seeds() {
        let mut random = Random::new(seed);
        let mut latest = random.chance.below(ENTITIES);
        let (program, (mut chronicle, mut facts)) = (random.program(), history(&mut random, latest));
        let text = random.text(&program);
        let rules = Rules::parse("", &text).unwrap();
        let patterns: Vec<_> = rules.patterns().flat_map(|whole| [whole].into_iter().chain(whole.partials())).collect();
        let mut kept: Vec<BTreeSet<String>> =
            patterns.iter().map(|&pattern| chronicle.follow(pattern).unwrap().iter().map(show).collect()).collect();

        for step in 0..25 {
            let appends = latest == 0 || latest < ENTITIES && random.chance.below(2) == 0;
            latest += usize::from(appends);
            let id = if appends { latest } else { 1 + random.chance.below(latest) };
            let mut changed = random.facts(id);
            let changes = if appends || random.chance.below(2) == 0 {
                changed.truncate(if appends { 9 } else { 2 });
                facts.extend(&changed);
                chronicle.add(id as i64, pairs(&changed)).unwrap()
            } else {
                changed.extend(facts.iter().filter(|fact| fact[0] == Term::Int(id as i64) && step % 4 == 0));
                facts.retain(|fact| !changed.contains(fact));
                chronicle.remove(id as i64, pairs(&changed)).unwrap()
            };
            let place = |found: talesift::sift::Match| found.pattern().stages_done().unwrap_or(0);
            let told_truly = changes.lost().all(|found| kept[place(found)].remove(&show(found)))
                && changes.gained().all(|found| kept[place(found)].insert(show(found)));
            assert!(told_truly, "seed {seed}, step {step}\n{text}");
            for (&pattern, kept) in patterns.iter().zip(&kept) {
                let fresh: BTreeSet<_> = chronicle.sift(pattern).unwrap().iter().map(show).collect();
                assert_eq!(*kept, fresh, "seed {seed}, step {step}\n{text}");
            }
        }
        assert_eq!(kept[0], naive::matches(&program, &facts), "seed {seed}\n{text}");
    }
}

/// The history is long and its cast small, so the plans go through the enemies and not through all their deeds.
#[test]
fn a_window_on_someone_whom_the_new_event_does_not_name_is_followed_truly() {
    let text = "(pattern p (event ?a where kind: 0, actor: ?enemy, target: ?x) (event ?b where kind: 0, actor: ?enemy, target: ?y)
        (event ?c where kind: 1, actor: ?x, target: ?y) (unless-event where kind: 2, actor: ?enemy, target: ?x))";
    let (rules, mut chronicle, mut random) = (Rules::parse("", text).unwrap(), Chronicle::new(), Random::new(1));
    let (mut events, mut kept) = (Vec::<[i64; 3]>::new(), BTreeSet::new());
    chronicle.follow(rules.pattern("p").unwrap()).unwrap();
    for id in 0..1500 {
        // A fourth comes in late, and loses their first deeds again.
        let event = [3, 3 + usize::from(id > 1200), 3].map(|sides| random.chance.below(sides) as i64);
        let numbers = ["kind", "actor", "target"].into_iter().zip(event.map(Value::from));
        let facts: Vec<_> = numbers.chain([("type", "event".into())]).collect();
        kept.extend(chronicle.add(id, facts.clone()).unwrap().gained().map(show));
        let is_lost = event[1] == 3 && id < 1300;
        if is_lost {
            chronicle.remove(id, facts).unwrap().lost().for_each(|found| assert!(kept.remove(&show(found))));
        }
        events.push(if is_lost { [-1; 3] } else { event });
    }
    let mut expected = BTreeSet::new();
    for (a, &[_, enemy, x]) in events.iter().enumerate().filter(|(_, event)| event[0] == 0) {
        let window = || events.iter().copied().enumerate().skip(a + 1).take_while(|later| later.1 != [2, enemy, x]);
        for (b, [.., y]) in window().filter(|(_, event)| event[..2] == [0, enemy]) {
            let bonds = window().filter(|&(c, event)| c > b && event == [1, x, y]);
            expected.extend(bonds.map(|(c, _)| format!("a={a} b={b} c={c} enemy={enemy} x={x} y={y}")));
        }
    }
    assert!(kept == expected && kept.len() > 100, "{} and {}", kept.len(), expected.len());
}

crepe! {
    @input
    struct Link(i64, i64);
    @input
    struct Marked(i64);
    struct Odd(i64, i64);
    struct Even(i64, i64);
    struct Crossed(i64, i64);
    @output
    struct Found(i64, i64);

    Odd(a, b) <- Link(a, b);
    Odd(a, c) <- Even(a, b), Link(b, c);
    Even(a, c) <- Odd(a, b), Link(b, c);
    Crossed(a, c) <- Odd(a, c), Marked(b), (a < b && b < c);
    Found(a, b) <- Odd(a, b), !Even(b, a), !Crossed(a, b);
}

#[test]
fn crepe_agrees_on_mutual_recursion_negation_and_a_window() {
    let rules = "
        (pattern found (odd ?a ?b) (not (even ?b ?a)) (not [?m tag x] (< ?a ?m ?b)))
        (rule (odd ?a ?b) [?a b ?b])
        (rule (odd ?a ?c) (even ?a ?b) [?b b ?c])
        (rule (even ?a ?c) (odd ?a ?b) [?b b ?c])";
    for seed in seeds() {
        let ((mut chronicle, facts), mut peer) = (history(&mut Random::new(seed), ENTITIES), Crepe::new());
        for fact in facts {
            match fact {
                [Term::Int(a), Term::Word("b"), Term::Int(b)] => peer.extend([Link(a, b)]),
                [Term::Int(a), Term::Word("tag"), Term::Word("x")] => peer.extend([Marked(a)]),
                _ => {}
            }
        }
        let expected: BTreeSet<_> = peer.run().0.iter().map(|Found(a, b)| format!("a={a} b={b}")).collect();
        assert_eq!(matches(&mut chronicle, rules), expected, "seed {seed}");
    }
}
