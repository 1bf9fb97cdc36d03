//! The elements of a list, as they are written.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesStart, Event};

use crate::megamek::mul::layout::Layer;

/// An element, with all within it.
pub(super) struct Tag {
    start: BytesStart<'static>,
    pub children: Vec<Tag>,
}

impl Tag {
    pub fn new(name: &'static str) -> Self {
        Self {
            start: BytesStart::new(name),
            children: Vec::new(),
        }
    }

    pub fn location(index: usize, is_lost: bool) -> Self {
        Self::new("location")
            .with("index", index)
            .marked("isDestroyed", is_lost)
    }

    pub fn armor(layer: Layer, left: u16) -> Self {
        Self::new("armor")
            .with("points", left)
            .with_any("type", Some(layer.name()).filter(|name| !name.is_empty()))
    }

    pub fn slot(number: Option<usize>, item: &str, shots: Option<u16>) -> Self {
        let index = number.map_or("N/A".into(), |number| number.to_string());
        Self::new("slot")
            .with("index", index)
            .with("type", item)
            .with_any("shots", shots)
    }

    pub fn hit_stabiliser() -> Self {
        Self::new("stabilizer").with("isHit", true)
    }

    pub fn turret_lock() -> Self {
        Self::new("turretlock").with("direction", 0)
    }

    pub fn with(mut self, attribute: &str, value: impl ToString) -> Self {
        // XML has no way to write these at all.
        let is_barred = |it: char| it < ' ' && !"\t\n\r".contains(it) || matches!(it, '\u{fffe}' | '\u{ffff}');
        self.start
            .push_attribute((attribute, &*value.to_string().replace(is_barred, " ")));
        self
    }

    pub fn with_any(self, attribute: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |tag, value| tag.with(attribute, value))
    }

    pub fn marked(self, attribute: &str, is_set: bool) -> Self {
        self.with_any(attribute, is_set.then_some(true))
    }

    /// A vehicle's engine has a word in place of a number.
    pub fn with_count(self, attribute: &str, count: u16) -> Self {
        match (self.start.name().0, attribute) {
            ("tcriticals", "engine") => self.with_any(attribute, (count > 0).then_some("hit")),
            _ => self.with(attribute, count),
        }
    }

    pub fn text(&self) -> String {
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
        self.write(&mut writer).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&writer.into_inner()).into()
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        if self.children.is_empty() {
            return writer.write_event(Event::Empty(self.start.borrow()));
        }
        writer.write_event(Event::Start(self.start.borrow()))?;
        self.children.iter().try_for_each(|child| child.write(writer))?;
        writer.write_event(Event::End(self.start.to_end()))
    }
}
