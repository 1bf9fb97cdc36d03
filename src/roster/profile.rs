//! What is told of a person, and has no bearing on the rules.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// This, the origin and the biography may each be empty.
    pub callsign: String,
    /// The world or the realm that they come from.
    pub origin: String,
    pub biography: String,
    /// A path within the folder's `images/portraits`, with `/` between its parts.
    pub portrait: Option<String>,
}

impl Profile {
    pub const LONGEST_BIOGRAPHY: usize = 50_000;

    /// Puts the callsign after the first word of a name, as in `Ana "Hex" Ruiz`.
    pub fn name_with_callsign(&self, name: &str) -> String {
        let callsign = &self.callsign;
        match name.split_once(' ') {
            _ if callsign.is_empty() || callsign == name => name.into(),
            Some((given, rest)) => format!("{given} \"{callsign}\" {rest}"),
            None => format!("{name} \"{callsign}\""),
        }
    }

    /// Gives a portrait's path in the form that is kept, or `None` if it is empty or could lead out of the folder.
    pub fn portrait_path(path: &str) -> Option<String> {
        let path = path.trim().replace('\\', "/");
        let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        let leads_out = path.starts_with('/') || path.contains(':') || parts.iter().any(|part| part.trim() == "..");
        if leads_out || parts.is_empty() || path.contains(char::is_control) {
            return None;
        }
        Some(parts.join("/"))
    }
}
