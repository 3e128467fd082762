//! Finds what a name means: in its package, in an imported one, or in Go itself.

use std::rc::Rc;

use planlens_source::Span;

use super::builtin::predeclared;
use super::{Go, Operand};
use crate::program::{Section, name_of_path};
use crate::syntax::ast::{Expr, ExprKind};
use crate::{Absence, Data, Member, Opaque, Package, Result, Type, Value, stdlib};

impl Go {
    pub(super) fn name(&mut self, span: Span, section: &Rc<Section>) -> Result<Operand> {
        let name = section.text(span);
        let known = section.meanings.borrow().get(name).cloned();
        let meaning = match known {
            Some(meaning) => meaning,
            None => {
                remember(section, name, self.unqualified(name, section)?.unwrap_or_else(|| absent(Absence::Undeclared)))
            }
        };
        Ok(placed(meaning, name, span))
    }

    /// What `base.member` means, if `base` is a package.
    pub(super) fn qualified(&mut self, whole: &Expr, section: &Rc<Section>) -> Result<Option<Operand>> {
        let ExprKind::Select(base, member) = &whole.kind else { return Ok(None) };
        if !matches!(base.kind, ExprKind::Name) {
            return Ok(None);
        }
        let (text, qualifier) = (section.text(whole.span), section.text(base.span));
        let known = section.meanings.borrow().get(text).cloned();
        let meaning = match known {
            Some(meaning) => meaning,
            None if self.is_declared(qualifier, section) => return Ok(None),
            None => remember(section, text, self.package_member(qualifier, section.text(*member), section)?),
        };
        Ok(Some(placed(meaning, text, whole.span)))
    }

    fn is_declared(&self, name: &str, section: &Section) -> bool {
        let declares = |package: &Package| package.contents().members.contains_key(name);
        name == "error" || self.program.packages.get(section.package).is_some_and(declares)
    }

    fn unqualified(&mut self, name: &str, section: &Section) -> Result<Option<Operand>> {
        let program = self.program.clone();
        let Some(own) = program.packages.get(section.package) else { return Ok(None) };
        if let Some(meaning) = self.declared(own, name)?.or_else(|| predeclared(name)) {
            return Ok(Some(meaning));
        }
        for import in
            section.imports.iter().filter(|import| import.alias.is_some_and(|alias| section.text(alias) == "."))
        {
            if let Some(meaning) = self.imported_member(&import.path, name)? {
                return Ok(Some(meaning));
            }
        }
        let neighbour =
            program.pasted().find(|package| own.is_pasted() && package.contents().members.contains_key(name));
        neighbour.map_or(Ok(None), |package| self.declared(package, name))
    }

    fn package_member(&mut self, qualifier: &str, name: &str, section: &Section) -> Result<Operand> {
        let program = self.program.clone();
        let imported = self.import_named(qualifier, section);
        // What reaches the world outside yields to a pasted package that stands in for it.
        let real = imported.as_ref().filter(|path| !stdlib::is_outside(path) && &***path != "time");
        if let Some(meaning) = real.map_or(Ok(None), |path| self.imported_member(path, name))? {
            return Ok(meaning);
        }
        let pasted_name = imported.as_deref().map_or(qualifier, name_of_path);
        for package in program.pasted().filter(|package| [pasted_name, qualifier].contains(&package.name())) {
            if let Some(meaning) = self.declared(package, name)? {
                return Ok(meaning);
            }
        }
        let is_fragment =
            section.imports.is_empty() || program.packages.get(section.package).is_some_and(Package::is_pasted);
        let Some(path) = imported.or_else(|| is_fragment.then(|| self.default_import(qualifier))?) else {
            // Code that was pasted without its package clause may be from any package, but for one that it wraps.
            let wrapped = [qualifier, ".", name].concat();
            let is_homeless = |package: &&Package| {
                let found = package.contents().members.get(name).map(|(found, _)| found);
                found.is_some_and(|it| !it.section.has_clause && !it.section.text(it.item.span).contains(&wrapped))
            };
            let home = program.pasted().find(is_homeless).filter(|_| name.starts_with(char::is_uppercase));
            let meaning = home.map_or(Ok(None), |package| self.declared(package, name))?;
            return Ok(meaning.unwrap_or_else(|| absent(Absence::Undeclared)));
        };
        Ok(self.imported_member(&path, name)?.unwrap_or_else(|| {
            absent(if program.imported(&path).is_some() {
                Absence::Undeclared
            } else if stdlib::is_outside(&path) {
                Absence::Outside
            } else if stdlib::is_standard(&path)
                || program.host.default_import(name_of_path(&path)).as_deref() == Some(&path)
            {
                Absence::Unsupported
            } else {
                Absence::Package(path)
            })
        }))
    }

    fn import_named(&self, name: &str, section: &Section) -> Option<Rc<str>> {
        let unaliased = || section.imports.iter().filter(|import| import.alias.is_none());
        let last_part = |path: &'_ str| path.rsplit('/').next().unwrap_or_default().replace(['-', '_'], "");
        (section.imports.iter().find(|import| import.alias.is_some_and(|alias| section.text(alias) == name)))
            .or_else(|| unaliased().find(|import| name_of_path(&import.path) == name))
            .or_else(|| {
                unaliased()
                    .find(|import| self.program.imported(&import.path).is_some_and(|package| package.name() == name))
            })
            .or_else(|| unaliased().find(|import| last_part(&import.path) == name))
            .map(|import| import.path.clone())
    }

    fn default_import(&self, name: &str) -> Option<Rc<str>> {
        let (packages, clause) = (&self.program.packages, format!("package {name}"));
        let by_clause = || packages.iter().find(|package| package.mentions(&clause) && package.name() == name);
        let given = || packages.iter().find(|it| name_of_path(it.path()) == name).or_else(by_clause).map(Package::path);
        (self.program.host.default_import(name).map(Rc::from))
            .or_else(|| stdlib::default_import(name).or_else(given).map(Rc::from))
    }

    pub(super) fn imported_member(&mut self, path: &str, name: &str) -> Result<Option<Operand>> {
        let (program, key) = (self.program.clone(), [path, ".", name].concat());
        if let Some(known) = program.natives.borrow().get(&*key) {
            return Ok(Some(known.clone()));
        }
        let operand = match program.host.member(path, name).or_else(|| stdlib::member(path, name)) {
            Some(Member::Type(ty)) => Operand::Type(ty),
            Some(Member::Value(value)) => Operand::of(value),
            None => return program.imported(path).map_or(Ok(None), |package| self.declared(package, name)),
        };
        program.natives.borrow_mut().insert(key.into(), operand.clone());
        Ok(Some(operand))
    }
}

fn remember(section: &Section, text: &str, meaning: Operand) -> Operand {
    section.meanings.borrow_mut().insert(text.into(), meaning.clone());
    meaning
}

fn absent(absence: Absence) -> Operand {
    Operand::opaque(Opaque::new("", absence, Span::default()))
}

/// Something absent takes its name and place from each use.
fn placed(meaning: Operand, text: &str, span: Span) -> Operand {
    match meaning {
        Operand::Value(Value { data: Data::Opaque(opaque), .. }, _) if opaque.name().is_empty() => {
            Operand::Value(Value::opaque(Opaque::new(text, opaque.absence().clone(), span)), Type::NIL)
        }
        meaning => meaning,
    }
}
