//! The time and memory that a problem's programs may use.

use std::time::Duration;

use base::units::Bytes;
use serde::Serialize;

use crate::turn::TurnLimits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Limits {
    /// The limit on CPU time, user and system together.
    pub time: Duration,
    /// The limit on peak resident memory, which is also the size of the stack.
    pub memory: Bytes,
    pub output: Bytes,
    pub turns: TurnLimits,
    pub helper_time: Duration,
    pub helper_memory: Bytes,
    pub build_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: Bytes::mib(256),
            output: Bytes::mib(64),
            turns: TurnLimits::default(),
            helper_time: Duration::from_secs(30),
            helper_memory: Bytes::mib(2048),
            build_time: Duration::from_secs(60),
        }
    }
}

impl Limits {
    /// These limits, with a helper's time and memory in place of a solution's.
    pub fn for_helper(self) -> Self {
        Self {
            time: self.helper_time,
            memory: self.helper_memory,
            turns: TurnLimits::default(),
            ..self
        }
    }

    /// These limits, raised to leave room for the checks of a debug build.
    pub fn for_debug(self) -> Self {
        Self {
            time: self.time * 5,
            memory: Bytes(self.memory.0 * 4),
            turns: self.turns.times(5),
            ..self
        }
    }
}
