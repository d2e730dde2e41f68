//! What happened in a game, for the window to animate. The game never waits for an animation.

use super::field::ClearedRow;
use super::scoring::Clear;
use super::shape::Pose;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// Followed by `Locked(to)`.
    HardDropped {
        from: Pose,
        to: Pose,
    },
    /// Where the piece was before any rows went.
    Locked(Pose),
    /// Follows the `Locked` that scored. `rows` is empty for a T-spin that cleared nothing.
    Cleared {
        rows: Vec<ClearedRow>,
        clear: Clear,
    },
    /// The new level.
    LevelUp(u32),
    Ended(Ending),
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// A new piece overlapped the stack.
    BlockOut,
    /// A piece locked wholly above the visible rows.
    LockOut,
    /// The score attack's time ran out.
    TimeUp,
    /// The sprint's lines are cleared.
    Finished,
}
