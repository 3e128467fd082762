//! Finds what the source offers: its provider, and its resources, data sources and functions.

use planlens_engine::Mode;
use planlens_go::{Assumption, Go, Member, Opaque, Package, Result, Type, Value};
use planlens_source::Sources;
use planlens_value::Str;

use crate::framework::{context, type_in, within_framework};
use crate::hooks::{Constructor, Implementation, Response};
use crate::stub;

/// Stands for the provider's name where the source gives none, since the configuration then decides it.
pub const ANY_PROVIDER: &str = "\u{1}";

#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    Resource(Mode),
    Function,
}

#[derive(Clone)]
pub struct Entry {
    /// None if it has no `Metadata`.
    pub name: Option<Str>,
    pub constructor: Constructor,
}

/// What the provider lists of one kind.
#[derive(Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// Why there may be more.
    pub gap: Option<Opaque>,
}

pub struct ProviderType {
    pub instance: Value,
    pub name: Option<Str>,
}

impl Offer {
    fn package(self) -> &'static str {
        match self {
            Self::Resource(mode) => Implementation::package(mode),
            Self::Function => "function",
        }
    }

    /// The provider's method that lists them, and the method that each of them has.
    fn methods(self) -> (&'static str, &'static str) {
        match self {
            Self::Resource(Mode::Managed) => ("Resources", "Schema"),
            Self::Resource(Mode::Data) => ("DataSources", "Schema"),
            Self::Function => ("Functions", "Definition"),
        }
    }
}

/// The type that lists a framework provider's resources, or else one that at least has its `Configure`.
pub fn find_provider(go: &mut Go, sources: &Sources) -> Result<Option<ProviderType>> {
    let is_provider =
        |go: &Go, ty: &Type| ["Metadata", "Configure"].iter().any(|it| takes_request(go, ty, it, "provider"));
    let mut found =
        implementations(go, sources, ") Resources(", &|go, ty| go.has_method(ty, "Resources") && is_provider(go, ty))?;
    if found.is_empty() {
        found = implementations(go, sources, "provider.ConfigureRequest", &is_provider)?;
    }
    // A repository may also hold providers for its tests, which list less.
    let fullest = found.iter().min_by_key(|constructor| {
        let listed = constructor.construct(go).ok().and_then(|it| go.method_span(&it.ty, "Resources"));
        std::cmp::Reverse(listed.and_then(|span| sources.get(span.file)).map_or(0, |file| file.text.len()))
    });
    let Some(constructor) = fullest else { return Ok(None) };
    let instance = constructor.construct(go)?;
    Ok(Some(ProviderType { name: metadata(go, "provider", &instance, ""), instance }))
}

/// What configures resources in place of the provider, if its stub has been added.
pub fn stub_provider(go: &mut Go, sources: &Sources) -> Result<Option<Value>> {
    if !sources.iter().any(|file| file.name.ends_with(stub::FILE)) {
        return Ok(None);
    }
    let is_stub = |_: &Go, ty: &Type| ty.target().and_then(Type::name) == Some(stub::PROVIDER);
    implementations(go, sources, stub::PROVIDER, &is_stub)?.first().map(|found| found.construct(go)).transpose()
}

/// What the provider's `Resources`, `DataSources` or `Functions` returns.
pub fn listed(go: &mut Go, provider: &ProviderType, offer: Offer) -> Result<Listing> {
    let (method, mut listing) = (offer.methods().0, Listing::default());
    if !go.has_method(&provider.instance.ty, method) {
        return Ok(listing);
    }
    let mut note =
        |stop: planlens_go::Stop| stop.opaque().cloned().map(|gap| _ = listing.gap.get_or_insert(gap)).ok_or(stop);
    // Variables switch on experimental resources, which are then still found by their `Schema` methods.
    go.assume(Assumption::EmptyEnvironment);
    let list = go.call_method(&provider.instance, method, &[context()]).and_then(|list| list.elements());
    go.assume(Assumption::Nothing);
    for constructor in list.or_else(|stop| note(stop).map(|()| Vec::new()))?.into_iter().map(Constructor::Function) {
        match entry(go, offer, constructor, provider.name.as_deref()) {
            Ok(entry) => listing.entries.push(entry),
            Err(stop) => note(stop)?,
        }
    }
    Ok(listing)
}

