//! The packages that source files make up.

mod constraints;
mod package;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use planlens_source::{SourceFile, Span};
use rustc_hash::FxHashMap;

pub(crate) use package::{Declaration, Progress, Section};
pub use package::{Package, Piece, PieceKind};

use self::constraints::is_built;
use crate::interpreter::Operand;
use crate::syntax::outline::outline;
use crate::value::Written;
use crate::{Host, Problem, Type, stdlib};

/// The instances of one declared type, each with its type arguments.
type Instances = Vec<(Vec<Type>, Type)>;

pub(crate) struct Program {
    pub host: Rc<dyn Host>,
    pub packages: Vec<Package>,
    /// Before Go 1.22, a loop's variables are the same ones in every turn.
    pub shares_loop_variables: bool,
    /// The packages that have an `init` function, once that has been asked.
    initializers: OnceCell<Vec<Package>>,
    /// Those of them whose turn has come, the next one last.
    queued: RefCell<Vec<Package>>,
    /// Whether a package variable is being worked out.
    pub is_starting_up: Cell<bool>,
    /// Members of native packages, by `path.Name`.
    pub natives: RefCell<FxHashMap<Box<str>, Operand>>,
    /// By where the type is declared.
    pub instances: RefCell<FxHashMap<Span, Instances>>,
    /// Those found after the outline, in declarations that were reached.
    pub problems: RefCell<Vec<Problem>>,
    /// The literals that were evaluated although they have `...`, each with that.
    pub elisions: RefCell<Vec<(Span, Span)>>,
    pub written: RefCell<Written>,
}

impl Program {
    /// Each directory is a package, except that files at the top are pastes, which may hold several.
    pub fn new(files: Vec<Rc<SourceFile>>, host: Rc<dyn Host>) -> Self {
        let modules: Vec<_> = files.iter().filter_map(|file| module(file)).collect();
        let (mut directories, mut by_name) = (Vec::<(&str, Vec<_>)>::new(), FxHashMap::default());
        for file in files.iter().filter(|file| is_built(file)) {
            let name = directory(&file.name);
            let index = *by_name.entry(name).or_insert(directories.len());
            if index == directories.len() {
                directories.push((name, Vec::new()));
            }
            directories[index].1.push(file.clone());
        }
        let mut packages = Vec::new();
        for (directory, files) in directories {
            let path = import_path(directory, &modules);
            if directory.is_empty() {
                add_pasted(&mut packages, &path, &files);
            } else {
                packages.push(Package::unread(packages.len(), &path, files));
            }
        }
        let outermost = files.iter().filter(|file| module(file).is_some()).min_by_key(|file| file.name.len());
        let shares_loop_variables = outermost.and_then(|file| language_version(file)).is_some_and(|minor| minor < 22);
        let (initializers, queued, is_starting_up, natives, instances, problems, elisions, written) =
            Default::default();
        Self {
            host,
            packages,
            shares_loop_variables,
            initializers,
            queued,
            is_starting_up,
            natives,
            instances,
            problems,
            elisions,
            written,
        }
    }

    /// By its path or, in a folder without `go.mod`, by the end of it.
    pub fn imported(&self, path: &str) -> Option<&Package> {
        let ends_with =
            |package: &&Package| path.strip_suffix(package.path()).is_some_and(|start| start.ends_with('/'));
        (self.packages.iter().find(|package| package.path() == path))
            .or_else(|| self.packages.iter().filter(ends_with).max_by_key(|package| package.path().len()))
    }

    /// Queues the packages whose `init` functions could write to this one's variables, as a registry's entries do.
    pub fn queue_initializers_of(&self, package: &Package) {
        // Helpers for tests are no part of the program.
        let has_init = |other: &&Package| other.mentions("func init()") && !other.mentions("\"testing\"");
        let with_init = self.initializers.get_or_init(|| self.packages.iter().filter(has_init).cloned().collect());
        let import = format!("{}\"", package.path());
        self.queued.borrow_mut().extend(with_init.iter().rev().filter(|other| other.mentions(&import)).cloned());
    }

    /// The next of those that has not started up yet.
    pub fn next_initializer(&self) -> Option<Package> {
        std::iter::from_fn(|| self.queued.borrow_mut().pop()).find(Package::start_initializing)
    }

    pub fn pasted(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.is_pasted())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.packages.iter().for_each(Package::forget);
    }
}

/// Code with no package clause joins the first package that has one, unless that stands in for a standard package.
fn add_pasted(packages: &mut Vec<Package>, module: &str, files: &[Rc<SourceFile>]) {
    let outlines: Vec<_> =
        files.iter().flat_map(|file| outline(file).into_iter().map(move |part| (file, part))).collect();
    let mut names = outlines.iter().filter_map(|(file, part)| file.text.get(part.package?.bytes()));
    let first = names.find(|name| stdlib::default_import(name).is_none()).unwrap_or("main");
    let mut groups: Vec<(&str, Vec<_>)> = Vec::new();
    for (file, part) in outlines {
        let name = part.package.map_or(first, |name| &file.text[name.bytes()]);
        match groups.iter_mut().find(|group| group.0 == name) {
            Some(group) => group.1.push((file.clone(), part)),
            None => groups.push((name, vec![(file.clone(), part)])),
        }
    }
    for (name, outlines) in groups {
        let path = if name == first && name != "main" && !module.is_empty() { module } else { name };
        packages.push(Package::pasted(packages.len(), path, outlines));
    }
}

fn directory(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(directory, _)| directory)
}

/// The directory and the module path of a `go.mod`.
fn module(file: &SourceFile) -> Option<(&str, &str)> {
    (file.name.rsplit('/').next()? == "go.mod").then_some(())?;
    let path = file.text.lines().find_map(|line| line.trim().strip_prefix("module"))?.split_whitespace().next()?;
    Some((directory(&file.name), path.trim_matches('"')))
}

/// The 21 of `go 1.21.3` in a `go.mod`.
fn language_version(file: &SourceFile) -> Option<u32> {
    let version = file.text.lines().find_map(|line| line.strip_prefix("go 1."))?;
    version.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

fn import_path(directory: &str, modules: &[(&str, &str)]) -> String {
    let within = |(root, module): &(&str, &str)| {
        let rest =
            directory.strip_prefix(root).filter(|rest| root.is_empty() || rest.is_empty() || rest.starts_with('/'))?;
        Some((root.len(), format!("{module}/{}", rest.trim_start_matches('/'))))
    };
    match (directory.strip_prefix("vendor/"), modules.iter().filter_map(within).max()) {
        (None, Some((_, path))) => path.trim_end_matches('/').into(),
        (vendored, _) => vendored.unwrap_or(directory).into(),
    }
}

/// The name that a package with this import path has by convention.
pub fn name_of_path(path: &str) -> &str {
    let is_version = |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let last = path.rsplit('/').find(|part| !is_version(part)).unwrap_or(path);
    let last = last.split('.').next().unwrap_or(last);
    last.trim_start_matches("go-").trim_end_matches("-go")
}
