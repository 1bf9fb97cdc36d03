//! Values that change with the date, and spans of dates.

use jiff::civil::Date;

/// Each value holds from its date until the next one's.
#[derive(Clone, Debug, PartialEq)]
pub struct Dated<T> {
    /// These are in order of date.
    changes: Vec<DatedValue<T>>,
}

#[derive(Clone, Debug, PartialEq)]
struct DatedValue<T> {
    from: Date,
    value: T,
}

impl<T> Default for Dated<T> {
    fn default() -> Self {
        Self { changes: Vec::new() }
    }
}

impl<T> Dated<T> {
    pub fn always(value: T) -> Self {
        let mut dated = Self::default();
        dated.set(Date::MIN, value);
        dated
    }

    /// Of two values that are set for one date, the second holds.
    pub fn set(&mut self, from: Date, value: T) {
        self.changes.insert(self.count_until(from), DatedValue { from, value });
    }

    /// It is `None` before the first change.
    pub fn on(&self, date: Date) -> Option<&T> {
        let last = self.count_until(date).checked_sub(1)?;
        Some(&self.changes[last].value)
    }

    /// Lists every value that it ever has.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.changes.iter().map(|change| &change.value)
    }

    pub(super) fn last_change(&self) -> Option<Date> {
        self.changes.last().map(|change| change.from)
    }

    fn count_until(&self, date: Date) -> usize {
        self.changes.partition_point(|change| change.from <= date)
    }
}

/// It includes both of its ends, and an end that is `None` is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    pub start: Option<Date>,
    pub end: Option<Date>,
}

impl Period {
    pub fn of_years(first: Option<i16>, last: Option<i16>) -> Self {
        Self {
            start: first.map(new_year),
            end: last.map(|year| new_year(year).last_of_year()),
        }
    }

    pub fn contains(self, date: Date) -> bool {
        self.start.is_none_or(|start| start <= date) && self.end.is_none_or(|end| date <= end)
    }
}

/// Gives the first day of the year. A year beyond the calendar counts as the calendar's first or last.
pub fn new_year(year: i16) -> Date {
    jiff::civil::date(year.clamp(Date::MIN.year(), Date::MAX.year()), 1, 1)
}
