//! The runs that we make ourselves: by our own methods, and by the baselines.

use std::collections::BTreeSet;

use super::reading::System;
use crate::attribute;
use crate::baselines::{self, Baseline};
use crate::count;
use crate::detect::Profile;
use crate::pan::{Contents, Edition, Format, Id, Kind, Lineup, Loaded};
use crate::web::Shared;
use crate::web::services::Services;
use crate::web::task::Reporter;
use crate::web::worker::detector::{Encode, Solve};
use crate::web::worker::tasks::{AnswerLineup, RunBaseline};

/// A method of either task.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Detection(baselines::Method),
    Attribution(attribute::Method),
}

impl Method {
    /// Those of an edition, with ours first.
    pub fn all(edition: Edition) -> Vec<Self> {
        match edition.is_attribution() {
            true => attribute::Method::ALL.map(Self::Attribution).into(),
            false => baselines::Method::ALL.map(Self::Detection).into(),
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
pub struct Order {
    pub method: Method,
    pub texts: Shared<Loaded>,
    pub lineups: Result<Vec<Lineup>, String>,
    pub format: Format,
    /// In place of the one for each level.
    pub profile: Option<Profile>,
    pub seed: u64,
}

impl Order {
    /// Makes the run. A text that fails has the reason in place of its solution.
    pub async fn run(&self, services: &Services, progress: &Reporter) -> Result<System, String> {
        let (files, notes) = match self.method {
            Method::Detection(method) => self.detect(method, services, progress).await?,
            Method::Attribution(method) => (self.attribute(method, services, progress).await?, Vec::new()),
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
            let texts = lineup.own(&self.texts).map(|(id, text)| (id.clone(), text.clone())).collect();
            (
                file,
                services
                    .tasks
                    .run(AnswerLineup { lineup, texts, method, open_set })
                    .await
                    .map(|json| json.into_bytes().into()),
            )
        };
        Ok(services.each(self.lineups.clone()?, progress, answer).await.into_iter().collect())
    }

    async fn detect(
        &self,
        method: baselines::Method,
        services: &Services,
        progress: &Reporter,
    ) -> Result<(Loaded, Vec<String>), String> {
        let is_ours = method == baselines::Method::Seamline;
        if is_ours {
            // With no model, fail once and not for each text.
            services.detectors.run(Encode { units: Vec::new() }).await?;
        }
        let levels: BTreeSet<_> = self.texts.keys().map(Id::level).collect();
        let format_at = |level| if levels.len() == 1 { self.format } else { self.format.at(level) };
        let profile_of = |format: Format| self.profile.unwrap_or(format.profile());
        let solve = async |(id, text): (&Id, &Contents)| {
            let (problem, format) = (text.clone()?, format_at(id.level()));
            match is_ours {
                true => services.detectors.run(Solve { problem, format, profile: profile_of(format) }).await,
                false => Ok((
                    services
                        .tasks
                        .run(RunBaseline { problem, format, baseline: Baseline { method, seed: self.seed } })
                        .await?,
                    false,
                )),
            }
        };
        let solved = services.each(self.texts.iter().collect(), progress, solve).await;
        let formats = levels.iter().filter(|_| is_ours).map(|&level| format_at(level));
        let mut notes: Vec<_> = formats.filter_map(Format::unmeasured).collect();
        if let seen @ 1.. = solved.iter().flatten().filter(|solved| solved.1).count() {
            let all = count(solved.len(), "document");
            notes.push(format!("Seamline was trained on {seen} of these {all}, so its answers here are better than on new text."));
        }
        let file = |(id, solved): (&Id, Result<(String, bool), String>)| {
            let failed = |reason| {
                format!("{} could not be analysed: {reason}", Kind::Text.path(id, self.format.edition))
            };
            (
                id.at(format_at(id.level()).level),
                solved.map(|(json, _)| json.into_bytes().into()).map_err(failed),
            )
        };
        Ok((self.texts.keys().zip(solved).map(file).collect(), notes))
    }
}
