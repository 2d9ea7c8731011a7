//! The protocols by which helpers are called and reply, one file each.

mod heuristic;
mod kattis;
mod spec;
mod testlib;

use model::Protocol;
pub use spec::{GeneratorCall, HelperFiles, ProtocolSpec, Reply};

pub fn spec_of(protocol: Protocol) -> &'static ProtocolSpec {
    match protocol {
        Protocol::Testlib => &testlib::SPEC,
        Protocol::Kattis => &kattis::SPEC,
        Protocol::Heuristic => &heuristic::SPEC,
    }
}
