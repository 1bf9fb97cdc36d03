//! The names that a player gives to a force, a formation or a person.

use super::Refusal;

pub(super) const LONGEST_NAME: usize = 80;

/// Whether a character would break a line, drive a terminal, or turn round the text that follows it.
pub fn is_control_character(letter: char) -> bool {
    let separates_lines = matches!(letter, '\u{2028}' | '\u{2029}');
    let sets_direction = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || separates_lines || sets_direction
}

/// Spaces and line breaks round a name do not count, since it is trimmed before it is kept.
pub(super) fn check_name(name: &str) -> Result<(), Refusal> {
    check_name_length(name)?;
    if name.trim().contains(is_control_character) {
        return Err(Refusal::ControlCharacter);
    }
    Ok(())
}

/// This is all that is asked of a name in a save, which may be older than the rule on control characters.
pub(super) fn check_name_length(name: &str) -> Result<(), Refusal> {
    if (1..=LONGEST_NAME).contains(&name.trim().chars().count()) {
        Ok(())
    } else {
        Err(Refusal::BadName(LONGEST_NAME))
    }
}

/// Checks a name that may be left empty, such as a callsign.
pub(super) fn check_optional_name(name: &str, what: &'static str) -> Result<(), Refusal> {
    if name.trim().chars().count() > LONGEST_NAME {
        Err(Refusal::TooLong {
            what,
            most: LONGEST_NAME,
        })
    } else if name.trim().contains(is_control_character) {
        Err(Refusal::ControlCharacter)
    } else {
        Ok(())
    }
}
