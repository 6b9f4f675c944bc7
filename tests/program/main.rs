//! The program, through its command line.

mod grade;
mod grade_copies;
mod grade_kit;
mod grade_ride;
