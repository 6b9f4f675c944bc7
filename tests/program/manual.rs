//! The README and the pages under docs/.

use std::path::Path;

use crate::check_kit::findings;
use crate::grade_kit::{Run, Site, line};

#[test]
fn the_readme_s_commands_run() {
    let site = Site::new();
    let commands = include_str!("../../README.md")
        .lines()
        .filter_map(|line| line.strip_prefix("maszyna-track "));
    assert_eq!(commands.clone().count(), 5);
    for command in commands {
        let args: Vec<_> = command
            .split('#')
            .next()
            .unwrap()
            .split_whitespace()
            .collect();
        Run::of(&mut site.command(&args)).out();
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for page in pages
        .filter(|path| path.is_file())
        .chain([root.join("README.md")])
    {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            assert!(target.exists(), "{} links to {link}", page.display());
            if !heading.is_empty() {
                let slug = |line: &str| {
                    let title = line
                        .trim_start_matches(['#', ' '])
                        .to_lowercase()
                        .replace(' ', "-");
                    title.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
                };
                let text = std::fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|line| slug(line) == heading),
                    "{} links to {link}",
                    page.display()
                );
            }
        }
    }
}

#[test]
fn the_manual_states_the_limits_on_counts_as_they_are() {
    use maszyna_track::limits::*;
    let page = include_str!("../../docs/guarantees.md").replace(',', "");
    for (subject, limit) in [
        ("Tracks in a network", MAX_TRACKS),
        ("lacks a control vector", MAX_CURVE_SPANS),
        ("Sleepers on a track", MAX_SLEEPERS),
        ("Vertices of a track", MAX_TRACK_VERTICES),
        ("Requests in a plan", MAX_PLAN_REQUESTS),
        ("places in a plan", MAX_PLAN_RINGS),
        ("0.5 m wide", MAX_CROWDED_ENDS),
        ("in each half", MAX_PROFILE_POINTS),
        ("Depth of includes", MAX_INCLUDE_DEPTH),
    ] {
        assert!(
            page.contains(&format!("{subject} | {limit} |")),
            "{subject}"
        );
    }
}

#[test]
fn the_examples_that_only_print_run_and_the_names_for_tools_are_documented() {
    let reference = include_str!("../../docs/measure-and-check.md");
    let site = Site::with(&line("none", 0, 45, ""));
    let mut examples = [include_str!("../../docs/authors.md"), reference].join("\n");
    for command in ["measure", "check"] {
        examples += &Run::of(&mut site.command(&[command, "--help"])).out();
    }
    let table = examples.split("| To measure | Give |").nth(1).unwrap();
    let cells = table.split("\n\n").next().unwrap().split('`');
    for options in cells.filter(|text| text.starts_with("--")) {
        let options: Vec<&str> = options
            .split(' ')
            .map(|word| word.trim_matches('"'))
            .collect();
        site.run("measure", &options).out();
    }
    let commands = examples
        .lines()
        .filter_map(|line| line.trim().strip_prefix("maszyna-track "));
    let is_tried =
        |line: &&str| matches!(line.split(' ').next(), Some("measure" | "check" | "dump"));
    for command in commands.filter(is_tried) {
        let run = Run::of(&mut site.command(&command.split(' ').collect::<Vec<_>>()));
        match command {
            "check --demo --uneven 40" => run.assert_refused(1, ""),
            _ => assert!(!run.out().is_empty(), "{command}"),
        }
    }

    let mut names: Vec<String> = Vec::new();
    let refusal = site.run("check", &["--ignore", "?"]).stderr;
    let codes = refusal
        .split(['[', ']'])
        .nth(1)
        .unwrap()
        .trim_start_matches("possible values:");
    names.extend(codes.split(',').map(|code| code.trim().into()));
    for args in [
        &["--samples", "-"][..],
        &["--format", "csv"],
        &["--format", "csv", "--by", "track"],
    ] {
        let table = site.run("measure", args).out();
        names.extend(table.lines().next().unwrap().split(',').map(String::from));
    }
    for record in [
        site.json("measure", &[]),
        findings(&["oops".into()])[0].take(),
    ] {
        names.extend(record.as_object().unwrap().keys().cloned());
    }
    for name in names {
        assert!(reference.contains(&format!("`{name}`")), "{name}");
    }
}
