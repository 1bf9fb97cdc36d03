//! Builds the tree of wanted elements from the parser's events, within limits.

use quick_xml::escape;
use quick_xml::events::BytesStart;

use super::ElementFilter;
use super::element::{Attribute, Element, SkippedElement, clean_name, is_blank};
use crate::megamek::{MEGABYTE, ReadError};

const DEEPEST_NESTING: usize = 128;
const MOST_ATTRIBUTES: usize = 200;
const LONGEST_TAG: usize = 200;
/// This holds for all that is kept at one time.
const MOST_MEMORY: usize = 64 * MEGABYTE as usize;
/// These are about the bytes of memory that an element and a string take, beyond their letters.
const ELEMENT_OVERHEAD: usize = 200;
const STRING_OVERHEAD: usize = 40;

#[derive(Default)]
pub struct TreeBuilder {
    /// The lower-case names of the elements that have begun and not ended.
    open_names: Vec<String>,
    /// The wanted ones among those elements, which are always the outermost.
    open_elements: Vec<OpenElement>,
    /// The outermost open element that is not wanted, if there is one.
    skipping: Option<Skipping>,
    memory_used: usize,
}

struct OpenElement {
    element: Element,
    /// The memory in use goes back to this if the element is dropped.
    memory_before: usize,
}

struct Skipping {
    element: SkippedElement,
    holds_value: bool,
}

impl TreeBuilder {
    pub fn innermost(&self) -> Option<&str> {
        self.open_names.last().map(String::as_str)
    }

    pub fn open(&mut self, tag: &BytesStart, line: usize, filter: &impl ElementFilter) -> Result<(), String> {
        let name = tag.name().0;
        if self.open_names.len() == DEEPEST_NESTING {
            return Err(format!(
                "its elements are nested deeper than the limit of {DEEPEST_NESTING}"
            ));
        }
        if name.len() > LONGEST_TAG {
            return Err(format!(
                "a tag's name is longer than the limit of {LONGEST_TAG} letters"
            ));
        }
        let is_root = self.open_names.is_empty();
        self.open_names.push(name.to_lowercase());
        if self.skipping.is_some() || !is_root && !filter.wants(&self.path()) {
            self.skip(tag);
            return Ok(());
        }
        let element = Element {
            name: name.to_lowercase(),
            line,
            attributes: attributes(tag)?,
            ..Element::default()
        };
        let memory = tag.len() + ELEMENT_OVERHEAD + 2 * STRING_OVERHEAD * element.attributes.len();
        self.open_elements.push(OpenElement {
            element,
            memory_before: self.memory_used,
        });
        self.use_memory(memory)
    }

    pub fn add_text(&mut self, text: &str) -> Result<(), String> {
        if let Some(skipping) = &mut self.skipping {
            skipping.holds_value = skipping.holds_value || !is_blank(text);
            return Ok(());
        }
        let Some(OpenElement { element, .. }) = self.open_elements.last_mut() else {
            return Ok(());
        };
        let is_indentation = text.trim().is_empty() && (element.text.is_empty() || element.text.ends_with('\n'));
        if is_indentation {
            return Ok(());
        }
        element.text.push_str(text);
        self.use_memory(text.len())
    }

    /// Returns the root when that is what ends.
    pub fn close(
        &mut self,
        name: &str,
        line: usize,
        filter: &mut impl ElementFilter,
    ) -> Result<Option<Element>, ReadError> {
        let fault = |cause| ReadError::Line { line, cause };
        if self.innermost() != Some(&name.to_lowercase()) {
            let due = self.innermost().unwrap_or("");
            return Err(fault(format!("</{}> comes where </{due}> is due", clean_name(name))));
        }
        if self.skipping.is_some() {
            if self.skipped_depth() == 1 {
                self.finish_skipping().map_err(fault)?;
            }
        } else if let Some(OpenElement {
            mut element,
            memory_before,
        }) = self.open_elements.pop()
        {
            element.text = element.text.trim().into();
            element.children.shrink_to_fit();
            if self.open_elements.is_empty() {
                return Ok(Some(element));
            }
            match (filter.finish(&self.path(), element)?, self.open_elements.last_mut()) {
                (Some(element), Some(parent)) => parent.element.children.push(element),
                _ => self.memory_used = memory_before,
            }
        }
        self.open_names.pop();
        Ok(None)
    }

    fn path(&self) -> Vec<&str> {
        self.open_names.iter().map(String::as_str).collect()
    }

    /// This is 1 in the outermost element that is skipped, 2 in its children, and so on.
    fn skipped_depth(&self) -> usize {
        self.open_names.len() - self.open_elements.len()
    }

    fn skip(&mut self, tag: &BytesStart) {
        let is_child = self.skipped_depth() == 2;
        let skipping = self.skipping.get_or_insert_with(|| Skipping {
            element: SkippedElement {
                name: tag.name().0.into(),
                child_count: 0,
            },
            holds_value: false,
        });
        if is_child {
            skipping.element.child_count += 1;
        }
        if !skipping.holds_value {
            let mut attributes = tag.attributes();
            let mut readable = attributes.with_checks(false).map_while(Result::ok);
            skipping.holds_value = readable.any(|attribute| !is_blank(&attribute.value));
        }
    }

    fn finish_skipping(&mut self) -> Result<(), String> {
        if let Some(Skipping {
            element,
            holds_value: true,
        }) = self.skipping.take()
            && let Some(parent) = self.open_elements.last_mut()
        {
            let memory = element.name.len() + 2 * STRING_OVERHEAD;
            parent.element.skipped.push(element);
            self.use_memory(memory)?;
        }
        Ok(())
    }

    fn use_memory(&mut self, bytes: usize) -> Result<(), String> {
        self.memory_used += bytes;
        if self.memory_used > MOST_MEMORY {
            let limit = MOST_MEMORY as u64 / MEGABYTE;
            return Err(format!("what is read of it comes to more than the limit of {limit} MB"));
        }
        Ok(())
    }
}

fn attributes(tag: &BytesStart) -> Result<Vec<Attribute>, String> {
    let name = || tag.name().0.to_lowercase();
    let mut attributes = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| format!("in <{}>, {error}", name()))?;
        if attributes.len() == MOST_ATTRIBUTES {
            return Err(format!(
                "<{}> has more than the limit of {MOST_ATTRIBUTES} attributes",
                name()
            ));
        }
        attributes.push(Attribute {
            name: attribute.key.0.into(),
            value: unescape(&attribute.value).trim().into(),
        });
    }
    attributes.shrink_to_fit();
    Ok(attributes)
}

/// An ampersand that begins no reference stands for itself.
pub fn unescape(raw: &str) -> String {
    let mut pieces = raw.split('&');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let piece = format!("&{piece}");
        text.push_str(escape::unescape(&piece).as_deref().unwrap_or(&piece));
    }
    text
}
