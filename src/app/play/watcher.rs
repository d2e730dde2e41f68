//! The bot, keeping pace with a stream that is being watched.

use super::effects::Effects;
use crate::app::conveyor::Conveyor;
use crate::bot::Demo;
use crate::game::Event;

#[derive(Default)]
pub struct Watcher {
    pub demo: Demo,
    pub effects: Effects,
    /// The lines that it had when it last topped out.
    pub lost_at: Option<u32>,
    /// The number of the piece that it is placing.
    placing: Option<u64>,
    cuts: u64,
}

impl Watcher {
    /// Places every piece that has left play, and plans for the one in play.
    pub fn follow(&mut self, conveyor: &Conveyor, seconds: f32) {
        let (queue, is_racing) = (conveyor.queue(), conveyor.is_racing());
        if self.cuts != conveyor.cuts() || is_racing {
            *self = Self { cuts: conveyor.cuts(), ..Self::default() };
        }
        self.effects.tick(seconds);
        if is_racing || queue.is_empty() {
            return;
        }
        for number in self.placing.map_or(queue.start, |placed| placed + 1)..=queue.start {
            let (lines, events) = (self.demo.score().lines, self.demo.commit());
            if events.iter().any(|event| matches!(event, Event::Ended(_))) {
                self.lost_at = Some(lines);
            }
            self.effects.add(events);
            if let Some(deal) = conveyor.stream().tape().get(number) {
                self.demo.plan(deal.piece);
            }
            self.placing = Some(number);
        }
    }
}
