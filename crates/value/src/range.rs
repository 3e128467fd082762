//! What can be said of a value whether or not it is known.

use std::rc::Rc;

use crate::{Kind, Refinement, Type, Unknown, Value};

impl Value {
    /// Unknown or not simulated.
    pub fn is_pending(&self) -> bool {
        self.is_unknown() || self.is_not_simulated()
    }

    /// A result that cannot be computed because of these values. It is not simulated if any part of them is not, and
    /// otherwise an unknown with the origin of their first.
    pub fn pending<'a>(ty: Type, causes: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut origin = None;
        for cause in causes {
            if let Some(gap) = cause.first_not_simulated() {
                return Self::not_simulated(ty, gap.missing.clone());
            }
            origin = origin.or_else(|| cause.first_unknown()?.origin.clone());
        }
        Unknown { ty, refinement: None, origin }.into()
    }

    pub fn is_never_null(&self) -> bool {
        self.is_present() || self.refinement().is_some_and(|refinement| refinement.not_null)
    }

    /// The fewest and the most elements that this value can turn out to have.
    pub fn length_range(&self) -> (usize, Option<usize>) {
        let count = self.elements().len();
        match (self.kind(), self.type_ref()) {
            (_, Type::Tuple(elements)) => (elements.len(), Some(elements.len())),
            (_, Type::Object(object)) => (object.types().len(), Some(object.types().len())),
            // Unknown elements may turn out to be equal.
            (Kind::Set(_), _) if !self.is_wholly_known() => (1, Some(count)),
            _ if self.is_present() => (count, Some(count)),
            _ => self.refinement().map_or((0, None), |refinement| (refinement.min_length, refinement.max_length)),
        }
    }

    pub fn known_length(&self) -> Option<usize> {
        let (least, most) = self.length_range();
        most.filter(|most| *most == least)
    }

    /// Adds to what is known of an unknown. Once only one number or one length is left, the value becomes known.
    pub fn narrowed(self, narrow: impl FnOnce(&mut Refinement)) -> Self {
        let Some(unknown) = self.as_unknown().filter(|unknown| unknown.ty != Type::Dynamic) else { return self };
        let mut refinement = unknown.refinement.clone().map(Rc::unwrap_or_clone).unwrap_or_default();
        narrow(&mut refinement);
        match self.only_candidate(&refinement) {
            Some(known) => known.with_marks(self.marks()),
            None => self.refined(refinement),
        }
    }

    pub fn never_null(self) -> Self {
        self.narrowed(|refinement| refinement.not_null = true)
    }

    pub fn with_length_range(self, (least, most): (usize, Option<usize>)) -> Self {
        self.narrowed(|refinement| (refinement.min_length, refinement.max_length) = (least, most))
    }

    fn only_candidate(&self, refinement: &Refinement) -> Option<Self> {
        if !refinement.not_null {
            return None;
        }
        if let Some(bound) = refinement.lower.as_ref().filter(|lower| lower.inclusive) {
            return (refinement.lower == refinement.upper).then(|| Self::number(bound.limit.clone()));
        }
        let length = refinement.max_length.filter(|most| *most == refinement.min_length)?;
        match (self.type_ref(), length) {
            (Type::Map(element), 0) => Some(Self::map(Type::clone(element), Vec::new())),
            (Type::List(element), _) | (Type::Set(element), 0 | 1) => {
                Some(Self::sequence(self.ty(), vec![Self::pending(Type::clone(element), [self]); length]))
            }
            _ => None,
        }
    }
}
