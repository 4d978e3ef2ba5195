//! The network file, which `docs/training.md` describes and `scripts/training/weights.py` writes.

use std::array;
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};

use super::inputs::{Input, Inputs, SHIFTS};
use super::layers::{CHANNELS, HIDDEN, Head, MOST_ROW, NARROW, Network, Row};
use crate::base::Side;
use crate::rules::Rule;

const MAGIC: &[u8; 8] = b"PLYLNNET";
const VERSION: u16 = 1;

type View = [[u8; 2]; CHANNELS];

/// One colour's weights.
struct Colour<'a> {
    /// A view for each middle, then for each of the viewer's shifts, then for the other side's.
    views: &'a [View],
    layers: &'a [[u8; 4]],
}

impl Network {
    pub fn embedded(rule: Rule) -> Arc<Network> {
        static BY_RULE: [OnceLock<Arc<Network>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match rule {
            Rule::Freestyle => include_bytes!("weights/freestyle.bin"),
            Rule::Standard => include_bytes!("weights/standard.bin"),
            Rule::Renju => include_bytes!("weights/renju.bin"),
            Rule::Caro => include_bytes!("weights/caro.bin"),
            Rule::Caro6 => include_bytes!("weights/caro6.bin"),
        };
        let read = || Arc::new(Network::read(bytes, rule).expect("the built-in networks fit"));
        BY_RULE[rule as usize].get_or_init(read).clone()
    }

    /// The error says why the file does not fit.
    pub fn read(bytes: &[u8], rule: Rule) -> Result<Network, String> {
        let (inputs, colour_count) = (Inputs::of(rule), if rule == Rule::Renju { 2 } else { 1 });
        let view_bytes = (inputs.middles() + 2 * SHIFTS) * size_of::<View>();
        let colour_bytes = view_bytes + Head::NUMBERS * size_of::<f32>();
        let body = checked_body(bytes, rule, colour_count, colour_count * colour_bytes)?;
        let colour = |bytes| {
            let (views, layers) = <[u8]>::split_at(bytes, view_bytes);
            Colour { views: views.as_chunks().0.as_chunks().0, layers: layers.as_chunks().0 }
        };
        let colours: Vec<Colour> = body.chunks(colour_bytes).map(colour).collect();
        if !colours.iter().flat_map(Colour::numbers).all(f32::is_finite) {
            return Err("some of its weights are not numbers".to_owned());
        }
        let row = |&input: &Input| {
            let view = |side: Side| {
                colours[side as usize % colour_count]
                    .view(inputs.seen_by(side, input), inputs.middles())
            };
            let both = Side::BOTH.map(view);
            Row(array::from_fn(|channel| both.as_flattened()[channel]))
        };
        Ok(Network {
            rows: inputs.all.iter().map(row).collect(),
            heads: colours.iter().map(|colour| Head::read(&mut colour.numbers())).collect(),
            row_of_line: inputs.of_line,
        })
    }
}

impl Colour<'_> {
    fn view(
        &self,
        Input { middle, shifts: [own, other] }: Input,
        middles: usize,
    ) -> [i16; CHANNELS] {
        let parts =
            [middle.into(), middles + usize::from(own), middles + SHIFTS + usize::from(other)];
        let [a, b, c] = parts.map(|part| self.views[part].map(i16::from_le_bytes));
        array::from_fn(|i| {
            a[i].saturating_add(b[i]).saturating_add(c[i]).clamp(-MOST_ROW, MOST_ROW)
        })
    }

    fn numbers(&self) -> impl Iterator<Item = f32> {
        self.layers.iter().map(|&number| f32::from_le_bytes(number))
    }
}

/// The weights, once the header has vouched for them.
fn checked_body(bytes: &[u8], rule: Rule, colours: usize, length: usize) -> Result<&[u8], String> {
    let cut_short = || "it is cut short".to_owned();
    let rest = bytes.strip_prefix(MAGIC).ok_or("it is not a Plyline network file")?;
    let (fields, rest) = rest.split_first_chunk::<12>().ok_or_else(cut_short)?;
    let [version, number, shape @ ..]: [u16; 6] =
        array::from_fn(|field| u16::from_le_bytes(fields.as_chunks().0[field]));
    if version != VERSION {
        return Err(format!("its version is {version}, and this engine reads version {VERSION}"));
    }
    if number != u16::from(rule.gomocup_number()) {
        let theirs = Rule::from_gomocup_number(number).map_or("unknown", Rule::name);
        return Err(format!("its rule is {theirs}, and the game's is {rule}"));
    }
    let ours = [colours, CHANNELS, HIDDEN, NARROW];
    if shape.map(usize::from) != ours {
        return Err(format!("its shape is {shape:?}, and this engine's is {ours:?}"));
    }
    match rest.split_first_chunk::<32>().filter(|(_, body)| body.len() >= length) {
        None => Err(cut_short()),
        Some((sum, body)) if body.len() == length && Sha256::digest(body)[..] == *sum => Ok(body),
        Some(_) => Err("it is damaged: its checksum does not match".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_does_not_fit_is_refused_by_its_cause() {
        let whole = include_bytes!("weights/freestyle.bin");
        let cause = |bytes: &[u8], rule| Network::read(bytes, rule).err().unwrap();
        assert!(cause(whole, Rule::Renju).contains("its rule is freestyle"));
        for length in [9, 30, whole.len() - 1] {
            assert!(cause(&whole[..length], Rule::Freestyle).contains("cut short"));
        }
        for (byte, words) in
            [(0, "not a Plyline"), (8, "version"), (14, "shape"), (999, "checksum")]
        {
            let mut changed = whole.to_vec();
            changed[byte] ^= 2;
            assert!(cause(&changed, Rule::Freestyle).contains(words), "{words}");
        }
    }
}
