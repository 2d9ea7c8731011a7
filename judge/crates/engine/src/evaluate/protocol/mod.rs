//! The protocols by which helpers are called and reply, one file each.

mod convention;
mod kattis;
mod testlib;

pub use convention::{Convention, HelperFiles, Rejection};
use model::Protocol;

pub fn convention_of(protocol: Protocol) -> &'static Convention {
    match protocol {
        Protocol::Testlib => &testlib::CONVENTION,
        Protocol::Kattis => &kattis::CONVENTION,
    }
}
