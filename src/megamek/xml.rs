//! XML, plain or gzipped, read as a stream. Only the wanted elements are kept, so that a large file takes little memory.
//!
//! Names are held in lower case and text is trimmed, since MegaMek and MekHQ are strict about neither.

mod stream;

use std::error::Error;
use std::io::{Read, Seek};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::{Fault, MEGABYTE};
use stream::Stream;

const DEEPEST: usize = 128;
const MOST_ATTRIBUTES: usize = 200;
const LONGEST_TAG: usize = 200;
/// Of memory, for all that is kept at one time.
const MOST_KEPT: usize = 64 * MEGABYTE as usize;
/// About what a string costs beyond its letters.
const OVERHEAD: usize = 40;
/// In letters. What is longer is cut short.
const LONGEST_NAME: usize = 160;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub text: String,
    pub line: usize,
    attributes: Vec<(String, String)>,
    children: Vec<Element>,
}

/// Chooses what is kept of a document. A path is the names from the root down to an element.
pub trait Sieve {
    /// If not, all within the element is passed over too.
    fn wants(&self, path: &[&str]) -> bool;

    /// Is given each wanted element as it ends. What it gives back stays in the tree.
    fn sift(&mut self, _path: &[&str], element: Element) -> Result<Option<Element>, Fault> {
        Ok(Some(element))
    }
}

/// Returns the root.
pub fn read(source: impl Read + Seek, sieve: &mut impl Sieve) -> Result<Element, Fault> {
    let mut reader = Reader::from_reader(Stream::open(source)?);
    let config = reader.config_mut();
    // MegaMek leaves the ampersands in names as they are.
    (
        config.allow_dangling_amp,
        config.check_end_names,
        config.expand_empty_elements,
    ) = (true, false, true);
    let (mut tree, mut buffer) = (Tree::default(), Vec::new());
    loop {
        buffer.clear();
        let line = reader.get_mut().begin_piece();
        let fault = |cause: String| Fault::Line { line, cause };
        match reader
            .read_event_into(&mut buffer)
            .map_err(|error| fault(error.source().unwrap_or(&error).to_string()))?
        {
            Event::Start(tag) => tree.open(&tag, line, sieve).map_err(fault)?,
            Event::End(tag) => {
                if let Some(root) = tree.close(tag.name().0, line, sieve)? {
                    return Ok(root);
                }
            }
            Event::Text(text) if tree.names.is_empty() && !text.trim().is_empty() => {
                return Err(fault(
                    "it is not XML, as MekHQ's campaigns and MegaMek's lists are".into(),
                ));
            }
            Event::Text(text) => tree.write(&text).map_err(fault)?,
            Event::CData(text) => tree.write(&text).map_err(fault)?,
            Event::GeneralRef(name) => tree.write(&unescaped(&format!("&{};", &*name))).map_err(fault)?,
            Event::DocType(text) if text.to_uppercase().contains("<!ENTITY") => {
                return Err(fault(
                    "it declares XML entities, which neither MekHQ nor MegaMek writes".into(),
                ));
            }
            Event::Eof => {
                let cut_short = |name| format!("it ends inside <{name}>, so it has been cut short");
                return Err(fault(tree.names.last().map_or("it is empty".into(), cut_short)));
            }
            _ => {}
        }
    }
}

/// The elements that have begun and not ended.
#[derive(Default)]
struct Tree {
    names: Vec<String>,
    /// Those of them that are wanted, each with what was kept before it.
    wanted: Vec<(Element, usize)>,
    kept: usize,
}

