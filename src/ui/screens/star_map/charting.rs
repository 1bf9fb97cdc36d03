//! Makes charts off the window's thread, and keeps the last one in view until the next is ready.

use std::sync::Arc;

use eframe::egui::{Context, TextureHandle, TextureOptions};

use super::chart::{Chart, ChartQuery};
use crate::ui::background::BackgroundJob;

#[derive(Default)]
pub struct Charting {
    ready: Option<ReadyChart>,
    job: Option<BackgroundJob<(), Chart>>,
    /// This is what the last job was given. It is not tried again if that job failed.
    asked: Option<ChartQuery>,
}

#[derive(Clone)]
pub struct ReadyChart {
    pub chart: Arc<Chart>,
    pub glow: TextureHandle,
}

impl Charting {
    /// Returns the newest chart of the map that is `wanted`, which may be that of another date for a moment.
    pub fn update(&mut self, context: &Context, wanted: &ChartQuery) -> Option<ReadyChart> {
        if let Some(end) = self.job.as_mut().and_then(BackgroundJob::poll_quietly) {
            self.job = None;
            self.ready = end.ok().map(|chart| self.make_ready(context, chart));
        }
        // One job runs at a time, so that a drag through the years does not start one for each of them.
        if self.job.is_none() && self.asked.as_ref() != Some(wanted) {
            let query = wanted.clone();
            let earlier = self.ready.as_ref().map(|ready| ready.chart.territory.clone());
            self.job = Some(BackgroundJob::start_quietly(context, || Chart::of(query, earlier)));
            self.asked = Some(wanted.clone());
        }
        self.ready
            .clone()
            .filter(|ready| ready.chart.query.is_of_map(&wanted.map))
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    fn make_ready(&self, context: &Context, chart: Chart) -> ReadyChart {
        let glow = match &self.ready {
            Some(last) if Arc::ptr_eq(&last.chart.territory, &chart.territory) => last.glow.clone(),
            _ => context.load_texture("borders", chart.territory.glow.image.clone(), TextureOptions::LINEAR),
        };
        ReadyChart {
            chart: Arc::new(chart),
            glow,
        }
    }
}
