//! What the players can turn to: the charts, and the investigator's pages.

use crate::world::Id;

/// What can be shown in place of the story's page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    Outline,
    Map,
    Web,
    Timeline,
    Threads,
    Workbench,
    Reading,
}

impl Chart {
    pub const ALL: [Chart; 7] =
        [Chart::Outline, Chart::Map, Chart::Web, Chart::Timeline, Chart::Threads, Chart::Workbench, Chart::Reading];

    pub fn name(self) -> &'static str {
        ["Outline", "Map", "Web", "Timeline", "Threads", "Workbench", "Reading"][self as usize]
    }
}

/// A page of the investigator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    List(Tab),
    Card(Id),
    Casebook,
}

/// One of the investigator's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Everything,
    Characters,
    Relationships,
    Projects,
    Institutions,
    Events,
    Places,
    Things,
}
