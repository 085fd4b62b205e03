//! Small parts that the views share.

mod callbacks;
mod chip;
mod choice;
mod figures;
mod marked;
mod menu;
mod notice;
mod number;
mod pickers;
mod placeholder;
mod save;
mod status;
mod switch;
mod table;

pub use self::callbacks::{edited, edits, puts, sets, single_click};
pub use self::chip::chip;
pub use self::choice::choice;
pub use self::figures::{downloads, figures, grid};
pub use self::marked::marked;
pub use self::menu::Menu;
pub use self::notice::{Notice, Tone};
pub use self::number::{number, seed};
pub use self::pickers::{Pickers, file_picker};
pub use self::placeholder::placeholder;
pub use self::save::{Save, Stale};
pub use self::status::StatusBar;
pub use self::switch::switch;
pub use self::table::{Sort, pager, sort_header};
