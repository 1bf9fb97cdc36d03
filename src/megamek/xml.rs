//! XML, plain or gzipped, read as a stream. Only the wanted elements are kept, so that a large file takes little memory.

mod element;
mod stream;
mod tree;

use std::error::Error;
use std::io::{BufRead, Read, Seek};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::encoding::{DecodingReader, EncodingError};
use quick_xml::events::{BytesDecl, Event};

use super::ReadError;
use stream::LimitedReader;
use tree::TreeBuilder;

pub use element::{Element, clean_name, is_blank};

/// Chooses what is kept of a document. A path is the lower-case names from the root down to an element.
pub trait ElementFilter {
    /// An element that is not wanted is skipped with all that is in it.
    fn wants(&self, path: &[&str]) -> bool;

    /// Is given each wanted element as it ends. What it gives back stays in the tree.
    fn finish(&mut self, _path: &[&str], element: Element) -> Result<Option<Element>, ReadError> {
        Ok(Some(element))
    }
}

/// Returns the root element.
pub fn read(mut source: impl Read + Seek, filter: &mut impl ElementFilter) -> Result<Element, ReadError> {
    stream::check_size(&mut source)?;
    let result = parse(stream::unpack(&mut source)?, filter);
    // The decoder works ahead of the parser, so the parser's line is only the earliest that the fault can be on.
    if let Err(ReadError::Undecodable { line, encoding }) = result {
        let line = stream::first_undecodable_line(&mut source, encoding).unwrap_or(line);
        return Err(ReadError::Undecodable { line, encoding });
    }
    result
}

fn parse(mut bytes: impl BufRead, filter: &mut impl ElementFilter) -> Result<Element, ReadError> {
    // An editor that adds a byte-order mark leaves the old declaration as it was, so the mark outranks it.
    let mut may_declare_encoding = Encoding::for_bom(bytes.fill_buf()?).is_none();
    let mut reader = Reader::from_reader(LimitedReader::new(DecodingReader::new(bytes)));
    let config = reader.config_mut();
    // MegaMek leaves the ampersands in names as they are.
    config.allow_dangling_amp = true;
    // The tree builder checks end tags itself, without regard to case.
    config.check_end_names = false;
    config.expand_empty_elements = true;

    let mut tree = TreeBuilder::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        let line = reader.get_mut().begin_event();
        let fault = |cause: String| ReadError::Line { line, cause };
        let event = reader
            .read_event_into(&mut buffer)
            .map_err(|error| parser_fault(&error, line))?;
        let is_text = matches!(event, Event::Text(_));
        match event {
            Event::Decl(declaration) if may_declare_encoding => {
                let decoder = reader.get_mut().inner_mut();
                if decoder.encoding() == UTF_8
                    && let Some(encoding) = declared_encoding(&declaration).map_err(fault)?
                {
                    decoder.set_encoding(encoding);
                }
            }
            Event::Start(tag) => tree.open(&tag, line, filter).map_err(fault)?,
            Event::End(tag) => {
                if let Some(root) = tree.close(tag.name().0, line, filter)? {
                    return Ok(root);
                }
            }
            Event::Text(text) if tree.innermost().is_none() && !text.trim().is_empty() => {
                return Err(fault(
                    "it is not XML, as MekHQ's campaigns and MegaMek's lists are".into(),
                ));
            }
            Event::Text(text) => tree.add_text(&text).map_err(fault)?,
            Event::CData(text) => tree.add_text(&text).map_err(fault)?,
            Event::GeneralRef(name) => tree
                .add_text(&tree::unescape(&format!("&{};", &*name)))
                .map_err(fault)?,
            Event::DocType(text) if text.to_uppercase().contains("<!ENTITY") => {
                return Err(fault(
                    "it declares XML entities, which neither MekHQ nor MegaMek writes".into(),
                ));
            }
            Event::Eof => {
                return Err(fault(match tree.innermost() {
                    Some(name) => format!("it ends inside <{name}>, so it has been cut short"),
                    None => "it is empty".into(),
                }));
            }
            _ => {}
        }
        // The decoder panics if its encoding is changed after the document's first `>`.
        may_declare_encoding &= is_text;
    }
}

fn declared_encoding(declaration: &BytesDecl) -> Result<Option<&'static Encoding>, String> {
    if declaration.contains('>') {
        return Err("its XML declaration is damaged".into());
    }
    let Some(Ok(label)) = declaration.encoding() else {
        return Ok(None);
    };
    match declaration.encoder() {
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says, and this makes it UTF-8.
        Some(encoding) => Ok(Some(encoding.output_encoding())),
        None => Err(format!(
            "it declares the encoding \"{}\", which Muster does not know; save it as UTF-8",
            clean_name(&label)
        )),
    }
}

fn parser_fault(error: &quick_xml::Error, line: usize) -> ReadError {
    if let quick_xml::Error::Encoding(EncodingError::Other(encoding)) = error {
        return ReadError::Undecodable { line, encoding };
    }
    ReadError::Line {
        line,
        cause: error.source().unwrap_or(error).to_string(),
    }
}
