//! Makes a disagreement as small as it will go, by muting the dice that made it.

use anyhow::Result;

use super::answers::Oracle;
use super::{Verdict, judge};
use crate::generate::{Place, Recipe};

/// Each round costs a build and a run, so it tries every candidate at once.
pub fn shrink(oracle: &Oracle, mut smallest: Verdict) -> Result<Verdict> {
    loop {
        let places = smallest.recipe.scenario().places;
        let singles = still_disagreeing(oracle, &smallest, places.iter().map(|&place| vec![place]))?;
        let harmless =
            Vec::from_iter(singles.iter().flat_map(|verdict| verdict.recipe.muted.difference(&smallest.recipe.muted)));
        let together = (1..=harmless.len()).map(|count| harmless[..count].iter().copied().copied().collect());
        match still_disagreeing(oracle, &smallest, together)?.into_iter().next() {
            Some(smaller) => smallest = smaller,
            None => return Ok(smallest),
        }
    }
}

/// The smaller scenarios that these mutings give and that still disagree, smallest first.
fn still_disagreeing(
    oracle: &Oracle,
    from: &Verdict,
    mutings: impl Iterator<Item = Vec<Place>>,
) -> Result<Vec<Verdict>> {
    let size = |recipe: &Recipe| recipe.scenario().case.size();
    let limit = size(&from.recipe);
    let muted = |places| Recipe {
        muted: from.recipe.muted.iter().copied().chain::<Vec<_>>(places).collect(),
        ..from.recipe.clone()
    };
    let mut recipes = Vec::from_iter(mutings.map(muted).filter(|recipe| size(recipe) < limit));
    recipes.sort_by_cached_key(size);
    recipes.dedup_by_key(|recipe| recipe.scenario().case);
    let mut verdicts = judge(oracle, recipes)?;
    verdicts.retain(|verdict| !verdict.differences.is_empty());
    Ok(verdicts)
}
