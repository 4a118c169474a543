//! `ninebench completions` and `ninebench man`
//!
//! Both render into memory first, because their generators panic on a closed pipe.

use clap::CommandFactory;
use clap_mangen::Man as Page;

use super::{Cli, Context, Done};
use crate::base::error::{Error, Result};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench completions bash > ~/.local/share/bash-completion/completions/ninebench")]
pub(super) struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "ninebench", &mut script);
        context.console.write(&script).map(|()| Done::Clean)
    }
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninebench man | man -l -")]
pub(super) struct Man {}

impl Man {
    pub(super) fn run(self, context: &Context) -> Result<Done> {
        let page = one_page().map_err(|error| Error::io("the manual", error))?;
        context.console.write(page.as_bytes()).map(|()| Done::Clean)
    }
}

/// The program's own page, followed by a section for each command.
fn one_page() -> std::io::Result<String> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let (page, mut roff) = (Page::new(program.clone()), Vec::new());
    let sections = [
        Page::render_title,
        Page::render_name_section,
        Page::render_synopsis_section,
        Page::render_options_section,
        Page::render_extra_section,
    ];
    sections.into_iter().try_for_each(|render| render(&page, &mut roff))?;
    let mut text = String::from_utf8_lossy(&roff).replace(".SH EXTRA", ".SH EXAMPLES");
    for command in program.get_subcommands().filter(|command| !command.is_hide_set()) {
        let (page, mut roff) = (Page::new(command.clone()), Vec::new());
        let sections = [
            Page::render_synopsis_section,
            Page::render_description_section,
            Page::render_options_section,
            Page::render_extra_section,
        ];
        sections.into_iter().try_for_each(|render| render(&page, &mut roff))?;
        text += &format!(".SH \"NINEBENCH {}\"\n", command.get_name().to_uppercase());
        text += &String::from_utf8_lossy(&roff).replace(".SH EXTRA", ".PP").replace(".SH ", ".SS ");
    }
    Ok(text)
}
