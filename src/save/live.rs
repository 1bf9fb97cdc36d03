//! Between the running game's types and those of the format that is written.
//!
//! Each pairing names every field or variant, so a change to a live type does not compile until it says here how it is
//! saved. A live name that differs from the saved one is given as `saved = live`.

mod battle;
mod board;
mod campaign;
mod condition;
mod contract;
mod design;
mod field;
mod force;
mod in_progress;
mod operation;
mod people;
mod replay;
mod setting;
mod workshop;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::sync::Arc;

use crate::roster::CopyOnWrite;

pub use campaign::{restore_campaign, save_campaign};
#[cfg(test)]
pub use condition::layout_today;

/// A type of the file format that stands for the type `Live`.
trait SavedForm<Live>: Sized {
    fn save(live: &Live) -> Self;

    /// The error says what is wrong with the file, and where.
    fn restore(self) -> Result<Live, String>;
}

/// Restores one part of something, and puts the part's name in front of any fault.
fn restore_part<Live>(name: impl std::fmt::Display, saved: impl SavedForm<Live>) -> Result<Live, String> {
    saved.restore().map_err(|fault| format!("{name}: {fault}"))
}

/// Pairs two structs field by field.
macro_rules! same_fields {
    ($saved:ident for $live:path: $($field:ident $(= $live_field:ident)?),* $(,)?) => {
        same_fields!(@paired $saved, $live, $([$field $($live_field)? $field])*);
    };
    // The second name in each bracket is the live one, whether it was given or is the saved name again.
    (@paired $saved:ident, $live:path, $([$field:ident $live_field:ident $($_again:ident)?])*) => {
        impl SavedForm<$live> for $crate::save::v2::$saved {
            fn save(live: &$live) -> Self {
                Self { $($field: SavedForm::save(&live.$live_field)),* }
            }

            fn restore(self) -> Result<$live, String> {
                type Live = $live;
                Ok(Live { $($live_field: $crate::save::live::restore_part(stringify!($field), self.$field)?),* })
            }
        }
    };
}

/// Pairs two enums variant by variant. After `except`, a live variant that has no saved twin gives the arm that saves
/// it and the arm that restores it.
macro_rules! same_variants {
    (
        $saved:ident for $live:path:
        $($variant:ident $(= $live_variant:ident)? $(($item:ident))? $({ $($field:ident),* })?),* $(,)?
        $(; except $from_live:pat => $to_saved:expr, $from_saved:pat => $to_live:expr $(,)?)?
    ) => {
        same_variants!(@paired $saved, $live, [$($from_live => $to_saved, $from_saved => $to_live)?] $([$variant $($live_variant)? $variant] $(($item))? $({ $($field),* })?;)*);
    };
    // The second name in each bracket is the live one, whether it was given or is the saved name again.
    (
        @paired $saved:ident, $live:path,
        [$($from_live:pat => $to_saved:expr, $from_saved:pat => $to_live:expr)?]
        $([$variant:ident $live_variant:ident $($_again:ident)?] $(($item:ident))? $({ $($field:ident),* })?;)*
    ) => {
        impl SavedForm<$live> for $crate::save::v2::$saved {
            fn save(live: &$live) -> Self {
                type Live = $live;
                match live {
                    $($from_live => $to_saved,)?
                    $(Live::$live_variant $(($item))? $({ $($field),* })? => {
                        Self::$variant $((SavedForm::save($item)))? $({ $($field: SavedForm::save($field)),* })?
                    })*
                }
            }

            fn restore(self) -> Result<$live, String> {
                type Live = $live;
                Ok(match self {
                    $($from_saved => $to_live,)?
                    $(Self::$variant $(($item))? $({ $($field),* })? => {
                        Live::$live_variant $(($item.restore()?))? $({ $($field: $field.restore()?),* })?
                    })*
                })
            }
        }
    };
}

/// Saves a type that wraps one value as that value.
macro_rules! bare_value {
    ($saved:ty: $($live:path),* $(,)?) => {
        $(impl SavedForm<$live> for $saved {
            fn save(live: &$live) -> Self {
                SavedForm::save(&live.0)
            }

            fn restore(self) -> Result<$live, String> {
                Ok($live(self.restore()?))
            }
        })*
    };
}

use {bare_value, same_fields, same_variants};

