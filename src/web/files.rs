//! Dropped and picked files, as a tree whose files are read only when they are needed.

use std::rc::Rc;

use futures::future::join_all;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::browser::message;
use super::services::Services;
use super::task::Reporter;
use super::worker::tasks::{Read, Unpack};
use crate::document::Reading;
use crate::files::{Contents, Entry, FileError, MAX_FILES, is_junk, is_zip, printable_name};

#[derive(Clone, Debug, PartialEq)]
pub enum Handle {
    /// A file or, until the tree is listed, a folder.
    Dropped(FileSystemEntry),
    Picked(File),
    Loaded(Rc<Contents>),
}

impl From<Contents> for Handle {
    fn from(contents: Contents) -> Self {
        Self::Loaded(Rc::new(contents))
    }
}

impl Handle {
    pub async fn bytes(&self) -> Contents {
        let failed = |error| FileError::Unreadable(message(error));
        let file = match self {
            Self::Loaded(bytes) => return (**bytes).clone(),
            Self::Picked(file) => file.clone(),
            Self::Dropped(entry) => {
                let entry: &FileSystemFileEntry = entry.unchecked_ref();
                let file =
                    Promise::new(&mut |found, failed| entry.file_with_callback_and_callback(&found, &failed));
                JsFuture::from(file).await.map_err(failed)?.unchecked_into()
            }
        };
        FileError::check_size(file.size() as u64)?;
        Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(failed)?).to_vec().into())
    }
}

/// Errors reach the views as text.
impl From<FileError> for String {
    fn from(error: FileError) -> Self {
        error.to_string()
    }
}

/// A name as it is shown and compared. The browser normalises it, so that the page needs no Unicode tables.
pub fn tidy_name(name: &str) -> String {
    printable_name(&String::from(js_sys::JsString::from(name).normalize("NFC")))
}

/// The text of a document.
pub async fn read(services: &Services, entry: &Entry<Handle>) -> Result<Reading, String> {
    services.tasks.run(Read { name: entry.path.clone(), bytes: entry.handle.bytes().await? }).await
}

/// The top of a drop. Call it before any await, after which the browser forgets the items.
pub fn dropped(transfer: &DataTransfer) -> Vec<Entry<Handle>> {
    let items = transfer.items();
    let entry = |index| {
        let item = items.get(index)?;
        match item.webkit_get_as_entry().ok().flatten() {
            Some(entry) => Some(Entry { path: tidy_name(&entry.name()), handle: Handle::Dropped(entry) }),
            None => item
                .get_as_file()
                .ok()
                .flatten()
                .map(|file| Entry { path: tidy_name(&file.name()), handle: Handle::Picked(file) }),
        }
    };
    (0..items.length()).filter_map(entry).collect()
}

/// The files of a file or folder picker.
pub fn picked(list: &FileList) -> Vec<Entry<Handle>> {
    let entry = |file: File| {
        let relative =
            js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        Entry {
            path: tidy_name(&relative.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name())),
            handle: Handle::Picked(file),
        }
    };
    (0..list.length()).filter_map(|index| list.get(index)).map(entry).collect()
}

/// The files of a tree, and a message for each part of it that could not be opened.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<Entry<Handle>>,
    pub failures: Vec<String>,
}

/// Lists all files at or under `roots`, with those in zips.
pub async fn list(
    services: &Services,
    roots: Vec<Entry<Handle>>,
    progress: &Reporter,
) -> Result<Listing, String> {
    let mut listing = Listing::default();
    // The user may well pick a folder whose own name starts with a dot.
    let mut level: Vec<_> =
        roots.into_iter().filter(|root| !root.path.split('/').skip(1).any(is_junk)).collect();
    while !level.is_empty() {
        let is_folder = |handle: &Handle| matches!(handle, Handle::Dropped(entry) if entry.is_directory());
        let (containers, files): (Vec<_>, Vec<_>) =
            level.into_iter().partition(|e| is_folder(&e.handle) || is_zip(&e.path));
        listing.files.extend(files);
        if listing.files.len() > MAX_FILES {
            return Err(format!("there are more than {MAX_FILES} files. Drop a smaller folder"));
        }
        let open = async |entry: &Entry<Handle>| match &entry.handle {
            Handle::Dropped(folder) if folder.is_directory() => {
                let found = |count| progress.report(listing.files.len() + count, 0);
                children(&entry.path, folder.unchecked_ref(), found)
                    .await
                    .map_err(|error| format!("it cannot be listed ({})", message(error)))
            }
            zip => {
                let files = services
                    .tasks
                    .run(Unpack { path: entry.path.clone(), bytes: zip.bytes().await? })
                    .await?;
                Ok(files
                    .into_iter()
                    .map(|(path, contents)| Entry { path, handle: contents.into() })
                    .collect())
            }
        };
        let opened = join_all(containers.iter().map(open)).await;
        level = Vec::new();
        for (entry, contents) in containers.iter().zip(opened) {
            match contents {
                Ok(contents) => level.extend(contents),
                Err(reason) => listing.failures.push(format!("{}: {reason}.", entry.path)),
            }
        }
    }
    Ok(listing)
}

async fn children(
    path: &str,
    folder: &FileSystemDirectoryEntry,
    found: impl Fn(usize),
) -> Result<Vec<Entry<Handle>>, JsValue> {
    let (reader, mut children) = (folder.create_reader(), Vec::new());
    // The browser hands entries over a hundred at a time.
    while children.len() <= MAX_FILES {
        let batch = Promise::new(&mut |read, failed| {
            if let Err(error) = reader.read_entries_with_callback_and_callback(&read, &failed) {
                drop(failed.call1(&JsValue::NULL, &error));
            }
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            break;
        }
        for entry in batch.iter().map(JsCast::unchecked_into::<FileSystemEntry>) {
            let name = tidy_name(&entry.name());
            if !is_junk(&name) {
                children.push(Entry { path: format!("{path}/{name}"), handle: Handle::Dropped(entry) });
            }
        }
        found(children.len());
    }
    Ok(children)
}
