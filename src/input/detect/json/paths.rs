//! The paths of JSON records, as columns.

use crate::input::detect::brief::Brief;
use crate::input::detect::names::names_solutions;
use crate::input::detect::sheet::Sheet;
use crate::input::records::json::members::{below, is_container, members, unescape};

const MAX_DEPTH: usize = 8;

/// Bare grids make one column, which has no name.
pub(super) fn sheet_of<'a>(
    records: impl Iterator<Item = &'a [u8]>,
    are_bare: bool,
    brief: &Brief<'_>,
) -> Sheet {
    let mut sheet = Sheet::default();
    for record in records {
        if !sheet.add_row() {
            break;
        }
        if are_bare {
            sheet.set("", unescape(record).into());
        } else {
            add_members(record, "", 0, brief, &mut sheet);
        }
    }
    sheet
}

fn add_members(value: &[u8], prefix: &str, depth: usize, brief: &Brief<'_>, sheet: &mut Sheet) {
    // A broken record is a malformed row later, and no evidence now.
    let _ = members(value, |key, span| {
        let (path, member) = (format!("{prefix}{key}"), &value[span]);
        if depth < MAX_DEPTH && has_columns(&path, member, brief) {
            add_members(member, &format!("{path}."), depth + 1, brief, sheet);
        } else {
            sheet.set(&path, unescape(member).into());
        }
    });
}

/// Whether the members of a value are columns, as those of a grid or of a list of solutions are not.
fn has_columns(path: &str, value: &[u8], brief: &Brief<'_>) -> bool {
    let is_grid = |text: &[u8]| brief.sniffer.shape_of(&unescape(text)).is_some();
    let holds_grid = || {
        let mut found = false;
        members(value, |_, span| found = found || is_grid(&value[span])).is_ok() && found
    };
    is_container(value)
        && match brief.named().iter().find_map(|named| below(named, path)) {
            Some(rest) => !rest.is_empty(),
            None => {
                value.contains(&b'{') || (!names_solutions(path) && !is_grid(value) && holds_grid())
            }
        }
}
