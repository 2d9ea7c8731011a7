//! Lets a message between the judge and a runner carry a [`Pid`].

use rustix::process::Pid;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

pub fn serialize<S: Serializer>(pid: &Pid, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_i32(pid.as_raw_pid())
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Pid, D::Error> {
    Pid::from_raw(i32::deserialize(deserializer)?).ok_or_else(|| Error::custom("no such process"))
}
