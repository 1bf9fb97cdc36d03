//! The XML elements of a list, as they are written.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesStart, BytesText, Event};

use crate::megamek::mul::layout::Layer;

/// An element, with all that is within it.
pub(super) struct Tag {
    start: BytesStart<'static>,
    text: Option<String>,
    children: Vec<Tag>,
}

/// What a `<slot>` says of the item in it.
pub(super) struct SlotState<'a> {
    /// Counts from 1. An item that takes no slot has none.
    pub number: Option<usize>,
    pub item: &'a str,
    pub shots: Option<u16>,
    pub is_hit: bool,
    pub is_destroyed: bool,
}

impl Tag {
    pub fn new(name: &'static str) -> Self {
        Self {
            start: BytesStart::new(name),
            text: None,
            children: Vec::new(),
        }
    }

    pub fn location(index: usize, is_lost: bool) -> Self {
        Self::new("location")
            .with("index", index)
            .with_flag("isDestroyed", is_lost)
    }

    pub fn armor(layer: Layer, points_left: u16) -> Self {
        let mut armor = Self::new("armor").with("points", points_left);
        match layer {
            Layer::Front => {}
            Layer::Rear => armor.set("type", "Rear"),
            Layer::Internal => armor.set("type", "Internal"),
        }
        armor
    }

    pub fn slot(state: &SlotState) -> Self {
        let mut slot = Self::new("slot");
        match state.number {
            Some(number) => slot.set("index", number),
            None => slot.set("index", "N/A"),
        }
        slot.set("type", state.item);
        if let Some(shots) = state.shots {
            slot.set("shots", shots);
        }
        slot.with_flag("isHit", state.is_hit)
            .with_flag("isDestroyed", state.is_destroyed)
    }

    pub fn breached() -> Self {
        Self::new("breached")
    }

    pub fn hit_stabiliser() -> Self {
        Self::new("stabilizer").with("isHit", true)
    }

    pub fn turret_lock() -> Self {
        Self::new("turretlock").with("direction", 0)
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        let value = value.to_string().replace(is_barred_from_xml, " ");
        self.start.push_attribute((attribute, value.as_str()));
    }

    /// Sets a number of critical hits. A vehicle's engine has a word in place of a number.
    pub fn set_count(&mut self, attribute: &str, count: u16) {
        match (self.start.name().0, attribute) {
            ("tcriticals", "engine") if count == 0 => {}
            ("tcriticals", "engine") => self.set(attribute, "hit"),
            _ => self.set(attribute, count),
        }
    }

    pub fn with(mut self, attribute: &str, value: impl ToString) -> Self {
        self.set(attribute, value);
        self
    }

    /// A flag that is not set is left out.
    fn with_flag(self, attribute: &str, is_set: bool) -> Self {
        if is_set { self.with(attribute, true) } else { self }
    }

    pub fn with_text(mut self, text: &str) -> Self {
        self.text = Some(text.to_owned());
        self
    }

    pub fn push(&mut self, child: Tag) {
        self.children.push(child);
    }

    pub fn extend(&mut self, children: impl IntoIterator<Item = Tag>) {
        self.children.extend(children);
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_none() && self.children.is_empty()
    }

    pub fn to_xml(&self) -> String {
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', 2);
        self.write(&mut writer).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&writer.into_inner()).into()
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        if self.is_empty() {
            return writer.write_event(Event::Empty(self.start.borrow()));
        }
        writer.write_event(Event::Start(self.start.borrow()))?;
        if let Some(text) = &self.text {
            writer.write_event(Event::Text(BytesText::new(text)))?;
        }
        for child in &self.children {
            child.write(writer)?;
        }
        writer.write_event(Event::End(self.start.to_end()))
    }
}

/// XML 1.0 has no way to write these characters, even escaped.
fn is_barred_from_xml(character: char) -> bool {
    match character {
        '\t' | '\n' | '\r' => false,
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character < ' ',
    }
}
