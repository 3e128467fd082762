//! The engine's `Provider`, over Go source.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use planlens_engine::hooks::{Effects, Missing};
use planlens_engine::{Diagnostic, Function, Mode, Provider, Release, Resource, Schema};
use planlens_go::syntax::is_fragment;
use planlens_go::{Go, Result, Value};
use planlens_source::{Sources, Span};
use planlens_value::Str;
use rustc_hash::FxHashMap;

use crate::catalog::{self, ANY_PROVIDER, Entry, Listing, Offer, ProviderType};
use crate::fragment::Loose;
use crate::framework::Raw;
use crate::hooks::{self, Implementation};
use crate::left_out::{LeftOut, completed};
use crate::session::{Configuration, Session, invalid_go};
use crate::{Stub, configure, fragment, is_provider_source, unsupported};

const NO_SCHEMA: &str = "The Go holds no resource schema. Paste a Schema method, its body, its Attributes, or single \
                         entries such as \"name\": schema.StringAttribute{…}.";

/// A provider whose code runs in the interpreter. Dropping it frees the interpreter, and its hooks then run no more.
pub struct GoProvider {
    session: Rc<Session>,
    provider_type: OnceCell<Found<Option<ProviderType>>>,
    config_schema: OnceCell<Option<Rc<Schema>>>,
    /// By [`slot`].
    listed: [OnceCell<Found<Listing>>; 3],
    declared: [OnceCell<Found<Vec<Entry>>>; 3],
    resources: RefCell<FxHashMap<(Mode, Str), Loaded<Resource>>>,
    functions: RefCell<FxHashMap<Str, Loaded<Function>>>,
    notes: RefCell<BTreeSet<String>>,
}

/// The result of a search, and what went wrong in it, which every caller is told.
#[derive(Clone)]
struct Found<T>(T, Effects);

type Loaded<T> = Found<Option<Rc<T>>>;

impl<T> Found<T> {
    fn tell(&self, effects: &mut Effects) -> &T {
        let new = self.1.diagnostics.iter().filter(|diagnostic| !effects.diagnostics.contains(diagnostic));
        effects.diagnostics.extend(new.cloned().collect::<Vec<_>>());
        effects.missing = effects.missing.take().or_else(|| self.1.missing.clone());
        &self.0
    }
}

fn slot(offer: Offer) -> usize {
    if let Offer::Resource(mode) = offer { mode as usize } else { 2 }
}

impl GoProvider {
    pub(crate) fn new(sources: &Sources, release: Release) -> Self {
        Self {
            session: Session::new(sources, release),
            provider_type: OnceCell::new(),
            config_schema: OnceCell::new(),
            listed: Default::default(),
            declared: Default::default(),
            resources: RefCell::default(),
            functions: RefCell::default(),
            notes: RefCell::default(),
        }
    }

    /// The provider's type name, if the source gives one.
    pub fn type_name(&self) -> Option<Str> {
        self.provider_type()?.name.clone()
    }

    pub fn function_names(&self) -> Vec<Str> {
        self.names(Offer::Function)
    }

    /// Makes it as it was before its `Configure` ran, for use in another scenario.
    pub fn forget_configuration(&self) {
        self.session.configuration.take();
    }

    /// If the resource's schema was quoted in part, the same with a stand-in for each name in use that it lacks. `used`
    /// gives those names, each with whether it is a block's.
    pub fn completed(&self, resource: Rc<Resource>, used: &dyn Fn() -> Vec<(Str, bool)>) -> Rc<Resource> {
        match &resource.schema.root.left_out {
            Some(left_out) => Rc::new(completed(&self.session, &resource, left_out, &used())),
            None => resource,
        }
    }

    /// Whether all of its Go, apart from stubs, was pasted without a package clause.
    pub fn is_fragment(&self) -> bool {
        let mut files = self.session.sources.iter().filter(|file| is_provider_source(&file.name)).peekable();
        files.peek().is_some() && files.all(|file| &*file.name == crate::stub::FILE || is_fragment(&file.text))
    }

    /// Sentences on how the Go that has been loaded was read, which the user might not expect.
    pub fn notes(&self) -> Vec<String> {
        self.notes.borrow().iter().cloned().collect()
    }

    /// Every syntax error, which takes parsing all of the source.
    pub fn syntax_errors(&self) -> Vec<Diagnostic> {
        self.session.go.check().into_iter().map(invalid_go).collect()
    }

    /// What keeps the provider's list of resources from being known in full.
    pub fn listing_gap(&self) -> Option<Missing> {
        self.listed(Offer::Resource(Mode::Managed)).0.gap.as_ref().map(|gap| self.session.missing(gap))
    }

    /// Go source that declares something missing, for the user to fill in.
    pub fn stub(&self, missing: &Missing) -> Option<Stub> {
        crate::stub::stub(&self.session.sources, &self.session.opaque(missing))
    }

