//! A greedy search for a pairing on a board of any size. It is slower and weaker than
//! [`super::pairing`], which keeps its sets in machine words, so it runs only once for a position.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::windows::Windows;
use crate::base::{Size, Square};
use crate::solve::Effort;

/// With a shorter K than this, a board with more windows than cells has no room for the pairs.
const ROOMY_K: u8 = 9;
const WINDOWS_BETWEEN_POLLS: usize = 256;

pub struct Matching {
    size: Size,
    /// The empty cells of each of the attacker's windows, along its line.
    goals: Vec<Vec<usize>>,
    /// The goals that hold each cell, in order.
    through: Vec<Vec<usize>>,
}

impl Matching {
    /// `None` if there is no hope, or no time.
    pub fn new(attacker: &Windows, effort: &Effort) -> Option<Matching> {
        let size = attacker.size;
        if attacker.k < ROOMY_K && attacker.count() > size.cells() {
            return None;
        }
        let (mut goals, mut through) = (Vec::new(), vec![Vec::new(); size.cells()]);
        for (index, window) in attacker.iter().enumerate() {
            if index % WINDOWS_BETWEEN_POLLS == 0 {
                effort.check().ok()?;
            }
            goals.push(attacker.gaps(window).map(|at| size.index(at)).collect::<Vec<_>>());
            goals[index].iter().for_each(|&cell| through[cell].push(index));
        }
        Some(Matching { size, goals, through })
    }

    /// The pairs, once the defender has placed `stone`. It serves the goal with the least room
    /// first. If it fails, it gives the squares of the goal that had none, or none for want of time.
    pub fn pairs(
        &self,
        stone: Option<Square>,
        effort: &mut Effort,
    ) -> Result<Vec<[Square; 2]>, Vec<Square>> {
        let Matching { size, goals, through } = self;
        // How many unpaired cells each goal has, until it is served.
        let mut rooms: Vec<Option<usize>> = goals.iter().map(|goal| Some(goal.len())).collect();
        stone.iter().flat_map(|&at| &through[size.index(at)]).for_each(|&goal| rooms[goal] = None);
        let queued = |(goal, room): (usize, &Option<usize>)| Some(Reverse(((*room)?, goal)));
        let mut queue: BinaryHeap<_> = rooms.iter().enumerate().filter_map(queued).collect();
        let (mut pairs, mut is_paired) = (Vec::new(), vec![false; size.cells()]);
        while let Some(Reverse((room, goal))) = queue.pop() {
            if rooms[goal] != Some(room) {
                continue;
            }
            let free: Vec<usize> =
                goals[goal].iter().copied().filter(|&at| !is_paired[at]).collect();
            free.iter().try_for_each(|_| effort.spend()).map_err(|_| Vec::new())?;
            let priced =
                |pair: &[usize]| Some((self.cost([pair[0], pair[1]], &rooms)?, [pair[0], pair[1]]));
            let Some((_, pair)) = free.windows(2).filter_map(priced).min() else {
                return Err(goals[goal].iter().map(|&cell| size.square(cell)).collect());
            };
            for (other, is_served) in self.touched(pair) {
                rooms[other] = rooms[other].filter(|_| !is_served).map(|room| room - 1);
                queue.extend(queued((other, &rooms[other])));
            }
            pair.into_iter().for_each(|cell| is_paired[cell] = true);
            pairs.push(pair.map(|cell| size.square(cell)));
        }
        Ok(pairs)
    }

    /// The goals that hold a cell of the pair, and whether they hold both.
    fn touched(&self, [a, b]: [usize; 2]) -> impl Iterator<Item = (usize, bool)> {
        let holds = |cell: usize, goal: &usize| self.through[cell].binary_search(goal).is_ok();
        let only_b = self.through[b].iter().filter(move |goal| !holds(a, goal));
        let of_a = self.through[a].iter().map(move |goal| (*goal, holds(b, goal)));
        of_a.chain(only_b.map(|&goal| (goal, false)))
    }

    /// The harm that a pair does less the good, unless it leaves some goal no room.
    fn cost(&self, pair: [usize; 2], rooms: &[Option<usize>]) -> Option<i32> {
        let cost = |(goal, is_served): (usize, bool)| match rooms[goal] {
            None => Some(0),
            Some(_) if is_served => Some(-2),
            Some(..=2) => None,
            Some(room) => Some(1 + i32::from(room == 3)),
        };
        self.touched(pair).map(cost).sum()
    }
}
