//! The README and the pages under docs/.

use std::path::Path;

use crate::check_kit::findings;
use crate::grade_kit::{Run, Site, line};
use crate::view_kit::View;

/// `view` runs until it is stopped.
fn assert_serves(site: &Site, args: &[&str]) {
    let view = View::of(site.command(args).arg("--no-open"));
    assert_eq!(view.news["revision"], 1, "{args:?}");
}

#[test]
fn the_readme_s_commands_run() {
    let site = Site::new();
    let commands = include_str!("../../README.md")
        .lines()
        .filter_map(|line| line.strip_prefix("maszyna-track "));
    assert_eq!(commands.clone().count(), 8);
    for command in commands {
        let args: Vec<_> = command
            .split('#')
            .next()
            .unwrap()
            .split_whitespace()
            .collect();
        match args[0] {
            "view" => assert_serves(&site, &args),
            _ => _ = Run::of(&mut site.command(&args)).out(),
        }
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
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| root.join(name)))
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
        ("place in a plan", MAX_PLAN_RINGS),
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

/// The fenced blocks of one language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page
        .split("```")
        .filter_map(|block| block.strip_prefix(language));
    blocks
        .filter_map(|block| block.strip_prefix('\n'))
        .collect()
}

/// Runs each line that is a command of ours, with its output saved where it says.
fn run_all(site: &Site, text: &str) -> usize {
    let commands = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix("maszyna-track "));
    for command in commands.clone() {
        let (command, target) = command.split_once(" > ").unwrap_or((command, "printed"));
        let args: Vec<&str> = command
            .split(' ')
            .map(|word| word.trim_matches('"'))
            .collect();
        if args[0] == "view" {
            assert_serves(site, &args);
            continue;
        }
        let run = Run::of(&mut site.command(&args));
        match command {
            "check --demo --uneven 40" => run.assert_refused(1, ""),
            _ => site.write(target, run.out()),
        }
        let mut written = args
            .windows(2)
            .filter(|two| ["-o", "--save"].contains(&two[0]));
        assert!(written.all(|two| site.path(two[1]).is_file()), "{command}");
    }
    commands.count()
}

fn site_of_the_examples() -> Site {
    Site::with(&(line("bridge_1", 0, 1, "") + &line("none", 1, 4, "")))
}

#[test]
fn the_commands_in_the_last_release_s_manual_still_run() {
    let site = site_of_the_examples();
    let commands = include_str!("../../tests/release/1.1.0/commands.md");
    site.write("speeds.toml", blocks(commands, "toml")[0]);
    assert!(run_all(&site, blocks(commands, "sh")[0]) > 30);
}

#[test]
fn the_examples_of_the_authors_page_work_in_order_and_are_the_same_in_both_languages() {
    let (page, polish) = (
        include_str!("../../docs/authors.md"),
        include_str!("../../docs/authors.pl.md"),
    );
    for language in ["sh", "scn", "toml"] {
        assert_eq!(blocks(page, language), blocks(polish, language));
    }
    assert_eq!(
        findings(&[blocks(page, "scn")[0].into()]),
        serde_json::json!([])
    );

    let site = site_of_the_examples();
    site.write("scenery/line.track.toml", blocks(page, "toml")[0]);
    assert!(run_all(&site, &blocks(page, "sh").concat()) > 15);
    for (command, heading) in [
        ("grade", "| To | Give |"),
        ("measure", "| To measure | Give |"),
    ] {
        let table = page
            .split(heading)
            .nth(1)
            .unwrap()
            .split("\n\n")
            .next()
            .unwrap();
        for options in table.split('`').filter(|text| text.starts_with("--")) {
            run_all(
                &site,
                &format!("maszyna-track {command} scenery/line.scn {options}"),
            );
        }
    }
}

#[test]
fn the_authors_pages_name_every_setting() {
    let site = site_of_the_examples();
    site.write("scenery/line.track.toml", "'?' = 1");
    let refusal = site.run("check", &[]).stderr;
    for key in refusal.trim().rsplit(": ").next().unwrap().split(", ") {
        for page in [
            include_str!("../../docs/authors.md"),
            include_str!("../../docs/authors.pl.md"),
        ] {
            assert!(
                page.contains(&format!("| `{key}`")) || page.contains(&format!(", `{key}` |")),
                "{key}"
            );
        }
    }
}

#[test]
fn the_finding_on_the_authors_page_is_what_the_program_says_in_that_language() {
    let track = |name, z1, z2| {
        format!(
            "node -1 0 {name} track normal 100 1.435 0.15 25 20 0 flat novis\n\
             10 0.2 {z1} 0  0 0 0  0 0 0  10 0.2 {z2} 0  0\nendtrack\n"
        )
    };
    let site = Site::new();
    site.write(
        "line.scn",
        track("a", 10.0, 110.0) + &track("b", 110.3, 200.0),
    );
    for (language, page) in [
        ("en", include_str!("../../docs/authors.md")),
        ("pl", include_str!("../../docs/authors.pl.md")),
    ] {
        let mut command = site.command(&["check", "line.scn", "--lang", language]);
        let said = String::from_utf8(command.output().unwrap().stdout).unwrap();
        for line in blocks(page, "text")[0].lines() {
            assert!(said.contains(line), "{line}\n{said}");
        }
    }
}

#[test]
fn the_examples_of_the_reference_run_and_the_names_for_tools_are_documented() {
    let reference = include_str!("../../docs/measure-and-check.md");
    let site = Site::with(&line("none", 0, 5, ""));
    site.write("accepted.txt", "");
    let mut examples = blocks(reference, "sh").concat();
    for command in ["measure", "check", "mend"] {
        examples += &Run::of(&mut site.command(&[command, "--help"])).out();
    }
    assert!(run_all(&site, &examples) > 12);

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
