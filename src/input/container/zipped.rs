//! The members of a zip archive, and the arrays of an `.npz` file, which is one.

use std::io::BufReader;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::bytes::Unpacking;
use super::signature::SPREADSHEET;
use super::stream::{Unwrap, Visit, is_resource_fork};
use super::{Bytes, Gauge, Label, Payload, Stream, damaged};
use crate::base::error::{Error, Problem, Result};
use crate::sys::file_view::FileView;

/// The arrays of an `.npz` file are all open at once. With more, each is a dataset by itself.
const MAX_ARRAYS: usize = 64;

type Archive = ZipArchive<BufReader<FileView>>;

pub(super) fn for_each_member(
    label: Label,
    bytes: Bytes<'_>,
    each: &mut Visit<'_>,
    unwrap: Unwrap,
) -> Result<()> {
    let expansion = bytes.expansion.clone();
    let file = bytes.into_view().map_err(|error| Error::io(&label.name, error))?;
    let open =
        || ZipArchive::new(BufReader::new(file.clone())).map_err(|error| fail(&label, error));
    let mut archive = open()?;
    if ["xl/workbook.xml", "content.xml"].iter().any(|part| archive.index_for_name(part).is_some())
    {
        return each(label.not_read(SPREADSHEET));
    }
    let mut paths = Vec::new();
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index).map_err(|error| fail(&label, error))?;
        if !member.is_dir() && !member.is_symlink() && !is_resource_fork(member.name_raw()) {
            paths.push((index, member.name_raw().to_vec()));
        }
    }

    let is_array = |path: &[u8]| path.ends_with(b".npy") && !path.contains(&b'/');
    if (1..=MAX_ARRAYS).contains(&paths.len()) && paths.iter().all(|(_, path)| is_array(path)) {
        let mut archives = paths.iter().map(|_| open()).collect::<Result<Vec<Archive>>>()?;
        let mut arrays = Vec::new();
        for (archive, (index, path)) in archives.iter_mut().zip(&paths) {
            let bytes = Bytes { expansion: expansion.clone(), ..read(archive, *index, &label)?.0 };
            arrays.push((String::from_utf8_lossy(&path[..path.len() - 4]).into(), bytes.limited()));
        }
        return each(Stream { label, payload: Payload::Arrays(arrays) });
    }
    for (index, path) in paths {
        let (bytes, gauge) = read(&mut archive, index, &label)?;
        unwrap(label.member(&path, gauge), Bytes { expansion: expansion.clone(), ..bytes }, each)?;
    }
    Ok(())
}

fn read<'a>(archive: &'a mut Archive, index: usize, label: &Label) -> Result<(Bytes<'a>, Gauge)> {
    use CompressionMethod::{Bzip2, Deflated, Stored, Zstd};
    let method = archive.by_index_raw(index).map_err(|error| fail(label, error))?.compression();
    if ![Stored, Deflated, Bzip2, Zstd].contains(&method) {
        let name = match method {
            CompressionMethod::DEFLATE64 => "Deflate64".into(),
            CompressionMethod::LZMA => "LZMA".into(),
            CompressionMethod::XZ => "xz".into(),
            _ => format!("the method {method}"),
        };
        let cause = format!("a member is compressed by {name}, which is not read; unpack it first");
        return Err(Problem::Unsupported.at(&label.name, None, cause));
    }
    let member = archive.by_index(index).map_err(|error| fail(label, error))?;
    let gauge = Gauge::of_size(Some(member.size()));
    let reader: super::bytes::Reader<'a> = Box::new(gauge.attach(Unpacking(member, "zip")));
    Ok((reader.into(), gauge))
}

fn fail(label: &Label, error: ZipError) -> Error {
    match error {
        ZipError::InvalidArchive(_) | ZipError::Io(_) => {
            Error::io(&label.name, damaged("zip", error))
        }
        _ => Problem::Unsupported.at(&label.name, None, format!("{error}; unpack it first")),
    }
}
