//! How the force's machines are painted.

/// It changes nothing but the pictures.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Livery {
    /// These are its red, green and blue. With none, the force wears its faction's colour.
    pub colour: Option<[u8; 3]>,
    /// This is the path of a picture under `images/camo` in the player's folder. It takes the place of the colour
    /// wherever that picture is to be had.
    pub camouflage: Option<String>,
}

impl super::Campaign {
    pub fn livery(&self) -> &Livery {
        &self.live.livery
    }
}
