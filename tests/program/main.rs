//! The program, through its command line.

mod check;
mod dump;
mod export;
mod grade;
mod grade_copies;
mod grade_kit;
mod grade_ride;
mod manual;
mod measure;
mod output_files;
mod saved;
mod survey_kit;