impl Tree {
    fn path(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    fn is_keeping(&self) -> bool {
        self.wanted.len() == self.names.len()
    }

    fn keep(&mut self, bytes: usize) -> Result<(), String> {
        self.kept += bytes;
        let beyond = || {
            format!(
                "what is read of it comes to more than the limit of {} MB",
                MOST_KEPT >> 20
            )
        };
        (self.kept <= MOST_KEPT).then_some(()).ok_or_else(beyond)
    }

    fn open(&mut self, tag: &BytesStart, line: usize, sieve: &impl Sieve) -> Result<(), String> {
        if self.names.len() == DEEPEST {
            return Err(format!("its elements are nested deeper than the limit of {DEEPEST}"));
        } else if tag.name().0.len() > LONGEST_TAG {
            return Err(format!(
                "a tag's name is longer than the limit of {LONGEST_TAG} letters"
            ));
        }
        let (name, was_keeping) = (tag.name().0.to_lowercase(), self.is_keeping());
        self.names.push(name);
        if !was_keeping || self.names.len() > 1 && !sieve.wants(&self.path()) {
            return Ok(());
        }
        let mut element = Element {
            name: tag.name().0.to_lowercase(),
            line,
            ..Element::default()
        };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| format!("in <{}>, {error}", element.name))?;
            element.attributes.push((
                attribute.key.0.to_lowercase(),
                unescaped(&attribute.value).trim().into(),
            ));
            if element.attributes.len() > MOST_ATTRIBUTES {
                return Err(format!(
                    "<{}> has more than the limit of {MOST_ATTRIBUTES} attributes",
                    element.name
                ));
            }
        }
        element.attributes.shrink_to_fit();
        let weight = tag.len() + OVERHEAD * (5 + 2 * element.attributes.len());
        self.wanted.push((element, self.kept));
        self.keep(weight)
    }

    fn write(&mut self, text: &str) -> Result<(), String> {
        let is_keeping = self.is_keeping();
        let Some((element, _)) = self.wanted.last_mut().filter(|_| is_keeping) else {
            return Ok(());
        };
        if text.trim().is_empty() && (element.text.is_empty() || element.text.ends_with('\n')) {
            return Ok(());
        }
        element.text.push_str(text);
        self.keep(text.len())
    }

    /// Returns the root when that ends.
    fn close(&mut self, name: &str, line: usize, sieve: &mut impl Sieve) -> Result<Option<Element>, Fault> {
        if self.names.last() != Some(&name.to_lowercase()) {
            let (name, due) = (tidy(name), self.names.last().map_or("", String::as_str));
            return Err(Fault::Line {
                line,
                cause: format!("</{name}> comes where </{due}> is due"),
            });
        }
        let is_keeping = self.is_keeping();
        if let Some((mut element, kept_before)) = self.wanted.pop_if(|_| is_keeping) {
            element.text = element.text.trim().into();
            element.children.shrink_to_fit();
            if self.wanted.is_empty() {
                return Ok(Some(element));
            }
            match sieve.sift(&self.path(), element)?.zip(self.wanted.last_mut()) {
                Some((element, (parent, _))) => parent.children.push(element),
                None => self.kept = kept_before,
            }
        }
        self.names.pop();
        Ok(None)
    }
}

/// An ampersand that begins no reference stands for itself.
fn unescaped(raw: &str) -> String {
    let mut pieces = raw.split('&');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let piece = format!("&{piece}");
        text.push_str(escape::unescape(&piece).as_deref().unwrap_or(&piece));
    }
    text
}

/// As a name: on one line, with single spaces, and of a length that can be shown.
pub fn tidy(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_ascii_whitespace() || letter.is_control());
    let letters = words
        .filter(|word| !word.is_empty())
        .flat_map(|word| word.chars().chain([' ']));
    letters.take(LONGEST_NAME).collect::<String>().trim().into()
}

/// Names are given in lower case.
impl Element {
    /// Empty if it is absent.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes
            .iter()
            .find(|(key, _)| key == name)
            .map_or("", |(_, value)| value)
    }

    pub fn is_marked(&self, attribute: &str) -> bool {
        self.attribute(attribute).eq_ignore_ascii_case("true")
    }

    /// `None` if the attribute is absent or empty.
    pub fn figure(&self, attribute: &str) -> Result<Option<i64>, Fault> {
        self.whole_number(self.attribute(attribute), attribute)
    }

    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.children.iter()
    }

    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children().find(|child| child.name == name)
    }

    /// That of a child; empty if there is none.
    pub fn text_of(&self, name: &str) -> &str {
        self.child(name).map_or("", |child| &child.text)
    }

    pub fn says(&self, name: &str) -> bool {
        self.text_of(name).eq_ignore_ascii_case("true")
    }

    /// That in a child; `None` if there is none or it is empty.
    pub fn number(&self, name: &str) -> Result<Option<i64>, Fault> {
        self.child(name)
            .map_or(Ok(None), |child| child.whole_number(&child.text, name))
    }

    fn whole_number(&self, text: &str, what: &str) -> Result<Option<i64>, Fault> {
        let number = text
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
            .map(|number| number as i64);
        match number {
            None if !text.is_empty() => {
                Err(self.fault(format!("\"{}\" is not a number that {what} can be", tidy(text))))
            }
            number => Ok(number),
        }
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::Line {
            line: self.line,
            cause: cause.into(),
        }
    }
}
