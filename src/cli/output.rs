//! The flags that say where rows go, and in what format.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::Context;
use super::flags::one_of;
use crate::base::error::{Error, Result};
use crate::exec::Event;
use crate::input::Corpus;
use crate::output::{self, Destination, OutputFile, RowFormat, RowWriter};
use crate::report::Document;

/// Extensions that promise a format which ninebench does not write.
const OTHER_FORMATS: [&str; 8] = ["json", "xml", "tsv", "html", "xls", "xlsx", "yaml", "yml"];

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputFlags {
    /// Write to this file instead of standard output, compressed if its name ends in .gz or .zst
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
    /// The format of the rows: `line` is one grid a line, `board` draws it, `npy` holds the grids,
    /// and `npz` the puzzles and the solutions [default: by the extension of --out]
    #[arg(long, value_parser = one_of::<RowFormat>())]
    format: Option<RowFormat>,
    /// The symbol for a blank: one of . 0 _ - * ? x
    #[arg(long, value_name = "SYMBOL", value_parser = blank, allow_hyphen_values = true)]
    blank: Option<u8>,
}

impl OutputFlags {
    /// `usual` is the format where nothing asks for another. `columns` are as a writer takes them.
    pub(super) fn open<'c>(
        &self,
        usual: RowFormat,
        columns: &[&str],
        corpus: &Corpus,
        context: &'c Context,
    ) -> Result<RowWriter<'c>> {
        let format = self.format(usual, context.json)?;
        format.check_is_built()?;
        let extension = self.out.as_deref().and_then(RowFormat::extension);
        if let Some(extension) = extension.filter(|extension| OTHER_FORMATS.contains(&&**extension))
            && format == RowFormat::Line
            && self.format.is_none()
        {
            context.runtime.tell(Event::Warning(&format!(
                "the file gets one plain grid on each line, although its name ends in .{extension}. \
                 For columns, end the name in .jsonl or .csv. To keep the lines, add --format line."
            )));
        }
        self.writer(format, columns, corpus, context)
    }

    fn writer<'c>(
        &self,
        format: RowFormat,
        columns: &[&str],
        corpus: &Corpus,
        context: &'c Context,
    ) -> Result<RowWriter<'c>> {
        let destination = match &self.out {
            Some(path) => Destination::File(OutputFile::create(path, Some(format), corpus)?),
            None if !format.is_text() && io::stdout().is_terminal() => {
                return Err(Error::request(
                    "this format is not for a terminal; name a file with --out",
                ));
            }
            None => check_not_appending(corpus).map(|()| context.console.row_stream())?,
        };
        Ok(RowWriter::new(destination, format, columns).with_blank(self.blank))
    }

    /// For a command whose only output flag is `--out`, and whose rows need all their columns.
    pub(super) fn open_table<'c>(
        out: PathBuf,
        corpus: &Corpus,
        context: &'c Context,
    ) -> Result<RowWriter<'c>> {
        let flags = Self { out: Some(out), format: None, blank: None };
        if !flags.format(RowFormat::Csv, false).is_ok_and(RowFormat::has_columns) {
            return Err(Error::request("--out needs a name that ends in .csv, .jsonl or .parquet"));
        }
        flags.open(RowFormat::Csv, &[], corpus, context)
    }

    /// For a command whose only output flag is `--out`, and which has settled the format itself.
    pub(super) fn open_as<'c>(
        format: RowFormat,
        out: Option<PathBuf>,
        corpus: &Corpus,
        context: &'c Context,
    ) -> Result<RowWriter<'c>> {
        Self { out, format: None, blank: None }.writer(format, &[], corpus, context)
    }

    /// `--json` asks for JSON Lines, unless the rows are a table that leaves the terminal to a summary.
    fn format(&self, usual: RowFormat, json: bool) -> Result<RowFormat> {
        let is_for_rows = json && (usual == RowFormat::Line || self.out.is_none());
        let extension = self.out.as_deref().and_then(RowFormat::extension);
        Ok(match (self.format, self.out.as_deref().and_then(RowFormat::of_file)) {
            (Some(_), _) if is_for_rows => {
                return Err(Error::request("--format cannot be used with --json"));
            }
            _ if is_for_rows => RowFormat::JsonLines,
            (Some(format), _) | (None, Some(format)) => format,
            (None, None) if usual == RowFormat::Line || extension.is_none() => usual,
            (None, None) => {
                return Err(Error::request(format!(
                    "no format has the extension .{}; use .csv, .jsonl, .txt, .npy, .npz or .parquet, perhaps with .gz or .zst, or else --format",
                    extension.unwrap_or_default()
                )));
            }
        })
    }
}

/// Ends the rows, and moves their file into place together with any other.
pub(super) fn close(
    writer: RowWriter<'_>,
    other: Option<OutputFile>,
    context: &Context,
) -> Result<()> {
    writer.remarks().iter().for_each(|remark| context.runtime.tell(Event::Warning(remark)));
    output::commit([writer.finish()?, other], context.runtime.cancel.is_cancelled())
}

/// A summary that is to be a web page, or Markdown if its name ends in `.md`.
pub(super) struct ReportFile {
    file: OutputFile,
    is_markdown: bool,
}

impl ReportFile {
    pub(super) fn create(path: Option<&Path>, corpus: &Corpus) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let is_markdown = RowFormat::extension(path).is_some_and(|extension| extension == "md");
        Ok(Some(Self { file: output::create_file(path, corpus)?, is_markdown }))
    }

    pub(super) fn write(mut self, document: &Document) -> Result<OutputFile> {
        let text = if self.is_markdown { document.markdown() } else { document.html() };
        self.file.append(text.as_bytes()).map(|()| self.file)
    }
}

/// With `solve f >> f`, each row that is written would be read as a further one.
fn check_not_appending(corpus: &Corpus) -> Result<()> {
    let stdout = Handle::stdout().ok();
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|data| data.is_file());
    match stdout.filter(is_file).and_then(|stdout| corpus.input_that_is(&stdout)) {
        Some(input) => Err(Error::request(format!(
            "standard output is the input {input}; send it to another file"
        ))),
        None => Ok(()),
    }
}

fn blank(text: &str) -> Result<u8, String> {
    match text.as_bytes() {
        &[symbol] if b".0_-*?x".contains(&symbol) => Ok(symbol),
        _ => Err("use one of . 0 _ - * ? x, which can be read back".into()),
    }
}
