//! The lists of people's names, and each faction's mix of peoples.

use std::collections::BTreeMap;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord};

use crate::megamek::text::TextLine;
use crate::megamek::xml::clean_name;
use crate::megamek::{ReadError, has_extension};
use crate::universe::{Ethnicity, EthnicityId, NameLists, NameMixRow, Weighted};

/// In a mix's row, the weights of the given names follow the code, the label and the surname's weight.
const FIRST_GIVEN_COLUMN: usize = 3;

#[derive(Clone)]
pub enum NameList {
    Surnames,
    FemaleNames,
    MaleNames,
    /// It holds the mix's name in lower case.
    Mix(String),
}

impl NameList {
    /// Tells a list by its path below the folder `names`.
    pub fn at(path: &Path) -> Option<Self> {
        if !has_extension(path, "csv") {
            return None;
        }
        let name = path.file_stem()?.to_string_lossy().to_lowercase();
        let folder = path.parent()?.to_string_lossy().to_lowercase();
        match (folder.as_str(), name.as_str()) {
            ("factions", _) => Some(Self::Mix(name)),
            ("", "surnames") => Some(Self::Surnames),
            ("", "femalegivennames") => Some(Self::FemaleNames),
            ("", "malegivennames") => Some(Self::MaleNames),
            _ => None,
        }
    }
}

pub enum NameFile {
    Names {
        /// It gives the list of an ethnicity that these names belong in.
        list: fn(&mut Ethnicity) -> &mut Weighted<String>,
        names: BTreeMap<EthnicityId, Weighted<String>>,
    },
    Mix {
        name: String,
        rows: Weighted<NameMixRow>,
    },
}

impl NameFile {
    pub fn add_to(self, lists: &mut NameLists) {
        match self {
            Self::Names { list, names } => {
                for (id, names) in names {
                    *list(lists.ethnicities.entry(id).or_default()) = names;
                }
            }
            Self::Mix { name, rows } => {
                lists.mixes.insert(name, rows);
            }
        }
    }
}

pub fn read(list: &NameList, text: &str) -> Result<NameFile, ReadError> {
    match list {
        NameList::Surnames => read_names(text, |people| &mut people.surnames),
        NameList::FemaleNames => read_names(text, |people| &mut people.female_names),
        NameList::MaleNames => read_names(text, |people| &mut people.male_names),
        NameList::Mix(name) => read_mix(text, name),
    }
}

fn read_names(text: &str, list: fn(&mut Ethnicity) -> &mut Weighted<String>) -> Result<NameFile, ReadError> {
    let mut names: BTreeMap<EthnicityId, Weighted<String>> = BTreeMap::new();
    for_each_row(text, |row| {
        let name = row.cell(1);
        name.check_encoding()?;
        let id = EthnicityId(row.number(0, "an ethnic code")?);
        let weight = row.number(2, "a weight")?;
        if !name.text.is_empty() {
            names.entry(id).or_default().push(clean_name(name.text), weight);
        }
        Ok(())
    })?;
    if names.is_empty() {
        return Err(ReadError::Missing("names".into()));
    }
    Ok(NameFile::Names { list, names })
}

fn read_mix(text: &str, name: &str) -> Result<NameFile, ReadError> {
    let mut rows = Weighted::default();
    for_each_row(text, |row| {
        let surname = EthnicityId(row.number(0, "an ethnic code")?);
        let mut given = Weighted::default();
        for (column, code) in (FIRST_GIVEN_COLUMN..row.0.len()).zip(1..u16::MAX) {
            if !row.cell(column).text.is_empty() {
                given.push(EthnicityId(code), row.number(column, "a weight")?);
            }
        }
        rows.push(NameMixRow { surname, given }, row.number(2, "a weight")?);
        Ok(())
    })?;
    if rows.is_empty() {
        return Err(ReadError::Missing("peoples".into()));
    }
    Ok(NameFile::Mix {
        name: name.into(),
        rows,
    })
}

struct CsvRow(StringRecord);

impl CsvRow {
    /// A cell that the row lacks is empty.
    fn cell(&self, column: usize) -> TextLine<'_> {
        TextLine {
            number: self.0.position().map_or(0, |position| position.line() as usize),
            text: self.0.get(column).unwrap_or_default().trim(),
        }
    }

    fn number<T: std::str::FromStr>(&self, column: usize, what: &str) -> Result<T, ReadError> {
        let cell = self.cell(column);
        cell.parse(cell.text, what)
    }
}

/// Blank rows and comments are left out, and so is a first row that does not begin with a number, which is a header.
fn for_each_row(text: &str, mut read: impl FnMut(&CsvRow) -> Result<(), ReadError>) -> Result<(), ReadError> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .comment(Some(b'#'))
        .from_reader(text.as_bytes());
    let mut row = CsvRow(StringRecord::new());
    let mut is_first = true;
    while reader.read_record(&mut row.0).map_err(std::io::Error::from)? {
        if row.0.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        let is_header = is_first && row.cell(0).text.parse::<u16>().is_err();
        is_first = false;
        if !is_header {
            read(&row)?;
        }
    }
    Ok(())
}
