//! These tests belong to no one command. They cover the manual, the shipped problems, and the
//! commands used together.

mod daily_loop;
mod editors;
mod manual;
mod shipped;
mod tutorial;
