//! The campaigns of `saves/`, compiled in so that the start screen can offer them from any folder.

use super::SaveError;
use super::format::from_text;
use crate::campaign::Campaign;

pub struct Example {
    pub title: &'static str,
    pub about: &'static str,
    pub file: &'static str,
    text: &'static str,
}

pub const EXAMPLES: [Example; 3] = [
    Example {
        title: "Harrow Lancers",
        about: "A mercenary company: 12 Meks in three Lances",
        file: "mercenary-company.ron",
        text: include_str!("../../saves/mercenary-company.ron"),
    },
    Example {
        title: "Ash Fang Trinary",
        about: "Clan Wolf: 10 Meks, 5 vehicles and 5 fighters in three Stars",
        file: "clan-trinary.ron",
        text: include_str!("../../saves/clan-trinary.ron"),
    },
    Example {
        title: "Vigil of Dawn",
        about: "A ComStar Level III: 36 units of four kinds in six Level IIs",
        file: "comstar-level-iii.ron",
        text: include_str!("../../saves/comstar-level-iii.ron"),
    },
];

impl Example {
    pub fn open(&self) -> Result<Campaign, SaveError> {
        from_text(self.text).map_err(|fault| SaveError {
            path: self.file.into(),
            fault,
        })
    }
}