macro_rules! saved_as_it_is {
    ($($plain:ty),*) => {
        $(impl SavedForm<$plain> for $plain {
            fn save(live: &Self) -> Self {
                live.to_owned()
            }

            fn restore(self) -> Result<Self, String> {
                Ok(self)
            }
        })*
    };
}

saved_as_it_is!(
    bool,
    u8,
    u16,
    u32,
    u64,
    usize,
    i8,
    i16,
    i32,
    i64,
    f32,
    f64,
    String,
    jiff::civil::Date
);

impl<Live, Saved: SavedForm<Live>> SavedForm<Arc<Live>> for Saved {
    fn save(live: &Arc<Live>) -> Self {
        <Saved as SavedForm<Live>>::save(live)
    }

    fn restore(self) -> Result<Arc<Live>, String> {
        <Saved as SavedForm<Live>>::restore(self).map(Arc::new)
    }
}

impl<Live, Saved: SavedForm<Live>> SavedForm<CopyOnWrite<Live>> for Saved {
    fn save(live: &CopyOnWrite<Live>) -> Self {
        <Saved as SavedForm<Live>>::save(live)
    }

    fn restore(self) -> Result<CopyOnWrite<Live>, String> {
        <Saved as SavedForm<Live>>::restore(self).map(CopyOnWrite::from)
    }
}

impl<Live, Saved: SavedForm<Live>> SavedForm<Option<Live>> for Option<Saved> {
    fn save(live: &Option<Live>) -> Self {
        live.as_ref().map(Saved::save)
    }

    fn restore(self) -> Result<Option<Live>, String> {
        self.map(Saved::restore).transpose()
    }
}

impl<Live, Saved: SavedForm<Live>> SavedForm<Vec<Live>> for Vec<Saved> {
    fn save(live: &Vec<Live>) -> Self {
        live.iter().map(Saved::save).collect()
    }

    fn restore(self) -> Result<Vec<Live>, String> {
        let mut restored = Vec::with_capacity(self.len());
        for (index, saved) in self.into_iter().enumerate() {
            restored.push(restore_part(format_args!("entry {}", index + 1), saved)?);
        }
        Ok(restored)
    }
}

impl<Live, Saved: SavedForm<Live>, const N: usize> SavedForm<[Live; N]> for [Saved; N] {
    fn save(live: &[Live; N]) -> Self {
        live.each_ref().map(Saved::save)
    }

    fn restore(self) -> Result<[Live; N], String> {
        let restored: Vec<Live> = Vec::from(self).restore()?;
        restored.try_into().map_err(|_| format!("there must be {N} of them"))
    }
}

impl<Live: Ord, Saved: SavedForm<Live> + Ord> SavedForm<BTreeSet<Live>> for BTreeSet<Saved> {
    fn save(live: &BTreeSet<Live>) -> Self {
        live.iter().map(Saved::save).collect()
    }

    fn restore(self) -> Result<BTreeSet<Live>, String> {
        self.into_iter().map(Saved::restore).collect()
    }
}

impl<LiveKey, Live, SavedKey, Saved> SavedForm<BTreeMap<LiveKey, Live>> for BTreeMap<SavedKey, Saved>
where
    LiveKey: Ord,
    SavedKey: SavedForm<LiveKey> + Ord + Debug,
    Saved: SavedForm<Live>,
{
    fn save(live: &BTreeMap<LiveKey, Live>) -> Self {
        live.iter()
            .map(|(key, value)| (SavedKey::save(key), Saved::save(value)))
            .collect()
    }

    fn restore(self) -> Result<BTreeMap<LiveKey, Live>, String> {
        let mut restored = BTreeMap::new();
        for (key, saved) in self {
            let value = restore_part(format_args!("{key:?}"), saved)?;
            restored.insert(key.restore()?, value);
        }
        Ok(restored)
    }
}

impl<LiveA, LiveB, A: SavedForm<LiveA>, B: SavedForm<LiveB>> SavedForm<(LiveA, LiveB)> for (A, B) {
    fn save((first, second): &(LiveA, LiveB)) -> Self {
        (A::save(first), B::save(second))
    }

    fn restore(self) -> Result<(LiveA, LiveB), String> {
        Ok((self.0.restore()?, self.1.restore()?))
    }
}
