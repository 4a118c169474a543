//! One value a row: on a line, or with grids drawn as boards.

use super::Value;
use crate::base::text::printable;

/// A value with nothing around it.
#[inline]
pub(super) fn write_bare(out: &mut Vec<u8>, value: &Value<'_>) {
    match value {
        Value::Absent => {}
        Value::Flag(flag) => out.extend_from_slice(if *flag { b"true" } else { b"false" }),
        Value::Count(count) => out.extend_from_slice(itoa::Buffer::new().format(*count).as_bytes()),
        Value::Number(number) => out.extend(format!("{number:?}").bytes()),
        Value::Verbatim(text) => out.extend_from_slice(text.as_bytes()),
        Value::Text(text) => out.extend_from_slice(printable(text).as_bytes()),
        Value::Copied(text) => out.extend_from_slice(text),
        // In JSON a line can end only between values.
        Value::Json(text) => {
            text.split(|byte| b"\r\n".contains(byte)).for_each(|line| out.extend(line.trim_ascii()))
        }
        Value::Grid(grid, alphabet) => alphabet.write(grid.cells(), out),
    }
}

#[inline]
pub(super) fn write_line(out: &mut Vec<u8>, value: &Value<'_>) {
    write_bare(out, value);
    out.push(b'\n');
}

/// An empty line follows each.
pub(super) fn write_board(out: &mut Vec<u8>, value: &Value<'_>) {
    match value {
        Value::Grid(grid, alphabet) => out.extend_from_slice(grid.board_in(alphabet).as_bytes()),
        _ => write_line(out, value),
    }
    out.push(b'\n');
}
