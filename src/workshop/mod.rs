//! A designer's tools: asking why, testing rules, counting their cost, and playing many stories to see how a pack does.

mod bench;
mod blueprint;
mod clause_words;
mod cost;
mod explain;
mod hindrance;
mod playtest;
mod report;
mod report_page;
mod rule_test;
mod run;
mod subject;

pub use bench::{Bench, Binding, Found};
pub use blueprint::{Approach, Blueprint, Forms, Person, Side, Slot, Spot, StartingPoint, Thing};
pub use cost::CostRow;
pub use explain::{Line, Verdict};
pub use hindrance::hindrance;
pub use playtest::Playtest;
pub use report::{Report, Section};
pub use rule_test::run_tests;
