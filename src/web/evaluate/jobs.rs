//! Reading truth and runs, and detecting on a dataset.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use async_lock::RwLock;
use futures::StreamExt;
use futures::future::join_all;

use super::{System, folder_name};
use crate::detect::{Options, Profile};
use crate::pan::{Answers, Files, Sheets, Workspace};
use crate::web::Shared;
use crate::web::files::Handle;
use crate::web::services::Services;
use crate::web::task::Reporter;
use crate::web::worker::detecting::{Encode, Solve};

/// Reads of one folder that are under way at once. The browser is slow to answer each, not to do many.
const READS_AT_ONCE: usize = 64;

type Folder = Shared<Files<Handle>>;

/// Reads each folder of answers once.
#[derive(Default)]
pub struct Reader {
    done: RefCell<Vec<(Folder, Shared<Sheets>)>>,
    /// Held while answers are read, so that detection gives way to them.
    busy: RwLock<()>,
}

impl Reader {
    /// The selected dataset's truth, if it has any, and the runs.
    pub async fn read(
        &self,
        workspace: &Workspace<Handle>,
        progress: &Reporter,
    ) -> (Option<Shared<Sheets>>, Vec<System>) {
        let _busy = self.busy.write().await;
        let truth = workspace.dataset().map(|dataset| &dataset.truth).filter(|truth| !truth.is_empty());
        let folders: Vec<_> = workspace
            .runs
            .iter()
            .map(|run| &run.solutions)
            .chain(truth)
            .map(|f| Shared(Rc::clone(f)))
            .collect();
        self.done.borrow_mut().retain(|(files, _)| folders.contains(files));
        let known = |files: &Shared<_>| {
            self.done.borrow().iter().find(|(of, _)| of == files).map(|(_, sheets)| sheets.clone())
        };
        let (total, count) =
            (folders.iter().filter(|f| known(f).is_none()).map(|f| f.len()).sum(), Cell::new(0));
        let read_folder = async |files: &Folder| {
            if let Some(sheets) = known(files) {
                return sheets;
            }
            let read = async |(id, file): (_, &Handle)| {
                let sheet = file.bytes().await.and_then(|bytes| Answers::parse(&bytes));
                count.set(count.get() + 1);
                progress.report(count.get(), total);
                (Clone::clone(id), sheet)
            };
            let sheets = Shared::<Sheets>::new(
                futures::stream::iter(files.iter()).map(read).buffer_unordered(READS_AT_ONCE).collect().await,
            );
            self.done.borrow_mut().push((files.clone(), sheets.clone()));
            sheets
        };
        let mut sheets = join_all(folders.iter().map(read_folder)).await;
        let truth = truth.and_then(|_| sheets.pop());
        let system = |(run, sheets): (&crate::pan::Run<_>, _)| System {
            name: folder_name(&run.name),
            sheets,
            trained_on: None,
        };
        (truth, workspace.runs.iter().zip(sheets).map(system).collect())
    }
}

/// Our own run. A text that fails has the reason in place of its answers.
pub async fn detect(
    services: &Services,
    reader: &Reader,
    texts: &Files<Handle>,
    profile: Profile,
    progress: &Reporter,
) -> Result<System, String> {
    // With no model, fail once and not for each text.
    services.detectors.run(Encode { units: Vec::new() }).await?;
    let options = Options { profile, ..Options::default() };
    let solve = async |text: &Handle| {
        drop(reader.busy.read().await);
        services.detectors.run(Solve { problem: text.bytes().await?.into(), options }).await
    };
    let solved = services.each(texts.values().collect(), progress, solve).await;
    let trained_on = Some(solved.iter().flatten().filter(|solved| solved.trained_on).count());
    let sheet = |(id, solved): (_, Result<crate::web::worker::detecting::Solved, String>)| {
        let failed =
            |reason| format!("{} could not be analysed: {reason}", crate::pan::Kind::Text.file_name(id));
        (Clone::clone(id), solved.map(|solved| Answers::from_authors(&solved.authors)).map_err(failed))
    };
    Ok(System {
        name: "Seamline".to_owned(),
        sheets: Shared::new(texts.keys().zip(solved).map(sheet).collect()),
        trained_on,
    })
}
