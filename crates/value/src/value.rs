use std::cell::OnceCell;
use std::mem::discriminant;
use std::ptr;
use std::rc::Rc;

use planlens_source::Span;

use crate::index::Index;
use crate::types::{by_name, position};
use crate::{Hop, Marks, NotSimulated, Number, ObjectType, Origin, Refinement, Str, Type, Unknown};

#[derive(Clone)]
pub struct Value {
    kind: Kind,
    marks: Marks,
}

#[derive(Clone)]
pub enum Kind {
    Null(Type),
    Unknown(Rc<Unknown>),
    NotSimulated(Rc<NotSimulated>),
    Bool(bool),
    Number(Number),
    String(Str),
    List(Rc<Items>),
    Set(Rc<Items>),
    Tuple(Rc<Items>),
    Map(Rc<Items>),
    Object(Rc<Items>),
}

/// The children of a collection, tuple or object, and what is worth knowing of them without a walk.
pub struct Items {
    ty: Type,
    /// A map's keys, in order. An object's names are in its type.
    keys: Option<Rc<[Str]>>,
    pub(crate) values: Box<[Value]>,
    pub(crate) marks_within: Marks,
    has_unknown: bool,
    has_not_simulated: bool,
    has_fine_detail: bool,
    depth: u16,
    size: u32,
    pub(crate) hash: OnceCell<u64>,
    pub(crate) index: OnceCell<Index>,
}

/// Making values. Nothing here checks that elements have the type given for them.
impl Value {
    pub fn null(ty: Type) -> Self {
        Kind::Null(ty).into()
    }

    pub fn unknown(ty: Type) -> Self {
        Unknown { ty, refinement: None, origin: None }.into()
    }

    /// An unknown that remembers the trace step that made it.
    pub fn unknown_from_step(ty: Type, step: u32) -> Self {
        let origin = Origin { hop: Hop::Step(step), span: None, earlier: None };
        Unknown { ty, refinement: None, origin: Some(origin) }.into()
    }

    pub fn not_simulated(ty: Type, missing: impl Into<Str>) -> Self {
        Kind::NotSimulated(Rc::new(NotSimulated { ty, missing: missing.into() })).into()
    }

    pub fn bool(value: bool) -> Self {
        Kind::Bool(value).into()
    }

    pub fn number(value: impl Into<Number>) -> Self {
        Kind::Number(value.into()).into()
    }

    /// The text is kept as it is, as in a provider. See [`normalize`](crate::normalize).
    pub fn string(text: impl Into<Str>) -> Self {
        Kind::String(text.into()).into()
    }

    pub fn list(element: Type, values: Vec<Value>) -> Self {
        Self::sequence(Type::list(element), values)
    }

    /// A set as Terraform holds it: in order, without repeats, and carrying its elements' marks.
    pub fn set(element: Type, values: Vec<Value>) -> Self {
        Self::sequence(Type::set(element), values).normalized_set()
    }

    pub fn tuple(values: Vec<Value>) -> Self {
        Self::composite(Type::tuple(values.iter().map(Self::ty).collect()), None, values)
    }

    /// Of a repeated key, the last counts.
    pub fn map(element: Type, entries: Vec<(Str, Value)>) -> Self {
        let (keys, values) = by_name(entries);
        Self::composite(Type::map(element), Some(keys), values)
    }

    /// Of a repeated name, the last counts.
    pub fn object(attributes: Vec<(Str, Value)>) -> Self {
        let (names, values) = by_name(attributes);
        let ty = ObjectType::from_sorted(names, values.iter().map(Self::ty).collect());
        Self::composite(Type::Object(ty), None, values)
    }

    /// Like [`Value::object`], but shares the type of `model` if that is the same, as among a list's elements.
    pub fn object_like(attributes: &mut [(&Str, &Value)], model: &Type) -> Self {
        if !attributes.is_sorted_by_key(|(name, _)| *name) {
            tiny_sort::stable::sort_by_key(attributes, |(name, _)| *name);
        }
        let given = attributes.iter().map(|(name, value)| (*name, value.type_ref()));
        match model.as_object().is_some_and(|object| object.iter().eq(given)) {
            true => Self::composite(model.clone(), None, attributes.iter().map(|&(_, value)| value.clone()).collect()),
            false => Self::object(attributes.iter().map(|&(name, value)| (name.clone(), value.clone())).collect()),
        }
    }

