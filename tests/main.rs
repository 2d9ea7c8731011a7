//! End-to-end tests, which drive the built binary as a user does.

mod support;

mod shipped;
