//! Keeps what a screen has sorted, summed or checked until the campaign may have changed, so that a frame's own work
//! does not grow with the force or its history.

use std::panic::Location;
use std::sync::Arc;

use eframe::egui::util::IdTypeMap;
use eframe::egui::{Context, Id, Ui};

#[derive(Clone, Default)]
struct FrameMemo(IdTypeMap);

/// `make` is called again only after [`forget`], or with another `key`. It must go by the campaign and `key` alone.
#[track_caller]
pub fn remembered<Key, T>(ui: &Ui, key: &Key, make: impl FnOnce() -> T) -> Arc<T>
where
    Key: Clone + PartialEq + Send + Sync + 'static,
    T: Send + Sync + 'static,
{
    let id = ui.next_auto_id().with(Location::caller());
    let kept = with_memo(ui, |memo| memo.get_temp::<(Arc<Key>, Arc<T>)>(id));
    if let Some((kept_key, value)) = kept
        && *kept_key == *key
    {
        return value;
    }
    let value = Arc::new(make());
    with_memo(ui, |memo| {
        memo.insert_temp(id, (Arc::new(key.clone()), value.clone()));
    });
    value
}

pub fn forget(context: &Context) {
    with_memo(context, IdTypeMap::clear);
}

fn with_memo<R>(context: &Context, work: impl FnOnce(&mut IdTypeMap) -> R) -> R {
    context.data_mut(|data| work(&mut data.get_temp_mut_or_default::<FrameMemo>(Id::NULL).0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_worked_out_again_only_for_another_key_or_after_a_change() {
        let context = Context::default();
        let mut made = 0;
        let mut show = |key: u8| {
            let frame = context.run_ui(Default::default(), |ui| drop(remembered(ui, &key, || made += 1)));
            frame.drop_without_applying_deltas();
            made
        };
        assert_eq!([show(0), show(0), show(1), show(1)], [1, 1, 2, 2]);
        forget(&context);
        assert_eq!([show(1), show(1)], [3, 3]);
    }
}
