//! A resource's schema. Attributes, nested attributes and blocks of every type share one shape.

mod attr_type;
mod typed;

use std::ops::BitOr;
use std::rc::Rc;

use planlens_source::Span;
use planlens_value::{Key, Path, Str, Type};

pub use attr_type::{AttrType, Base};

use crate::hooks::{CustomType, DefaultValue, Missing, Modifier, Validator};

#[derive(Clone)]
pub struct Schema {
    /// Its validators are the resource's `ConfigValidators`, then its `ValidateConfig`.
    pub root: Rc<Object>,
    pub version: i64,
    pub description: Str,
    pub description_is_markdown: bool,
    pub deprecation: Str,
}

/// The attributes and blocks of a resource, or of one element of a nested attribute or block.
#[derive(Clone)]
pub struct Object {
    attributes: Vec<Attribute>,
    ty: AttrType,
    within: Traits,
    /// Those of a `NestedObject`. A single nested attribute or block has its own in [`Attribute::modifiers`].
    pub modifiers: Vec<Rc<dyn Modifier>>,
    pub validators: Vec<Rc<dyn Validator>>,
    /// Set when the code that lists the attributes could not be run in full, so that there may be more.
    pub missing: Option<Missing>,
    /// It is quoted in part. That matters only to a configuration that uses a name which it lacks.
    pub left_out: Option<Missing>,
    /// The composite literal that declares it.
    pub span: Option<Span>,
}

#[derive(Clone)]
pub struct Attribute {
    pub name: Str,
    pub ty: AttrType,
    pub nested: Option<Nested>,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub description: Str,
    pub description_is_markdown: bool,
    pub deprecation: Str,
    pub default: Option<Rc<dyn DefaultValue>>,
    pub modifiers: Vec<Rc<dyn Modifier>>,
    pub validators: Vec<Rc<dyn Validator>>,
    /// Set when its type or flags come from code that could not be run. Its planned value is then not simulated.
    pub missing: Option<Missing>,
    /// The composite literal that declares it, such as `schema.StringAttribute{…}`.
    pub span: Option<Span>,
}

#[derive(Clone)]
pub struct Nested {
    pub nesting: Nesting,
    pub is_block: bool,
    pub object: Rc<Object>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Single,
    List,
    Set,
    Map,
}

/// What a part of a schema holds, so that a stage can pass over the parts that have nothing for it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Traits(u16);

impl Traits {
    pub const COMPUTED: Self = Self(1);
    pub const DEFAULT: Self = Self(1 << 1);
    pub const WRITE_ONLY: Self = Self(1 << 2);
    pub const SENSITIVE: Self = Self(1 << 3);
    pub const MODIFIER: Self = Self(1 << 4);
    pub const BLOCK: Self = Self(1 << 5);
    pub const CUSTOM_TYPE: Self = Self(1 << 6);
    pub const MISSING: Self = Self(1 << 7);

    pub fn any_of(self, wanted: Self) -> bool {
        self.0 & wanted.0 != 0
    }

    pub(crate) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::default() }
    }
}

impl BitOr for Traits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Schema {
    pub fn new(root: Object) -> Self {
        let (description, deprecation) = (Str::new(), Str::new());
        Self { root: Rc::new(root), version: 0, description, description_is_markdown: false, deprecation }
    }

    pub fn ty(&self) -> &Type {
        self.root.ty().terraform()
    }

    /// The attributes and blocks that a path passes through, outermost first.
    pub fn attributes_along(&self, path: &Path) -> Vec<&Attribute> {
        let mut object = Some(&self.root);
        let names = path.keys().into_iter().filter_map(|key| if let Key::Attribute(n) = key { Some(n) } else { None });
        let along = names.map_while(|name| {
            let attribute = object?.get(name)?;
            object = attribute.nested.as_ref().map(|nested| &nested.object);
            Some(attribute)
        });
        along.collect()
    }

    /// The attribute or block at this path, or the innermost one that holds it.
    pub fn attribute_at(&self, path: &Path) -> Option<&Attribute> {
        self.attributes_along(path).pop()
    }
}

impl Object {
    /// Names must be distinct.
    pub fn new(mut attributes: Vec<Attribute>, custom: Option<Rc<dyn CustomType>>) -> Self {
        tiny_sort::stable::sort_by(&mut attributes, |a, b| a.name.cmp(&b.name));
        let types = attributes.iter().map(|attribute| (attribute.name.clone(), attribute.ty.clone())).collect();
        let within = attributes.iter().map(Attribute::traits).fold(Traits::default(), BitOr::bitor);
        let ty = AttrType::new(Base::Object(types), custom);
        Self {
            attributes,
            ty,
            within,
            modifiers: Vec::new(),
            validators: Vec::new(),
            missing: None,
            left_out: None,
            span: None,
        }
    }

    /// Attributes and blocks together, by name: the order of an object value's elements.
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    pub fn get(&self, name: &str) -> Option<&Attribute> {
        self.attributes.get(self.ty.terraform().as_object()?.position(name)?)
    }

    pub fn ty(&self) -> &AttrType {
        &self.ty
    }

    pub fn traits(&self) -> Traits {
        self.within | Traits::MODIFIER.when(!self.modifiers.is_empty()) | Traits::MISSING.when(self.missing.is_some())
    }
}

impl Attribute {
    /// With no flag set.
    pub fn new(name: impl Into<Str>, ty: AttrType) -> Self {
        Self {
            name: name.into(),
            ty,
            nested: None,
            required: false,
            optional: false,
            computed: false,
            sensitive: false,
            write_only: false,
            description: Str::new(),
            description_is_markdown: false,
            deprecation: Str::new(),
            default: None,
            modifiers: Vec::new(),
            validators: Vec::new(),
            missing: None,
            span: None,
        }
    }

    /// A nested attribute or a block, with no flag set.
    pub fn nesting(name: impl Into<Str>, nested: Nested, custom: Option<Rc<dyn CustomType>>) -> Self {
        let element = nested.object.ty().clone();
        let ty = match nested.nesting {
            Nesting::Single if custom.is_none() => element,
            Nesting::Single => AttrType::new(element.base().clone(), custom),
            Nesting::List => AttrType::new(Base::List(element), custom),
            Nesting::Set => AttrType::new(Base::Set(element), custom),
            Nesting::Map => AttrType::new(Base::Map(element), custom),
        };
        Self { nested: Some(nested), ..Self::new(name, ty) }
    }

    pub fn is_block(&self) -> bool {
        self.nested.as_ref().is_some_and(|nested| nested.is_block)
    }

    /// Its own traits and those of everything nested in it.
    pub fn traits(&self) -> Traits {
        self.nested.as_ref().map_or(Traits::default(), |nested| nested.object.traits())
            | Traits::COMPUTED.when(self.computed)
            | Traits::DEFAULT.when(self.default.is_some())
            | Traits::WRITE_ONLY.when(self.write_only)
            | Traits::SENSITIVE.when(self.sensitive)
            | Traits::MODIFIER.when(!self.modifiers.is_empty())
            | Traits::BLOCK.when(self.is_block())
            | Traits::CUSTOM_TYPE.when(self.ty.has_custom())
            | Traits::MISSING.when(self.missing.is_some())
    }
}
