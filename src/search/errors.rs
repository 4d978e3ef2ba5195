//! How far searches have lately come out above the evaluation.

use super::Style;
use super::history::{Contexts, PLACES, nudge};

pub struct Errors {
    after_moves: Box<[i16; PLACES]>,
    /// A long search meets far more local keys than there are places, so each has a tag.
    by_local_key: Box<[(u16, i16); PLACES]>,
}

/// A key's place and its tag.
fn locate(local_key: u64) -> (usize, u16) {
    let mixed = local_key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed >> 48) as usize % PLACES, (mixed >> 32) as u16)
}

impl Errors {
    pub fn for_style(style: &Style) -> Option<Errors> {
        let is_used = style.correction_weight != 0 || style.local_correction_weight != 0;
        is_used.then(|| Errors {
            after_moves: Box::new([0; PLACES]),
            by_local_key: Box::new([(0, 0); PLACES]),
        })
    }

    pub fn after_moves(&self, contexts: Contexts) -> i32 {
        contexts.error_places().into_iter().map(|place| i32::from(self.after_moves[place])).sum()
    }

    pub fn local(&self, local_key: u64) -> i32 {
        let (place, tag) = locate(local_key);
        let (owner, error) = self.by_local_key[place];
        i32::from(error) * i32::from(owner == tag)
    }

    pub fn add(&mut self, contexts: Contexts, local_key: u64, step: i32) {
        for place in contexts.error_places() {
            nudge(&mut self.after_moves[place], step);
        }
        let ((place, tag), mut error) = (locate(local_key), self.local(local_key) as i16);
        nudge(&mut error, step);
        self.by_local_key[place] = (tag, error);
    }
}

#[cfg(test)]
mod tests {
    use super::super::MoveCode;
    use super::*;

    #[test]
    fn keys_that_share_a_place_do_not_share_an_error() {
        let mut errors =
            Errors::for_style(&Style { local_correction_weight: 1, ..Style::PLAIN }).unwrap();
        let contexts = Contexts::new(0, MoveCode(0), MoveCode(1));
        let rival =
            (2..).find(|&key| locate(key).0 == locate(1).0 && locate(key) != locate(1)).unwrap();
        errors.add(contexts, 1, 900);
        assert_eq!((errors.local(1), errors.local(rival)), (900, 0));
        errors.add(contexts, rival, -200);
        assert_eq!((errors.local(1), errors.local(rival)), (0, -200));
    }
}
