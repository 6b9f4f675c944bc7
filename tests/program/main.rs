//! The program, through its command line.

mod export;
mod grade;
mod grade_copies;
mod grade_kit;
mod grade_ride;
mod output_files;