/// Every type with a `Schema` or `Definition` method, whether or not a provider lists it.
pub fn declared(go: &mut Go, sources: &Sources, offer: Offer, provider: Option<&str>) -> Result<Vec<Entry>> {
    let method = offer.methods().1;
    let is_wanted = |go: &Go, ty: &Type| takes_request(go, ty, method, offer.package());
    let found = implementations(go, sources, &format!("{method}Request"), &is_wanted)?;
    found.into_iter().map(|constructor| entry(go, offer, constructor, provider)).collect()
}

/// The types of pasted packages and of those that mention a text, whose pointers pass a test.
pub fn implementations(
    go: &mut Go,
    sources: &Sources,
    mentioned: &str,
    is_wanted: &dyn Fn(&Go, &Type) -> bool,
) -> Result<Vec<Constructor>> {
    let mut found = Vec::new();
    for package in go.packages().iter().filter(|package| package.is_pasted() || package.mentions(mentioned)) {
        for name in package.type_names() {
            if let Some(Member::Type(ty)) = go.member_of(package, &name)?
                && ty.name() == Some(&name)
                && is_wanted(go, &Type::pointer(ty.clone()))
            {
                found.push(constructor_of(go, sources, package, ty)?);
            }
        }
    }
    Ok(found)
}

/// The functions of a package that take at most a context, each with its source text.
pub fn simple_functions<'a>(go: &mut Go, sources: &'a Sources, package: &Package) -> Result<Vec<(Value, &'a str)>> {
    let mut functions = Vec::new();
    for name in package.function_names() {
        if let Some(Member::Value(function)) = go.member_of(package, &name)?
            && let Some(text) = go.function_span(&function).and_then(|span| sources.text(span))
            && let Some((_, parameters)) = text.split_once('(')
            && let Some((parameters, _)) = parameters.split_once(')')
            && (parameters.is_empty() || !parameters.contains(',') && parameters.ends_with("context.Context"))
        {
            functions.push((function, text));
        }
    }
    Ok(functions)
}

/// A function that makes the type, since it may set fields that `Metadata` and `Schema` read.
fn constructor_of(go: &mut Go, sources: &Sources, package: &Package, ty: Type) -> Result<Constructor> {
    let literal = format!("{}{{", ty.name().unwrap_or_default());
    for (function, text) in simple_functions(go, sources, package)? {
        let is_made = |made: Value| *made.ty.target().unwrap_or(&made.ty) == ty;
        if text.contains(&literal) && !text.contains("context.Context") && go.call(&function, &[]).is_ok_and(is_made) {
            return Ok(Constructor::Function(function));
        }
    }
    Ok(Constructor::Zero(ty))
}

/// Whether a method's request is from this package of the framework.
pub fn takes_request(go: &Go, ty: &Type, method: &str, package: &str) -> bool {
    go.method_signature(ty, method).is_some_and(|(parameters, results)| match &parameters[..] {
        [_, request, ..] => request.package().and_then(within_framework) == Some(package),
        // A quotation may have `...` for them.
        _ => parameters.is_empty() && results.is_empty() && matches!(package, "resource" | "function"),
    })
}

fn entry(go: &mut Go, offer: Offer, constructor: Constructor, provider: Option<&str>) -> Result<Entry> {
    let instance = constructor.construct(go)?;
    Ok(Entry { name: metadata(go, offer.package(), &instance, provider.unwrap_or(ANY_PROVIDER)), constructor })
}

fn metadata(go: &mut Go, package: &str, instance: &Value, provider: &str) -> Option<Str> {
    let request =
        Value::structure(type_in(package, "MetadataRequest"), [("ProviderTypeName", Value::string(provider))]);
    let response = Response::blank(type_in(package, "MetadataResponse"));
    go.has_method(&instance.ty, "Metadata").then(|| response.ask(go, instance, "Metadata", request))?.ok()?;
    let name = response.field(if package == "function" { "Name" } else { "TypeName" }).ok()?;
    name.to::<&str>().ok().filter(|name| !name.is_empty()).map(Str::from)
}
