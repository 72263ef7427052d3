//! What can be said about a log that does not say it itself.

/// How to read a log. The default suits any that is not ambiguous, and an error names what settles one that is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LogOptions {
    /// The attribute that puts events in order. With `id`, they keep the log's own order whatever their stamps say.
    pub order_by: Option<String>,
    /// The lists whose objects are the events.
    pub rows: Vec<String>,
    /// Whether a row is an event whatever its `type`.
    pub all_events: bool,
    /// What a row does whose id an earlier row had. With none it adds, unless it seems to be another event.
    pub same_id: Option<SameId>,
    /// A table's columns that are text, even where they look like numbers.
    pub text: Vec<String>,
    /// Whether a table's decimals have a comma or a point. With none, each column shows which.
    pub decimal_comma: Option<bool>,
}

/// What a row does whose id an earlier row had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SameId {
    /// The entity has the values of both.
    Add,
    /// Its values take the place of the earlier ones, attribute by attribute.
    Replace,
    /// It is another entity. Rows are numbered as they come, and `id` is an attribute like any other.
    New,
}
