//! Dropped and picked files, as a tree whose files are read only when they are needed.

use std::cell::Cell;
use std::rc::Rc;

use futures::future::{Either, join_all};
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use super::services::Services;
use super::task::Reporter;
use super::worker::tasks::Unpack;
use crate::files::{Budget, Contents, Entry, FileError, MAX_FILES, is_junk, is_zip, printable_name};

/// Files of more bytes are read one at a time, since a worker needs many times their size, and keeps it.
const LARGE: usize = 4_000_000;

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
    /// Why it cannot be read, if that is known already.
    pub fn error(&self) -> Option<&FileError> {
        if let Self::Loaded(contents) = self { Result::as_ref(contents).err() } else { None }
    }

    /// The browser's file, or else the contents that are in memory.
    async fn open(&self) -> Result<Either<File, &Contents>, FileError> {
        match self {
            Self::Loaded(contents) => Ok(Either::Right(contents)),
            Self::Picked(file) => Ok(Either::Left(file.clone())),
            Self::Dropped(entry) => {
                let entry: &FileSystemFileEntry = entry.unchecked_ref();
                let file =
                    Promise::new(&mut |found, failed| entry.file_with_callback_and_callback(&found, &failed));
                Ok(Either::Left(JsFuture::from(file).await.map_err(unreadable)?.unchecked_into()))
            }
        }
    }

    /// In bytes. One that cannot be read has none.
    async fn size(&self) -> usize {
        match self.open().await {
            Ok(Either::Left(file)) => file.size() as usize,
            Ok(Either::Right(Ok(bytes))) => bytes.len(),
            _ => 0,
        }
    }

    pub async fn bytes(&self) -> Contents {
        let file = match self.open().await? {
            Either::Left(file) => file,
            Either::Right(contents) => return contents.clone(),
        };
        FileError::check_size(&file.name(), file.size() as u64)?;
        Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(unreadable)?).to_vec().into())
    }
}

/// What `read` makes of each of `files`, unless they hold more than `most` bytes of text, which `length` counts.
pub async fn read_texts<T, E>(
    services: &Services,
    files: &[Entry<Handle>],
    most: usize,
    progress: &Reporter,
    read: impl AsyncFn(&Entry<Handle>) -> Result<T, E>,
    length: fn(&T) -> usize,
) -> Result<Vec<Result<T, E>>, String> {
    let (total, large) = (Cell::new(0), async_lock::Mutex::new(()));
    let counted = async |file: &Entry<Handle>| {
        let _turn = if file.handle.size().await > LARGE { Some(large.lock().await) } else { None };
        let text = if total.get() <= most { read(file).await } else { return None };
        total.update(|total| total + text.as_ref().map_or(0, length));
        Some(text)
    };
    let texts = services.each(files.iter().collect(), progress, counted).await;
    match total.get() <= most {
        true => Ok(texts.into_iter().flatten().collect()),
        false => {
            Err(format!("Those files hold more than {} MB of text. Choose fewer files.", most / 1_000_000))
        }
    }
}

/// Why the browser could not read a file or a folder, by the names of the File API's errors.
fn unreadable(error: JsValue) -> FileError {
    let name = js_sys::Reflect::get(&error, &"name".into()).ok().and_then(|name| name.as_string());
    FileError::Unreadable(
        match name.as_deref() {
            Some("NotFoundError") => "it was moved or deleted",
            Some("SecurityError" | "NotAllowedError") => "the browser is not allowed to open it",
            _ => "it was changed after it was chosen, or another program is using it",
        }
        .to_owned(),
    )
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

/// The top of a drop. Call it before any await, after which the browser forgets the items.
pub fn dropped(transfer: &DataTransfer) -> Vec<Entry<Handle>> {
    let items = transfer.items();
    let entry = |index| {
        let item = items.get(index)?;
        let entry = item.webkit_get_as_entry().ok().flatten().map(JsValue::from);
        entry.or_else(|| item.get_as_file().ok().flatten().map(JsValue::from))
    };
    (0..items.length()).filter_map(entry).map(root).collect()
}

/// The top of a drop that was made while the page loaded, from the event with which `early.js` hands it over.
pub fn dropped_early(event: &JsValue) -> Vec<Entry<Handle>> {
    Array::from(&js_sys::Reflect::get(event, &"detail".into()).unwrap_or_default()).iter().map(root).collect()
}

/// From an entry of the file system or, where the browser gives none, a file.
fn root(item: JsValue) -> Entry<Handle> {
    match item.dyn_into::<File>().map_err(JsCast::unchecked_into::<FileSystemEntry>) {
        Ok(file) => Entry { path: tidy_name(&file.name()), handle: Handle::Picked(file) },
        Err(entry) => Entry { path: tidy_name(&entry.name()), handle: Handle::Dropped(entry) },
    }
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

/// Lists all files at or under `roots`, with those in zips. A folder or zip that cannot be opened is listed with its error.
pub async fn list(
    services: &Services,
    roots: Vec<Entry<Handle>>,
    progress: &Reporter,
) -> Result<Vec<Entry<Handle>>, String> {
    let failed = |entry: &Entry<Handle>, error| Entry { path: entry.path.clone(), handle: Err(error).into() };
    let (mut files, mut zips) = (Vec::new(), Vec::new());
    // The user may well pick a folder whose own name starts with a dot.
    let mut level: Vec<_> =
        roots.into_iter().filter(|root| !root.path.split('/').skip(1).any(is_junk)).collect();
    while !level.is_empty() {
        let mut folders = Vec::new();
        for entry in level.drain(..) {
            match &entry.handle {
                Handle::Dropped(folder) if folder.is_directory() => folders.push((folder.clone(), entry)),
                _ if is_zip(&entry.path) => zips.push(entry),
                _ => files.push(entry),
            }
        }
        if files.len() > MAX_FILES {
            return Err(format!("there are more than {MAX_FILES} files. Drop a smaller folder"));
        }
        let so_far = files.len();
        let found = |count| progress.report(so_far + count, 0);
        let listed =
            folders.iter().map(|(folder, entry)| children(&entry.path, folder.unchecked_ref(), found));
        for ((_, entry), children) in folders.iter().zip(join_all(listed).await) {
            match children {
                Ok(children) => level.extend(children),
                Err(error) => files.push(failed(entry, unreadable(error))),
            }
        }
    }
    // One after the other, since each may take only what those before it have left.
    let mut budget = Budget::FULL;
    for zip in zips {
        let unpack = async {
            services
                .tasks
                .run(Unpack { path: zip.path.clone(), bytes: zip.handle.bytes().await?, budget })
                .await
        };
        match unpack.await {
            Ok((inner, left)) => {
                files.extend(
                    inner.into_iter().map(|(path, contents)| Entry { path, handle: contents.into() }),
                );
                budget = left;
            }
            Err(reason) => files.push(failed(&zip, FileError::Rejected(reason))),
        }
    }
    Ok(files)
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
