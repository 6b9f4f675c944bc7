//! The program, through its command line.

mod check;
mod check_kit;
mod check_links;
mod check_shapes;
mod check_text;
mod check_values;
mod dump;
mod export;
mod grade;
mod grade_copies;
mod grade_kit;
mod grade_ride;
mod manual;
mod measure;
mod options;
mod output_files;
mod saved;
mod survey_kit;
