//! A provider's repository, which lies under the files of many scenarios.

use std::cell::RefCell;
use std::rc::Rc;

use planlens_engine::Release;
use planlens_protocol::{Files, Role, Scenario};
use planlens_provider::{GoProvider, is_provider_source};
use planlens_source::Sources;

use crate::import::{self, Inputs};
use crate::inserted::Inserted;
use crate::insight::findings;
use crate::{Options, Report, lifecycle};

/// It is read and loaded once for all scenarios that bring no Go of their own.
#[derive(Default)]
pub struct Repository {
    files: Files,
    /// None if there are no files, or they are unusable.
    sources: Option<Sources>,
    loaded: RefCell<Option<(Release, Rc<GoProvider>)>>,
}

impl Repository {
    pub fn new(files: Files) -> Self {
        let Inputs { sources, diagnostics, .. } = import::read(&files);
        let sources = (diagnostics.is_empty() && !files.is_empty()).then_some(sources);
        Self { files, sources, loaded: RefCell::default() }
    }

    /// A scenario's Go, and the rest of it, for running it again and again with other configurations and states.
    pub(crate) fn split(scenario: &Scenario) -> (Self, Scenario) {
        let (go, rest) = Self::parted(scenario);
        (Self::new(go), rest)
    }

    pub(crate) fn parted(scenario: &Scenario) -> (Files, Scenario) {
        let (go, files) = scenario.files.clone().into_iter().partition(|(name, _)| Role::of(name) == Role::Provider);
        (go, Scenario { files, framework: scenario.framework.clone() })
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// As [`run`](crate::run) does, with the scenario's files laid over the repository's.
    pub fn run(&self, scenario: &Scenario, options: &Options) -> Report {
        if options.fixes {
            return crate::run(&Scenario { files: self.under(&scenario.files), ..scenario.clone() }, options);
        }
        let report = lifecycle::simulate(self, scenario, options, None);
        Report { findings: findings(&report), ..report }
    }

    pub(crate) fn read(&self, files: &Files) -> Inputs {
        match &self.sources {
            _ if self.files.is_empty() => import::read(files),
            Some(sources) if !files.keys().any(|name| self.files.contains_key(name)) => {
                import::read_after(sources.clone(), files)
            }
            _ => import::read(&self.under(files)),
        }
    }

    /// The provider in sources that [`Self::read`] gave.
    pub(crate) fn provider(&self, sources: &Sources, release: Release) -> Rc<GoProvider> {
        let is_own = |own: &Sources| {
            let mut go = sources.iter().filter(|file| is_provider_source(&file.name) && !file.text.trim().is_empty());
            go.all(|file| own.get(file.id).is_some_and(|own| Rc::ptr_eq(own, file)))
        };
        let Some(own) = self.sources.as_ref().filter(|own| is_own(own)) else {
            return planlens_provider::load(sources, release);
        };
        let mut loaded = self.loaded.borrow_mut();
        loaded.take_if(|loaded| loaded.0 != release);
        let (_, provider) = loaded.get_or_insert_with(|| (release, planlens_provider::load(own, release)));
        provider.forget_configuration();
        provider.clone()
    }

    pub(crate) fn under(&self, files: &Files) -> Files {
        self.files.iter().chain(files).map(|(name, text)| (name.clone(), text.clone())).inserted()
    }
}
