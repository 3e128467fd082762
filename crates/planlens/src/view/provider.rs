//! The provider's repository that a visitor opened, with their own Go over it.

use std::cell::RefCell;

use planlens_protocol::{Files, Role, Scenario};

use crate::{Options, Report, Repository};

#[derive(Default)]
pub struct OpenProvider {
    pub repository: Repository,
    /// The Go of the last scenario, and the repository with that Go in it. Loading one takes too long for a keystroke.
    edited: RefCell<(Files, Repository)>,
}

impl OpenProvider {
    pub fn new(files: Files) -> Self {
        Self { repository: Repository::new(files), edited: RefCell::default() }
    }

    pub fn run(&self, scenario: &Scenario, options: &Options) -> Report {
        if self.repository.files().is_empty() || !scenario.has(Role::Provider) {
            return self.repository.run(scenario, options);
        }
        let (go, rest) = Repository::parted(scenario);
        let mut edited = self.edited.borrow_mut();
        if edited.0 != go {
            let repository = Repository::new(self.repository.under(&go));
            *edited = (go, repository);
        }
        edited.1.run(&rest, options)
    }
}
