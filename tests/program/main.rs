//! The program, through its command line.

mod accepted;
mod cases;
mod check;
mod check_kit;
mod check_links;
mod check_shapes;
mod check_text;
mod check_values;
mod check_wire;
mod dump;
mod export;
mod grade;
mod grade_copies;
mod grade_kit;
mod grade_ride;
mod manual;
mod measure;
mod mend;
mod newer_track;
mod options;
mod output_files;
mod saved;
mod speeds;
mod survey_kit;
mod turnouts;