    /// A list, set, tuple or object of this type, from its values in order. A set is left as given, as in a provider.
    /// Where the type is dynamic, the values' own types take its place.
    pub fn sequence(ty: Type, values: Vec<Value>) -> Self {
        let ty = if ty.has_dynamic() { fitted(ty, &values) } else { ty };
        Self::composite(ty, None, values)
    }

    /// The same shape, keys and marks, with as many other children. A set is not put in order again.
    pub fn with_elements(&self, values: Vec<Value>) -> Self {
        let Some(items) = self.items() else { return self.clone() };
        let same_types = values.iter().zip(&items.values).all(|(new, old)| new.has_type_of(old));
        self.rebuilt(items, values, same_types)
    }

    pub fn with_element(&self, position: usize, value: Value) -> Self {
        let mut values = self.elements().to_vec();
        values[position] = value;
        self.with_elements(values)
    }

    /// Replaces the children for which `change` gives a value. Gives nothing, and allocates nothing, if it never does.
    pub fn changed_elements(&self, mut change: impl FnMut(usize, &Value) -> Option<Value>) -> Option<Self> {
        self.changed_by(&mut change)
    }

    fn changed_by(&self, change: &mut dyn FnMut(usize, &Value) -> Option<Value>) -> Option<Self> {
        let (items, mut values, mut same_types) = (self.items()?, Vec::new(), true);
        for (position, child) in items.values.iter().enumerate() {
            let Some(new) = change(position, child) else { continue };
            same_types &= new.has_type_of(child);
            values.reserve_exact(items.values.len() - values.len());
            values.extend_from_slice(&items.values[values.len()..position]);
            values.push(new);
        }
        values.first()?;
        values.extend_from_slice(&items.values[values.len()..]);
        Some(self.rebuilt(items, values, same_types))
    }

    fn rebuilt(&self, items: &Items, values: Vec<Value>, same_types: bool) -> Self {
        let ty = if same_types { items.ty.clone() } else { fitted(items.ty.clone(), &values) };
        Self::composite(ty, items.keys.clone(), values).with_marks(self.marks)
    }

    /// Replaces this value's own marks.
    pub fn with_marks(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }

    /// Replaces an unknown's refinement. Any other value is returned as it is.
    pub fn refined(self, refinement: Refinement) -> Self {
        let Kind::Unknown(unknown) = &self.kind else { return self };
        let refinement = (refinement != Refinement::default()).then(|| Rc::new(refinement));
        Self::from(Unknown { refinement, ..Unknown::clone(unknown) }).with_marks(self.marks)
    }

    /// Adds a hop to the origin of every unknown in this value.
    pub fn through(&self, hop: &Hop, span: Option<Span>) -> Self {
        if let Kind::Unknown(unknown) = &self.kind {
            let origin = Some(Origin { hop: hop.clone(), span, earlier: unknown.origin.clone().map(Rc::new) });
            return Self::from(Unknown { origin, ..Unknown::clone(unknown) }).with_marks(self.marks);
        }
        let hopped = |_, child: &Value| child.has_unknown().then(|| child.through(hop, span));
        self.has_unknown().then(|| self.changed_elements(hopped)).flatten().unwrap_or_else(|| self.clone())
    }

