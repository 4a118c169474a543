//! A table of plain text.

pub(super) struct Table {
    /// If it gets a file of its own, a name for that which is unique within the report.
    pub(super) id: String,
    pub(super) title: String,
    pub(super) header: Vec<Cell>,
    pub(super) rows: Vec<Vec<Cell>>,
    /// How many columns hold words. The rest hold numbers, and are aligned right.
    pub(super) text_columns: usize,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub(super) text: String,
    /// Something amiss, shown with the text.
    pub(super) remark: String,
    /// What pointing at it or touching it shows.
    pub(super) hint: String,
    pub(super) is_best: bool,
    pub(super) owner: Owner,
}

/// What goes when the solver of that style is switched off.
#[derive(Clone, Copy, Default)]
pub(super) enum Owner {
    #[default]
    Nobody,
    Cell(usize),
    Row(usize),
}

impl<Text: Into<String>> From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Cell {
    pub(super) fn owned_by(text: impl Into<String>, owner: Owner) -> Self {
        Self { owner, ..text.into().into() }
    }

    /// With its remark, for a format that has no small print.
    pub(super) fn whole(&self) -> String {
        match (&*self.text, &*self.remark) {
            (only, "") | ("", only) => only.into(),
            (text, remark) => format!("{text} ({remark})"),
        }
    }
}

impl Table {
    pub(super) fn new(
        header: &[&str],
        text_columns: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect());
        Self::of_cells(header.iter().copied().map(Cell::from).collect(), text_columns, rows)
    }

    /// Leaves out the columns that are empty in every row.
    pub(super) fn of_cells(
        header: Vec<Cell>,
        text_columns: usize,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        let rows: Vec<Vec<Cell>> = rows.into_iter().collect();
        let is_used = |&column: &usize| rows.iter().any(|row| !row[column].whole().is_empty());
        let used: Vec<usize> = (0..header.len()).filter(is_used).collect();
        let pick = |row: &Vec<Cell>| used.iter().map(|&column| row[column].clone()).collect();
        Self {
            id: String::new(),
            title: String::new(),
            header: pick(&header),
            rows: rows.iter().map(pick).collect(),
            text_columns: used.iter().filter(|&&column| column < text_columns).count(),
        }
    }

    pub(super) fn named(self, id: impl Into<String>) -> Self {
        Self { id: id.into(), ..self }
    }

    /// With rows and columns exchanged, for a table whose first column alone holds words.
    pub(super) fn transposed(self, corner: &str) -> Self {
        let all: Vec<Vec<Cell>> = [self.header].into_iter().chain(self.rows).collect();
        let column = |index: usize| Vec::from_iter(all.iter().map(|row| row[index].clone()));
        let header = [corner.into()]
            .into_iter()
            .chain(all[1..].iter().map(|row| row[0].whole().into()))
            .collect();
        Self { header, rows: (1..all[0].len()).map(column).collect(), ..self }
    }

    /// The style of the solver that a whole row is about.
    pub(super) fn owner_of(row: &[Cell]) -> Option<usize> {
        row.iter()
            .find_map(|cell| if let Owner::Row(style) = cell.owner { Some(style) } else { None })
    }

    /// The cells that hold numbers, each with the style of the solver that it is about.
    pub(super) fn figures(&self) -> impl Iterator<Item = (&Cell, Option<usize>)> {
        self.rows.iter().flat_map(|row| {
            row[self.text_columns..].iter().map(|cell| match cell.owner {
                Owner::Cell(style) => (cell, Some(style)),
                _ => (cell, Self::owner_of(row)),
            })
        })
    }

    pub(super) fn has_winners(&self) -> bool {
        self.figures().any(|(cell, _)| cell.is_best)
    }

    pub(super) fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }
}
