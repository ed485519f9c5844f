//! Tables, for a terminal and for a spreadsheet.

use comfy_table::{CellAlignment, Table};

/// Columns without borders. All but the first `words` of them hold numbers, and are aligned right.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, words: usize) -> String {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if index < words { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt() + "\n"
}

/// Text for a spreadsheet's cell. An apostrophe keeps whatever looks like a formula from being run as one.
pub fn spreadsheet_text(text: &str) -> String {
    let text = super::plain(text);
    if super::tidy(&text).starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
