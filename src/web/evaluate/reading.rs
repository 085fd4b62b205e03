//! Reads the files of a workspace, each folder once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::StreamExt;
use futures::future::join;

use crate::files::{FileError, PathError};
use crate::pan::{Files, Guess, Lineup, Loaded, Workspace};
use crate::web::Shared;
use crate::web::files::Handle;
use crate::web::services::Services;
use crate::web::task::Reporter;
use crate::web::worker::tasks::{Pack, Recognise};

/// Reads that are under way at once. The browser is slow to answer each, but many more hold up the page.
const READS_AT_ONCE: usize = 64;
/// The most that is read of one folder.
const MOST_BYTES: usize = 600_000_000;

pub type Folder = Shared<Files<Handle>>;

/// A run that has been read, or one that we made.
#[derive(Clone, PartialEq)]
pub struct System {
    pub name: String,
    pub files: Shared<Loaded>,
    /// For a run that we made: what to say of it.
    pub notes: Option<Vec<String>>,
}

/// The selected dataset's truth and description, and the runs.
#[derive(Clone)]
pub struct LoadedAnswers {
    pub truth: Shared<Loaded>,
    pub info: Shared<Loaded>,
    pub guess: Option<Guess>,
    pub lineups: Result<Vec<Lineup>, PathError>,
    pub runs: Vec<System>,
}

#[derive(Default)]
pub struct Reader(RefCell<Vec<(Folder, Shared<Loaded>)>>);

impl Reader {
    pub async fn read(&self, folders: &[Folder], progress: &Reporter) -> Vec<Shared<Loaded>> {
        let known = |folder: &Folder| {
            self.0.borrow().iter().find(|(of, _)| of == folder).map(|(_, files)| files.clone())
        };
        let (total, count) =
            (folders.iter().filter(|f| known(f).is_none()).map(|f| f.len()).sum(), Cell::new(0));
        let read_folder = async |folder: &Folder| {
            if let Some(files) = known(folder) {
                return files;
            }
            let size = Cell::new(0);
            let read = async |(id, file): (_, &Handle)| {
                let too_much = || Err(FileError::FolderTooLarge(MOST_BYTES / 1_000_000));
                let bytes = if size.get() > MOST_BYTES { too_much() } else { file.bytes().await };
                size.set(size.get() + bytes.as_ref().map_or(0, |bytes| bytes.len()));
                count.set(count.get() + 1);
                progress.report(count.get(), total);
                (Clone::clone(id), bytes)
            };
            let files = futures::stream::iter(folder.iter()).map(read).buffer_unordered(READS_AT_ONCE);
            let files = Shared::<Loaded>::new(files.collect().await);
            self.0.borrow_mut().push((folder.clone(), files.clone()));
            files
        };
        futures::stream::iter(folders).then(read_folder).collect().await
    }

    /// Reads all but the texts, and forgets the folders that are no longer open.
    pub async fn answers(
        &self,
        services: &Services,
        workspace: &Workspace<Handle>,
        progress: &Reporter,
    ) -> Result<Option<LoadedAnswers>, String> {
        let Some(dataset) = workspace.dataset() else {
            self.0.take();
            return Ok(None);
        };
        let folders = [&dataset.truth, &dataset.info]
            .into_iter()
            .chain(workspace.runs.iter().map(|run| &run.solutions));
        let folders: Vec<_> = folders.map(|folder| Shared(Rc::clone(folder))).collect();
        self.0
            .borrow_mut()
            .retain(|(folder, _)| folders.contains(folder) || Rc::ptr_eq(&folder.0, &dataset.texts));
        // A worker starts while the files are read.
        let (read, _) =
            join(self.read(&folders, progress), services.tasks.run(Pack { files: Vec::new() })).await;
        let (truth, info) = (read[0].clone(), read[1].clone());
        let job = Recognise { name: dataset.name.clone(), info: info.0.clone(), truth: truth.0.clone() };
        let (guess, lineups) = services.tasks.run(job).await?;
        let system = |(run, files): (&crate::pan::Run<Handle>, &Shared<Loaded>)| System {
            name: run.name.clone(),
            files: files.clone(),
            notes: None,
        };
        Ok(Some(LoadedAnswers {
            truth,
            info,
            guess,
            lineups,
            runs: workspace.runs.iter().zip(&read[2..]).map(system).collect(),
        }))
    }
}
