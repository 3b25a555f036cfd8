use stonegauge::calculator::{Calculator, Entry, Explain, Options, builtin};
use stonegauge::table::{Batch, Layout, Mapping, Outcome, Overrides, Table, TableError};

pub const QUICK: Options = Options { extrapolate: false, limit: None, explain: Explain::None };

pub const CLEAN: &str = "sample,density,absorption,ucs\nA,2.65,0.5,110.125\nB,2.42,1.8,55\nC,2.7,0.7,75.5\n";
const STONES: [[f64; 3]; 3] = [[2.65, 0.5, 110.125], [2.42, 1.8, 55.0], [2.7, 0.7, 75.5]];

pub fn calculator(id: &str) -> &'static Calculator {
    builtin::find(id).unwrap()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Table {
    Table::read(bytes.as_ref(), &Layout::default()).unwrap()
}

pub fn failure(bytes: impl AsRef<[u8]>) -> TableError {
    Table::read(bytes.as_ref(), &Layout::default()).unwrap_err()
}

pub fn mapping(table: &Table, id: &str) -> Mapping {
    Mapping::new(table, calculator(id).model(), &Overrides::default())
}

pub fn outcomes(table: &Table, id: &str) -> Vec<Outcome> {
    let mapping = mapping(table, id);
    assert_eq!(mapping.problems, [""; 0]);
    Batch::new(table, calculator(id), &mapping).outcomes(0..table.height(), &QUICK)
}

pub fn notes(outcome: &Outcome) -> String {
    outcome.answer.notes.iter().map(|note| format!("{} ", note.message)).collect()
}

/// The table gives what the calculator gives when the three stones of [`CLEAN`] are typed into it.
#[track_caller]
pub fn assert_clean(table: &Table) {
    let typed = STONES.map(|[density, absorption, ucs]| {
        let entries = [("density", density), ("absorption", absorption), ("ucs", ucs)];
        calculator("bohme").answer(&entries.map(|(name, value)| Entry::number(name, value)), &QUICK).estimate
    });
    let estimates: Vec<_> = outcomes(table, "bohme").iter().map(|outcome| outcome.answer.estimate).collect();
    assert!(typed.iter().all(Option::is_some));
    assert_eq!(estimates, typed, "{:?} {:?}", table.report(), table.columns());
}

pub fn texts(table: &Table, column: usize) -> Vec<&str> {
    (0..table.height()).map(|row| table.cell(row, column).text).collect()
}
