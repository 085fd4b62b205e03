//! Hierarchical clustering by average linkage (UPGMA), with bootstrap support.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// Two nodes that are joined. The leaves are the first nodes, and each branch is the next one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    pub children: [usize; 2],
    /// The mean distance between the leaves of the two.
    pub height: f32,
    /// The share of resampled trees that have a branch with the same leaves.
    pub support: Option<f32>,
}

/// A binary tree. The last branch is its root.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub leaves: usize,
    pub branches: Vec<Branch>,
}

impl Tree {
    /// Clusters `leaves` items. `distance` is asked once about each of their [`pairs`](super::pairs).
    /// Time and memory grow with the number of pairs.
    pub fn new(leaves: usize, distance: impl Fn(usize, usize) -> f32) -> Self {
        let at = |a: usize, b: usize| super::pair_index(a.max(b), a.min(b));
        let mut distances: Vec<_> = super::pairs(leaves).map(|(a, b)| distance(a, b)).collect();
        // A cluster is known by its first leaf, and has a node and a size.
        let (mut open, mut clusters): (Vec<_>, Vec<_>) = (0..leaves).map(|leaf| (leaf, (leaf, 1.0))).unzip();
        let (mut chain, mut branches) = (Vec::new(), Vec::new());
        // Follow nearest neighbours until two are each other's.
        while open.len() > 1 {
            let last = chain.pop().unwrap_or(open[0]);
            let others = chain.last().into_iter().chain(&open).copied().filter(|&other| other != last);
            let nearest = others.min_by(|&a, &b| distances[at(last, a)].total_cmp(&distances[at(last, b)]));
            let Some(nearest) = nearest else { break };
            if chain.pop_if(|before| *before == nearest).is_none() {
                chain.extend([last, nearest]);
                continue;
            }
            let (kept, gone) = (last.min(nearest), last.max(nearest));
            let [(first, of_first), (second, of_second)] = [clusters[kept], clusters[gone]];
            open.retain(|&cluster| cluster != gone);
            for &other in open.iter().filter(|&&other| other != kept) {
                let sum = of_first * distances[at(kept, other)] + of_second * distances[at(gone, other)];
                distances[at(kept, other)] = sum / (of_first + of_second);
            }
            clusters[kept] = (leaves + branches.len(), of_first + of_second);
            branches.push(Branch {
                children: [first, second],
                height: distances[at(kept, gone)],
                support: None,
            });
        }
        Self { leaves, branches }
    }

    /// For each branch, a hash of the set of its leaves.
    fn clades(&self) -> Vec<u64> {
        let mut nodes: Vec<_> = (0..self.leaves as u64).map(|leaf| xxh3_64(&leaf.to_le_bytes())).collect();
        for Branch { children: [a, b], .. } in &self.branches {
            nodes.push(nodes[*a].wrapping_add(nodes[*b]));
        }
        nodes.split_off(self.leaves)
    }

    /// Gives each branch its support among `resampled` trees of the same leaves.
    #[must_use]
    pub fn with_support(mut self, resampled: impl IntoIterator<Item = Self>) -> Self {
        let rounds: Vec<_> = resampled.into_iter().map(|tree| FxHashSet::from_iter(tree.clades())).collect();
        for (clade, branch) in self.clades().iter().zip(&mut self.branches) {
            let found = rounds.iter().filter(|round| round.contains(clade)).count();
            branch.support = (!rounds.is_empty()).then(|| found as f32 / rounds.len() as f32);
        }
        self
    }

    /// The leaves in an order in which no branches cross.
    pub fn order(&self) -> Vec<usize> {
        let root = (self.leaves + self.branches.len()).checked_sub(1);
        let (mut order, mut waiting) = (Vec::new(), Vec::from_iter(root));
        while let Some(node) = waiting.pop() {
            match node.checked_sub(self.leaves) {
                Some(branch) => waiting.extend(self.branches[branch].children.iter().rev()),
                None => order.push(node),
            }
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::Tree;

    fn on_a_line(places: &[f32]) -> Tree {
        Tree::new(places.len(), |a, b| (places[a] - places[b]).abs())
    }

    #[test]
    fn joins_at_the_mean_distance_and_counts_support() {
        let rounds =
            [[0.0, 10.0, 1.0, 12.0, 4.0], [0.0, 10.0, 3.0, 12.0, 4.0]].map(|places| on_a_line(&places));
        let tree = on_a_line(&[0.0, 10.0, 1.0, 12.0, 4.0]).with_support(rounds);
        assert_eq!(tree.order(), [0, 2, 4, 1, 3]);
        let found: Vec<_> = tree
            .branches
            .iter()
            .map(|branch| ((6.0 * branch.height).round(), branch.support.unwrap()))
            .collect();
        assert_eq!(found, [(6.0, 0.5), (21.0, 1.0), (12.0, 1.0), (56.0, 1.0)]);
    }

    #[test]
    fn takes_ties_and_any_number_of_leaves() {
        for leaves in 0..6 {
            assert_eq!(on_a_line(&vec![1.0; leaves]).order(), Vec::from_iter(0..leaves));
        }
        assert_eq!(on_a_line(&[f32::NAN, 0.0, 1.0]).branches.len(), 2);
    }
}
