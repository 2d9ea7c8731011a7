//! The protocols by which helpers are called and reply, one file each.

mod kattis;
mod spec;
mod testlib;

use model::Protocol;
pub use spec::{HelperFiles, ProtocolSpec, Rejection};

pub fn spec_of(protocol: Protocol) -> &'static ProtocolSpec {
    match protocol {
        Protocol::Testlib => &testlib::SPEC,
        Protocol::Kattis => &kattis::SPEC,
    }
}