    /// The elements of the composite literal written here: the span of each key, if any, and of each value.
    pub fn literal_parts(&self, literal: Span) -> Vec<(Option<Span>, Span)> {
        self.session.go.literal_parts(literal)
    }

    fn search<T: Default>(&self, find: &dyn Fn(&mut Go, &mut Effects) -> Result<T>) -> Found<T> {
        let (mut found, mut effects) = (T::default(), Effects::default());
        self.session.run(&mut effects, &mut |go, _, effects| find(go, effects).map(|result| found = result));
        Found(found, Effects { diagnostics: effects.diagnostics, missing: effects.missing, ..Effects::default() })
    }

    fn provider_type(&self) -> Option<&ProviderType> {
        self.provider_type
            .get_or_init(|| self.search(&|go, _| catalog::find_provider(go, &self.session.sources)))
            .0
            .as_ref()
    }

    fn listed(&self, offer: Offer) -> &Found<Listing> {
        let provider = self.provider_type();
        self.listed[slot(offer)].get_or_init(|| {
            self.search(&|go, _| {
                provider.map_or(Ok(Listing::default()), |provider| catalog::listed(go, provider, offer))
            })
        })
    }

    fn declared(&self, offer: Offer) -> &Found<Vec<Entry>> {
        let name = self.type_name();
        self.declared[slot(offer)]
            .get_or_init(|| self.search(&|go, _| catalog::declared(go, &self.session.sources, offer, name.as_deref())))
    }

    fn names(&self, offer: Offer) -> Vec<Str> {
        let listing = &self.listed(offer).0;
        let is_whole = listing.gap.is_none() && !self.listed(Offer::Resource(Mode::Managed)).0.entries.is_empty();
        let entries = listing.entries.iter().chain(if is_whole { &[][..] } else { &self.declared(offer).0 });
        let mut names: Vec<Str> = entries.filter_map(|entry| entry.name.clone()).collect();
        if names.iter().any(|name| name.contains(ANY_PROVIDER)) {
            let provider = self.implied_name();
            names = names.iter().map(|name| name.replace(ANY_PROVIDER, &provider)).collect();
        }
        tiny_sort::stable::sort(&mut names);
        names.dedup();
        names
    }

    /// The provider name that the configuration's first resource implies, or else the module's path.
    fn implied_name(&self) -> String {
        let files = |ending: &'static str| self.session.sources.iter().filter(move |file| file.name.ends_with(ending));
        let blocks = files(".tf").flat_map(|file| file.text.lines()).filter_map(|line| {
            let mut words = line.split_whitespace();
            matches!(words.next()?, "resource" | "data").then_some(words.next()?.trim_matches('"').split_once('_')?.0)
        });
        let modules = files("go.mod").filter_map(|file| {
            file.text.lines().next()?.split_once("terraform-provider-")?.1.split(['/', ' ', '\r']).next()
        });
        blocks.filter(|name| *name != "terraform").chain(modules).next().unwrap_or("example").into()
    }

    /// What has this name, or else the only one that has none.
    fn entry(&self, offer: Offer, name: &str, effects: &mut Effects) -> Option<Entry> {
        let prefix = name.split('_').next().unwrap_or(name);
        let is_named =
            |entry: &&Entry| entry.name.as_ref().is_some_and(|own| own.replace(ANY_PROVIDER, prefix) == name);
        if let Some(entry) = self.listed(offer).0.entries.iter().find(is_named) {
            return Some(entry.clone());
        }
        let declared = &self.declared(offer).0;
        let unnamed: Vec<_> = declared.iter().filter(|entry| entry.name.is_none()).collect();
        let is_listed = !self.listed(offer).0.entries.is_empty();
        let found =
            declared.iter().find(is_named).or(unnamed.first().copied().filter(|_| unnamed.len() == 1 && !is_listed));
        if found.is_none() {
            self.declared(offer).tell(effects);
            let gap = self.listed(offer).tell(effects).gap.as_ref();
            effects.missing = effects.missing.take().or_else(|| gap.map(|gap| self.session.missing(gap)));
        }
        found.cloned()
    }

