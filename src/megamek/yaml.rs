//! YAML, read into a tree that keeps each value's line. Every scalar stays text, so a world called `007` or `No` is
//! not taken for a number or a truth value.

use std::str::FromStr;

use granit_parser::{Event, Parser, ScalarStyle};

use super::ReadError;
use super::text::TextLine;
use super::xml::clean_name;

const DEEPEST_NESTING: usize = 32;
/// These stand for a value that is not known. R, which wrote some of MekHQ's files, has words that begin with `.na`.
const NULL_WORDS: [&str; 3] = ["", "~", "null"];

#[derive(Debug)]
pub struct YamlNode {
    line: usize,
    content: YamlContent,
}

#[derive(Debug)]
enum YamlContent {
    Null,
    Text(String),
    List(Vec<YamlNode>),
    /// Its keys and values take turns.
    Map(Vec<YamlNode>),
}

/// Returns the root of the first document.
pub fn parse(text: &str) -> Result<YamlNode, ReadError> {
    let mut open: Vec<YamlNode> = Vec::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| ReadError::Line {
            line: error.marker().line(),
            cause: error.info(),
        })?;
        let node = |content| YamlNode {
            line: span.start.line(),
            content,
        };
        let finished = match event {
            Event::Scalar {
                value,
                style: ScalarStyle::Plain { .. },
                ..
            } if is_null(&value) => Some(node(YamlContent::Null)),
            Event::Scalar { value, .. } => Some(node(YamlContent::Text(value.into_owned()))),
            Event::SequenceStart { .. } => {
                open.push(node(YamlContent::List(Vec::new())));
                None
            }
            Event::MappingStart { .. } => {
                open.push(node(YamlContent::Map(Vec::new())));
                None
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => open.pop(),
            Event::Alias { .. } => {
                return Err(node(YamlContent::Null).fault("it uses a YAML alias, which MekHQ's files never do"));
            }
            _ => None,
        };
        if open.len() > DEEPEST_NESTING {
            return Err(ReadError::TooMany(DEEPEST_NESTING, "levels of nesting"));
        }
        if let Some(finished) = finished {
            match open.last_mut().map(|parent| &mut parent.content) {
                Some(YamlContent::List(children) | YamlContent::Map(children)) => children.push(finished),
                _ => return Ok(finished),
            }
        }
    }
    Err(ReadError::Missing("content".into()))
}

fn is_null(text: &str) -> bool {
    text.starts_with(".na") || NULL_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

impl YamlNode {
    /// Lists the keys and the values of a map. Anything else has none.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (&Self, &Self)> {
        let children = match &self.content {
            YamlContent::Map(children) => children.as_slice(),
            _ => &[],
        };
        children.chunks_exact(2).map(|pair| (&pair[0], &pair[1]))
    }

    /// Gives the value of a key, which may be in any case. MekHQ may wrap any value in a map that names its source, and
    /// that wrapping is taken off.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let value = self.child(key)?;
        let is_wrapped = value.child("source").is_some() || value.child("value").is_some();
        let value = if is_wrapped { value.child("value")? } else { value };
        (!matches!(value.content, YamlContent::Null)).then_some(value)
    }

    pub fn require(&self, key: &str) -> Result<&Self, ReadError> {
        self.get(key).ok_or_else(|| ReadError::Missing(key.into()))
    }

    /// A single value counts as a list of one.
    pub fn items(&self) -> impl Iterator<Item = &Self> {
        let items = match &self.content {
            YamlContent::List(items) => items.as_slice(),
            _ => std::slice::from_ref(self),
        };
        items.iter().filter(|item| !matches!(item.content, YamlContent::Null))
    }

    /// Lists the items under a key, of which there are none if the key is absent.
    pub fn list(&self, key: &str) -> impl Iterator<Item = &Self> {
        self.get(key).into_iter().flat_map(Self::items)
    }

    /// Fails if the text has bytes that are not UTF-8.
    pub fn text(&self) -> Result<&str, ReadError> {
        let YamlContent::Text(text) = &self.content else {
            return Err(self.fault("a single value is due here"));
        };
        let line = TextLine {
            number: self.line,
            text: text.trim(),
        };
        line.check_encoding()?;
        Ok(line.text)
    }

    /// Gives the text on one line, and no longer than can be shown.
    pub fn name(&self) -> Result<String, ReadError> {
        self.text().map(clean_name)
    }

    /// `what` ends the sentence "... is not", for the error.
    pub fn parse<T: FromStr>(&self, what: &str) -> Result<T, ReadError> {
        self.text()?.parse().map_err(|_| self.is_not(what))
    }

    pub fn is_not(&self, what: &str) -> ReadError {
        match self.name() {
            Ok(text) => self.fault(format!("\"{text}\" is not {what}")),
            Err(fault) => fault,
        }
    }

    pub fn fault(&self, cause: impl Into<String>) -> ReadError {
        ReadError::Line {
            line: self.line,
            cause: cause.into(),
        }
    }

    /// Of two entries with one key, the later counts.
    fn child(&self, key: &str) -> Option<&Self> {
        let is_key = |node: &Self| matches!(&node.content, YamlContent::Text(text) if text.eq_ignore_ascii_case(key));
        let (_, value) = self.entries().rfind(|(name, _)| is_key(name))?;
        Some(value)
    }
}
