//! GitHub Classroom names a repository for the assignment, and then for its student's username or its team.

use std::collections::BTreeMap;

/// The repository of each of `owners`. Both halves of a name may hold hyphens, so the assignment's half is the one that
/// gives the most repositories an owner.
pub fn of_each<'a>(owners: &[&str], repositories: &[&'a str]) -> Vec<Option<&'a str>> {
    let by_slug: BTreeMap<String, &str> = repositories.iter().map(|&name| (slug(name), name)).collect();
    let owners: Vec<String> = owners.iter().map(|owner| slug(owner)).collect();
    let known: std::collections::BTreeSet<&str> = owners.iter().map(String::as_str).collect();
    let mut votes: BTreeMap<&str, usize> = BTreeMap::new();
    for name in by_slug.keys() {
        let splits = name.match_indices('-').map(|(at, _)| name.split_at(at + 1)).chain([("", name.as_str())]);
        for (assignment, _) in splits.filter(|(_, owner)| !owner.is_empty() && known.contains(owner)) {
            *votes.entry(assignment).or_default() += 1;
        }
    }
    let assignment = votes.into_iter().max_by_key(|&(name, votes)| (votes, std::cmp::Reverse(name.len())));
    let repository = |owner: &String| by_slug.get(&format!("{}{owner}", assignment?.0)).filter(|_| !owner.is_empty());
    owners.iter().map(|owner| repository(owner).copied()).collect()
}

fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_username_that_ends_another_keeps_its_own_repository() {
        let found = super::of_each(
            &["Wizard-77", "77", "5-b", "b", "", "Team One"],
            &["hw-5-wizard-77", "hw-5-b", "hw-5-team-one"],
        );
        assert_eq!(found, [Some("hw-5-wizard-77"), None, None, Some("hw-5-b"), None, Some("hw-5-team-one")]);
    }
}
