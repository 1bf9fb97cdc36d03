//! Terms that several screens explain, and short ways to write a date or a sum.

use crate::money::CBills;

pub use crate::report::capitalised;

pub const PROGRAM_NAME: &str = "Muster";

pub const BV: &str = "Battle Value: a unit's fighting strength, with its damage and its crew's skill counted in.";
pub const SKILL: &str = "Gunnery / piloting: the numbers to reach on two dice, so lower is better. A regular is 4/5.";
pub const ANY_SKILL: &str =
    "The numbers to reach on two dice, so lower is better: gunnery / piloting for a crew, and one for any other trade.";
pub const TOE: &str = "Table of organisation and equipment: your units, and the formations that they are in.";
pub const C_BILLS: &str = "C-bills are money. A light Mek costs a few million, and its pilot a few thousand a month.";
pub const PROFIT: &str =
    "Profit is the change in net worth: cash and what the machines and spares would sell for, less debts.";
pub const SUCCESS: &str = "The work succeeds if the goal is met and the score is 0 or more on the last day, or if the \
    enemy is routed by then.";
pub const POINTS: &str = "What required forces are counted in. The Rules screen shows what each kind of unit scores.";

/// Writes a caption. A word whose capitals mean something, such as "IIs" or "McCarron", is left as it is, and so is a
/// letter that has no one capital.
pub(super) fn in_capitals(text: &str) -> String {
    let mut capitals = String::new();
    for word in text.split_inclusive([' ', '-', '(', '"', '“']) {
        let has_inner_capital = word.chars().skip(1).any(char::is_uppercase);
        for letter in word.chars() {
            if has_inner_capital || letter.to_uppercase().len() > 1 {
                capitals.push(letter);
            } else {
                capitals.extend(letter.to_uppercase());
            }
        }
    }
    capitals
}

/// Makes a sentence of an error's message, which may or may not be one already.
pub fn sentence(message: impl ToString) -> String {
    format!("{}.", capitalised(message.to_string().trim_end_matches('.')))
}

/// Whether `text` holds what was typed into a search field.
pub fn matches(text: &str, query: &str) -> bool {
    text.to_lowercase().contains(&query.trim().to_lowercase())
}

/// Writes a date as "14 Mar 3025".
pub fn short_date(date: jiff::civil::Date) -> String {
    date.strftime("%-d %b %Y").to_string()
}

/// Writes a sum as "4.1 M" or "−250 k", for where there is no room for every digit.
pub fn short_sum(sum: CBills) -> String {
    let units = [(1e9, " G"), (1e6, " M"), (1e3, " k")];
    let (unit, suffix) = units
        .into_iter()
        .find(|&(unit, _)| (sum.0 as f64).abs() >= unit)
        .unwrap_or((1.0, ""));
    format!("{}{suffix}", (sum.0 as f64 / unit * 10.0).round() / 10.0).replace('-', "−")
}

/// Writes a gain as "+4.1 M" and a loss as "−250 k".
pub fn signed_sum(sum: CBills) -> String {
    let sign = if sum > CBills::ZERO { "+" } else { "" };
    format!("{sign}{}", short_sum(sum))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_leaves_alone_the_words_that_capitals_would_spoil() {
        assert_eq!(in_capitals("Why 4 Level IIs"), "WHY 4 LEVEL IIs");
        assert_eq!(in_capitals("McCarron's Weiße Löwen"), "McCarron's WEIßE LÖWEN");
    }
}