    fn load_resource(&self, mode: Mode, name: &str) -> Loaded<Resource> {
        let (sources, mut unfound) = (&self.session.sources, Effects::default());
        let entry = self.entry(Offer::Resource(mode), name, &mut unfound);
        let is_listing = !self.listed(Offer::Resource(Mode::Managed)).0.entries.is_empty();
        let mut found = self.search(&|go, effects| {
            let mut loose = Loose::new(go, sources);
            let (constructor, declared) = match &entry {
                Some(entry) => {
                    let instance = entry.constructor.construct(go)?;
                    let response = configure::declared_schema(go, Implementation::package(mode), &instance)?;
                    response.settle(go, effects)?;
                    (entry.constructor.clone(), response.field("Schema")?)
                }
                None if is_listing && go.pieces().is_empty() => return Ok(None),
                None => match loose.schema(go, mode)? {
                    Some(schema) => (fragment::owner(go, sources)?, schema),
                    None => return Ok(None),
                },
            };
            effects.diagnostics.extend(go.loose_problems().into_iter().take(1).map(invalid_go));
            let instance = constructor.construct(go)?;
            if let Some(base) = go.missing_base(&instance.ty) {
                let text = format!("embeds {}, whose source was not given. Its methods are not run.", base.name());
                self.note(base.span(), &text);
            }
            if let Some(span) = loose.chosen {
                self.note(span, "has the first of several schemas that belong to no resource. It is the one in use.");
            }
            let mut elisions = go.literal_elisions();
            elisions.extend(go.take_elision());
            let implementation = Implementation::new(mode, constructor, loose.modify_plan());
            let left_out = LeftOut::new(elisions.first().copied(), loose.entry);
            let resource = implementation.resource(go, name.into(), declared.known()?, &left_out)?;
            for dots in elisions {
                self.note(
                    dots,
                    "leaves out part of a schema. What the scenario does not use is taken to change nothing.",
                );
            }
            for piece in &loose.replacements {
                self.note(*piece, "declares again what an earlier piece did, and replaces it.");
            }
            if let Some((name, body)) = loose.modifier(&self.session, &resource.schema.root) {
                self.note(body.span, &format!("starts loose code that is taken to be the body of {name}."));
                self.session.loose_modifier.replace(Some((name, body)));
            }
            for unused in loose.unused() {
                self.note(unused, "starts loose code that belongs to no schema or method, and so is not run.");
            }
            Ok(Some(Rc::new(resource)))
        });
        if found.0.is_none() && found.1.diagnostics.is_empty() {
            Found((), unfound).tell(&mut found.1);
            self.explain_absence(mode, name, &mut found.1);
        }
        found
    }

    fn note(&self, span: Span, text: &str) {
        let file = self.session.sources.get(span.file);
        let note = file.map(|file| format!("Line {} of {} {text}", file.position(span.start).line, file.name));
        self.notes.borrow_mut().extend(note);
    }

    /// Says why the source seems not to have something, where the cause is other than a wrong name.
    fn explain_absence(&self, mode: Mode, name: &str, effects: &mut Effects) {
        let is_lone = self.names(Offer::Resource(Mode::Managed)).is_empty();
        if let Some(refusal) = unsupported::refusal(&self.session.sources, name, is_lone) {
            effects.diagnostics = vec![refusal];
            return;
        }
        effects.diagnostics.extend(self.session.go.problems().into_iter().take(1).map(invalid_go));
        if mode == Mode::Managed && is_lone && self.is_fragment() && !effects.failed() {
            self.notes.borrow_mut().insert(NO_SCHEMA.into());
        }
    }

    fn load_function(&self, name: &str) -> Loaded<Function> {
        let mut effects = Effects::default();
        let entry = self.entry(Offer::Function, name, &mut effects);
        effects.diagnostics.extend(self.session.go.loose_problems().into_iter().take(1).map(invalid_go));
        let Some(entry) = entry.filter(|_| !effects.failed()) else { return Found(None, effects) };
        self.search(&|go, effects| {
            let instance = entry.constructor.construct(go)?;
            Ok(Some(Rc::new(hooks::function(go, name.into(), &instance, effects)?)))
        })
    }
}

impl Provider for GoProvider {
    fn resource(&self, mode: Mode, type_name: &str, effects: &mut Effects) -> Option<Rc<Resource>> {
        let mut resources = self.resources.borrow_mut();
        resources
            .entry((mode, type_name.into()))
            .or_insert_with(|| self.load_resource(mode, type_name))
            .tell(effects)
            .clone()
    }

    fn function(&self, name: &str, effects: &mut Effects) -> Option<Rc<Function>> {
        self.functions.borrow_mut().entry(name.into()).or_insert_with(|| self.load_function(name)).tell(effects).clone()
    }

    fn type_names(&self, mode: Mode) -> Vec<Str> {
        self.names(Offer::Resource(mode))
    }

    fn config_schema(&self) -> Option<Rc<Schema>> {
        let provider: &Value = &self.provider_type()?.instance;
        let load = |go: &mut Go, _: &mut Effects| {
            let response = configure::declared_schema(go, "provider", provider)?;
            self.session.schema_from_go(go, &response.field("Schema")?).map(Some)
        };
        self.config_schema.get_or_init(|| self.search(&load).0).clone()
    }

    fn configure(&self, config: &Raw, effects: &mut Effects) {
        let mut configuration = Configuration::unknown();
        if let Some(provider) = self.provider_type() {
            let schema = self.config_schema().unwrap_or_else(|| crate::schema::empty(None));
            self.session.run(effects, &mut |go, session, _| {
                let configurer = catalog::stub_provider(go, &session.sources)?.unwrap_or(provider.instance.clone());
                configuration = configure::configure(go, session, &configurer, &schema, config)
                    .unwrap_or_else(|stop| Configuration::stopped_at(stop.span()));
                Ok(())
            });
        }
        self.session.configuration.replace(Some(configuration));
    }
}
