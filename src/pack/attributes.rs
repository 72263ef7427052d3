//! The attributes that the game itself gives.

/// An event keeps each variable of its action as an attribute, so none may share a name with one of these.
const OF_EVENTS: &str = "id type eventType outcome tag upholds offends cause witness place time scene phase text frame \
    charge did gist ask line recent years-ago raises lowers force incriminates clears informs reveals changes advances \
    closes hour name act overheard-by reaches";

/// Those whose values are entities.
const REFERENCES: &str = "actor target source cause about witness place scene holder blames blamed until member-of \
    contributor secret heard-from cast beat project item raises lowers incriminates clears informs reveals changes \
    advances closes opening from to key region ground owner stayer at overheard-by reaches";

const OTHERS: &str = "surname pronouns role trait value want wish age gone score label kind state step question number \
    turns hours-left premise scenario note ended search weight paused banned avoided portrait recalls spelling reported \
    stage direction blocked terrain size roughness density purpose haunt remote description whereabouts milestone \
    condition worst-grade verdict";

pub fn of_events() -> impl Iterator<Item = &'static str> {
    OF_EVENTS.split(' ')
}

pub fn references() -> impl Iterator<Item = &'static str> {
    REFERENCES.split(' ')
}

pub fn of_the_game() -> impl Iterator<Item = &'static str> {
    of_events().chain(references()).chain(OTHERS.split(' '))
}
