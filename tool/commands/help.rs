//! `--help` and wrong use in Polish. The English is clap's, from the comments on the arguments.

use std::error::Error as _;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, Error};

use crate::messages::polish_help;
use crate::support::console::{HEADING, styled};

fn word(id: &str, variables: &[(&str, &str)]) -> String {
    polish_help(id, variables).unwrap_or_default()
}

/// The same command and those under it, described in Polish. It must be built.
pub(super) fn in_polish(command: Command) -> Command {
    let name = command.get_name().to_owned();
    let [about, more, after] =
        ["", "-more", "-after"].map(|end| polish_help(&format!("{name}{end}"), &[]));
    let heading = |id| styled(HEADING.underline(), word(id, &[]) + ":");
    let english = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    let examples: String = english
        .split_inclusive('\n')
        .filter(|line| line.starts_with("  "))
        .collect();
    let examples =
        (!examples.is_empty()).then(|| format!("{}\n{}", heading("examples"), examples.trim_end()));
    let paragraphs =
        |parts: [Option<String>; 2]| Vec::from_iter(parts.into_iter().flatten()).join("\n\n");
    let usage = heading("usage");
    command
        .help_template(format!(
            "{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .subcommand_help_heading(word("commands", &[]))
        .about(about.clone().unwrap_or_default())
        .long_about(paragraphs([about, more]))
        .after_help(paragraphs([examples, after]))
        .mut_args(|arg| described(&name, arg))
        .mut_subcommands(in_polish)
}

fn described(command: &str, arg: Arg) -> Arg {
    let id = arg.get_long().unwrap_or(arg.get_id().as_str());
    let own = polish_help(&format!("{command}-{id}"), &[]);
    let mut text = own.unwrap_or_else(|| word(&format!("for-{id}"), &[]));
    let values = arg.get_possible_values();
    if !values.is_empty() && !arg.is_hide_possible_values_set() {
        let names = Vec::from_iter(values.iter().map(|value| value.get_name())).join(", ");
        text = format!("{text} {}", word("values", &[("value", &names)]));
    }
    let takes_value = arg.get_action().takes_values();
    if let Some(value) = arg.get_default_values().first().filter(|_| takes_value) {
        text = format!(
            "{text} {}",
            word("default", &[("value", &value.to_string_lossy())])
        );
    }
    let usual = if arg.is_positional() {
        "Arguments"
    } else {
        "Options"
    };
    let heading = word(
        &format!("heading-{}", arg.get_help_heading().unwrap_or(usual)),
        &[],
    );
    let order = arg.get_index().unwrap_or(arg.get_display_order());
    let arg = arg
        .display_order(order)
        .help_heading(heading)
        .help(text)
        .long_help(None::<&str>);
    arg.hide_default_value(takes_value)
        .hide_possible_values(takes_value)
}

/// What is wrong with a command line; `None` for the rare kinds that stay in English.
pub(super) fn wrong_use(error: &Error) -> Option<String> {
    let context = |kinds: &[ContextKind]| {
        let found = kinds.iter().find_map(|&kind| error.get(kind));
        found.map(ToString::to_string).unwrap_or_default()
    };
    let argument = context(&[ContextKind::InvalidArg, ContextKind::InvalidSubcommand]);
    let value = context(&[ContextKind::InvalidValue, ContextKind::PriorArg]);
    let id = match error.kind() {
        ErrorKind::UnknownArgument => "unknown-argument",
        ErrorKind::InvalidSubcommand => "unknown-command",
        ErrorKind::MissingRequiredArgument => "missing-argument",
        ErrorKind::InvalidValue | ErrorKind::WrongNumberOfValues if value.is_empty() => {
            "missing-value"
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation => "wrong-value",
        ErrorKind::ArgumentConflict => "conflict",
        _ => return None,
    };
    let mut text = word(id, &[("argument", &argument), ("value", &value)]);
    text.extend(error.source().map(|cause| format!(": {cause}")));
    let valid = context(&[ContextKind::ValidValue]);
    if !valid.is_empty() {
        text = format!("{text} {}", word("values", &[("value", &valid)]));
    }
    let hint = match context(&[ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand]) {
        meant if meant.is_empty() => word("see", &[]),
        meant => word("meant", &[("value", &meant)]),
    };
    Some(format!("{text}; {hint}"))
}
