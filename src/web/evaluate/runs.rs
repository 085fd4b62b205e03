//! The runs that we make ourselves: by our own methods, and by the baselines.

use super::reading::System;
use crate::attribute;
use crate::detect::{Options, Profile};
use crate::files::{Contents, FileError, PathError};
use crate::pan::baselines::{Baseline, DetectionMethod};
use crate::pan::run::{RunPlan, Solution};
use crate::pan::{Edition, FileKind, Format, Id, Lineup, Loaded};
use crate::web::Shared;
use crate::web::services::Services;
use crate::web::task::Reporter;
use crate::web::worker::detector::Solve;
use crate::web::worker::tasks::{AnswerLineup, RunBaseline};

/// A method of either task.
#[derive(Clone, Copy, PartialEq)]
pub enum AnyMethod {
    Detection(DetectionMethod),
    Attribution(attribute::Method),
}

impl AnyMethod {
    /// Those of an edition, with ours first.
    pub fn all(edition: Edition) -> Vec<Self> {
        match edition.is_attribution() {
            true => attribute::Method::ALL.iter().copied().map(Self::Attribution).collect(),
            false => DetectionMethod::ALL.iter().copied().map(Self::Detection).collect(),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Detection(method) => method.title(),
            Self::Attribution(method) => method.title(),
        }
    }
}

/// All that a run depends on.
#[derive(Clone, PartialEq)]
pub struct RunRequest {
    pub method: AnyMethod,
    pub texts: Shared<Loaded>,
    pub lineups: Result<Vec<Lineup>, PathError>,
    pub format: Format,
    /// In place of the one for each level.
    pub profile: Option<Profile>,
    pub seed: u64,
}

impl RunRequest {
    /// Makes the run. A text that fails has the reason in place of its solution.
    pub async fn run(&self, services: &Services, progress: &Reporter) -> Result<System, String> {
        let (files, notes) = match self.method {
            AnyMethod::Detection(method) => self.detect(method, services, progress).await?,
            AnyMethod::Attribution(method) => (self.attribute(method, services, progress).await?, Vec::new()),
        };
        Ok(System { name: self.method.title().to_owned(), files: Shared::new(files), notes: Some(notes) })
    }

    async fn attribute(
        &self,
        method: attribute::Method,
        services: &Services,
        progress: &Reporter,
    ) -> Result<Loaded, String> {
        let answer = async |lineup: Lineup| {
            let (file, open_set) =
                (Id::Path(lineup.answers_file()), self.format.edition == Edition::Attribution2019);
            let mut texts = Loaded::new();
            texts.extend(lineup.own(&self.texts).map(|(id, text)| (id.clone(), text.clone())));
            (
                file,
                services
                    .tasks
                    .run(AnswerLineup { lineup, texts, method, open_set })
                    .await
                    .map(|json| json.into_bytes().into())
                    .map_err(FileError::Rejected),
            )
        };
        let lineups = self.lineups.clone().map_err(|error| error.to_string())?;
        // `collect` would add a sort to the page's download.
        let mut files = Loaded::new();
        files.extend(services.each(lineups, progress, answer).await);
        Ok(files)
    }

    async fn detect(
        &self,
        method: DetectionMethod,
        services: &Services,
        progress: &Reporter,
    ) -> Result<(Loaded, Vec<String>), String> {
        let baseline = Baseline { method, seed: self.seed };
        let plan = RunPlan::new(&self.texts, self.format, baseline, self.profile, Options::default());
        let profiles: Vec<_> =
            plan.jobs().filter(|_| plan.needs_detector()).map(|job| job.options.profile).collect();
        let detectors = services.detectors_for(&profiles, progress).await?;
        let solve = async |(id, text): (&Id, &Contents)| {
            let (text, job) = (text.clone()?, plan.job(id.level()));
            match plan.needs_detector() {
                true => detectors.run(Solve { text, job }).await,
                false => services.tasks.run(RunBaseline { text, job }).await,
            }
        };
        let solutions = services.each(self.texts.iter().collect(), progress, solve).await;
        let notes = plan.notes(solutions.iter().flatten());
        let file = |(id, solution): (&Id, Result<Solution, String>)| {
            let path = FileKind::Text.path(id, self.format.edition);
            let failed = |reason| FileError::Rejected(format!("{path} could not be analysed: {reason}"));
            let contents = solution.map(|solution| solution.json.into_bytes().into()).map_err(failed);
            (id.at(plan.job(id.level()).format.level), contents)
        };
        let mut files = Loaded::new();
        files.extend(self.texts.keys().zip(solutions).map(file));
        Ok((files, notes))
    }
}