    pub(crate) fn composite(ty: Type, keys: Option<Rc<[Str]>>, values: Vec<Value>) -> Self {
        let wrap = match ty {
            Type::List(_) => Kind::List,
            Type::Set(_) => Kind::Set,
            Type::Map(_) => Kind::Map,
            Type::Object(_) => Kind::Object,
            _ => Kind::Tuple,
        };
        let mut items = Items {
            ty,
            keys,
            values: values.into(),
            marks_within: Marks::NONE,
            has_unknown: false,
            has_not_simulated: false,
            has_fine_detail: false,
            depth: 1,
            size: 1,
            hash: OnceCell::new(),
            index: OnceCell::new(),
        };
        for value in &items.values {
            items.marks_within |= value.marks;
            items.has_fine_detail |= value.has_fine_detail();
            let mut size = 1;
            match (&value.kind, value.items()) {
                (Kind::Unknown(_), _) => items.has_unknown = true,
                (Kind::NotSimulated(_), _) => items.has_not_simulated = true,
                (_, Some(inner)) => {
                    items.marks_within |= inner.marks_within;
                    items.has_unknown |= inner.has_unknown;
                    items.has_not_simulated |= inner.has_not_simulated;
                    items.depth = items.depth.max(inner.depth.saturating_add(1));
                    size = inner.size;
                }
                _ => {}
            }
            items.size = items.size.saturating_add(size);
        }
        wrap(Rc::new(items)).into()
    }

    fn has_type_of(&self, other: &Value) -> bool {
        let (own, other) = (self.type_ref(), other.type_ref());
        own.is_primitive() && discriminant(own) == discriminant(other) || own == other
    }
}

/// The type of a container of the same kind that holds these values.
fn fitted(ty: Type, values: &[Value]) -> Type {
    let element = values.iter().map(Value::type_ref).min_by_key(|ty| ty.has_dynamic()).cloned();
    match (&ty, element) {
        (Type::Object(object), _) => {
            Type::Object(ObjectType::from_sorted(object.names().clone(), values.iter().map(Value::ty).collect()))
        }
        (Type::Tuple(_), _) => Type::tuple(values.iter().map(Value::ty).collect()),
        (Type::List(_), Some(element)) => Type::list(element),
        (Type::Set(_), Some(element)) => Type::set(element),
        (Type::Map(_), Some(element)) => Type::map(element),
        _ => ty,
    }
}

/// Reading values.
impl Value {
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// This value's own marks. See [`Value::deep_marks`].
    pub fn marks(&self) -> Marks {
        self.marks
    }

    pub fn ty(&self) -> Type {
        self.type_ref().clone()
    }

    pub fn type_ref(&self) -> &Type {
        match &self.kind {
            Kind::Null(ty) => ty,
            Kind::Unknown(unknown) => &unknown.ty,
            Kind::NotSimulated(gap) => &gap.ty,
            Kind::Bool(_) => &Type::Bool,
            Kind::Number(_) => &Type::Number,
            Kind::String(_) => &Type::String,
            Kind::List(items) | Kind::Set(items) | Kind::Tuple(items) | Kind::Map(items) | Kind::Object(items) => {
                &items.ty
            }
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null(_))
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.kind, Kind::Unknown(_))
    }

    pub fn is_not_simulated(&self) -> bool {
        matches!(self.kind, Kind::NotSimulated(_))
    }

    /// Neither null, unknown nor not simulated. Its children may be any of those.
    pub fn is_present(&self) -> bool {
        !matches!(self.kind, Kind::Null(_) | Kind::Unknown(_) | Kind::NotSimulated(_))
    }

    pub fn is_set(&self) -> bool {
        matches!(self.kind, Kind::Set(_))
    }

    /// Whether this value, or one beneath it, is unknown.
    pub fn has_unknown(&self) -> bool {
        self.is_unknown() || self.items().is_some_and(|items| items.has_unknown)
    }

    /// Whether this value, or one beneath it, is not simulated.
    pub fn has_not_simulated(&self) -> bool {
        self.is_not_simulated() || self.items().is_some_and(|items| items.has_not_simulated)
    }

    /// With each number as it comes out of a trip, such as [`Number::stored`].
    pub fn with_numbers(&self, trip: fn(&Number) -> Number) -> Self {
        fn changed(value: &Value, trip: fn(&Number) -> Number) -> Option<Value> {
            let Some(number) = value.as_number() else {
                return value.changed_elements(|_, child| changed(child, trip));
            };
            let new = trip(number);
            let differs = new.precision() != number.precision() || new.is_negative() != number.is_negative();
            differs.then(|| Value::number(new).with_marks(value.marks()))
        }
        changed(self, trip).unwrap_or_else(|| self.clone())
    }

    /// Whether this value, or one beneath it, is a refined unknown or a number that an `i64` cannot stand for.
    pub fn has_fine_detail(&self) -> bool {
        match &self.kind {
            Kind::Unknown(unknown) => unknown.refinement.is_some(),
            Kind::Number(number) => number.as_i64().is_none_or(|whole| whole == 0 && number.is_negative()),
            _ => self.items().is_some_and(|items| items.has_fine_detail),
        }
    }

    pub fn first_unknown(&self) -> Option<&Unknown> {
        self.as_unknown().or_else(|| self.elements().iter().find(|child| child.has_unknown())?.first_unknown())
    }

    pub fn first_not_simulated(&self) -> Option<&NotSimulated> {
        match &self.kind {
            Kind::NotSimulated(gap) => Some(gap),
            _ => self.elements().iter().find(|child| child.has_not_simulated())?.first_not_simulated(),
        }
    }

    /// Levels of nesting; 0 without children.
    pub fn depth(&self) -> usize {
        self.items().map_or(0, |items| items.depth.into())
    }

    /// How many values a full walk would visit, this one included.
    pub fn size(&self) -> usize {
        self.items().map_or(1, |items| items.size as usize)
    }

    /// The bytes of all its strings and keys.
    pub fn text_size(&self) -> usize {
        let keys = self.names().iter().map(|name| name.len());
        let own = self.as_str().map_or(0, str::len);
        keys.chain(self.elements().iter().map(Self::text_size)).fold(own, usize::saturating_add)
    }

    pub fn as_unknown(&self) -> Option<&Unknown> {
        if let Kind::Unknown(unknown) = &self.kind { Some(unknown) } else { None }
    }

    pub fn refinement(&self) -> Option<&Refinement> {
        self.as_unknown()?.refinement.as_deref()
    }

    pub fn as_bool(&self) -> Option<bool> {
        if let Kind::Bool(value) = self.kind { Some(value) } else { None }
    }

    pub fn as_number(&self) -> Option<&Number> {
        if let Kind::Number(number) = &self.kind { Some(number) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Kind::String(text) = &self.kind { Some(text) } else { None }
    }

    pub fn items(&self) -> Option<&Rc<Items>> {
        match &self.kind {
            Kind::List(items) | Kind::Set(items) | Kind::Tuple(items) | Kind::Map(items) | Kind::Object(items) => {
                Some(items)
            }
            _ => None,
        }
    }

    /// The children in order, a map's and an object's by name. Empty for any other value.
    pub fn elements(&self) -> &[Value] {
        self.items().map_or(&[], |items| &items.values)
    }

    /// A map's keys or an object's attribute names, in the order of [`Value::elements`]. Empty for any other value.
    pub fn names(&self) -> &[Str] {
        self.shared_names().map_or(&[], |names| names)
    }

    pub(crate) fn shared_names(&self) -> Option<&Rc<[Str]>> {
        let items = self.items()?;
        items.ty.as_object().map(|object| object.names()).or(items.keys.as_ref())
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&Str, &Value)> {
        self.names().iter().zip(self.elements())
    }

    /// A map's element or an object's attribute.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.elements().get(position(self.names(), name)?)
    }

    /// The child that has the key, or else the position, of another value's child.
    pub fn beside(&self, other: &Value, position: usize) -> Option<&Value> {
        match other.names().get(position) {
            // Most keys are in the same place in both, which saves the search.
            Some(name) if !self.names().get(position).is_some_and(|own| ptr::eq(own, name) || own == name) => {
                self.get(name)
            }
            _ => self.elements().get(position),
        }
    }
}

impl From<Kind> for Value {
    fn from(kind: Kind) -> Self {
        Self { kind, marks: Marks::NONE }
    }
}

impl From<Unknown> for Value {
    fn from(unknown: Unknown) -> Self {
        Kind::Unknown(Rc::new(unknown)).into()
    }
}
