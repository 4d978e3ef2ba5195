//! The network file, which `docs/training.md` describes.

use std::array;
use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha256};

use super::field::CHANNELS;
use super::head::{HIDDEN, Head, NARROW};
use super::inputs::Inputs;
use super::situation::SITUATIONS;
use super::weights::{Colour, Network, VIEWS, View, Weights, colour_count};
use crate::rules::Rule;

const MAGIC: &[u8; 8] = b"PLYLNNET";
const VERSION: u16 = 3;
const VIEW_BYTES: usize = VIEWS * CHANNELS;

/// Standard and renju have no file of their own: a Gomocup entry has little room for copies.
fn built_in_file(rule: Rule) -> &'static [u8] {
    match rule {
        Rule::Freestyle | Rule::Standard | Rule::Renju => include_bytes!("weights/freestyle.bin"),
        Rule::Caro => include_bytes!("weights/caro.bin"),
        Rule::Caro6 => include_bytes!("weights/caro6.bin"),
    }
}

impl Network {
    pub fn embedded(rule: Rule) -> Arc<Network> {
        static BY_RULE: [OnceLock<Arc<Network>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let read = || Network::new(&Weights::built_in(rule), &Inputs::of(rule));
        BY_RULE[rule as usize].get_or_init(|| Arc::new(read())).clone()
    }

    /// The error says why the file does not fit.
    pub fn read(bytes: &[u8], rule: Rule) -> Result<Network, String> {
        let weights = Weights::read(bytes)?;
        if weights.rule != rule {
            return Err(format!("its rule is {}, and the game's is {rule}", weights.rule));
        }
        Ok(Network::new(&weights, &Inputs::of(rule)))
    }
}

impl Weights {
    pub fn built_in(rule: Rule) -> Weights {
        Weights::read(built_in_file(rule)).expect("the built-in networks fit").for_rule(rule)
    }

    pub fn read(bytes: &[u8]) -> Result<Weights, String> {
        let mut blank = Head::ZERO;
        let head_bytes: usize = blank.parts().map(|part| size_of_val(part)).sum();
        let colour_bytes = 2 * VIEW_BYTES + SITUATIONS * head_bytes;
        let (rule, body) = checked_body(bytes, colour_bytes)?;
        let colour = |bytes: &[u8]| {
            let views = [0, VIEW_BYTES].map(|start| read_views(&bytes[start..][..VIEW_BYTES]));
            let heads = bytes[2 * VIEW_BYTES..].chunks(head_bytes).map(read_head);
            heads.collect::<Result<_, _>>().map(|heads| Colour { views, heads })
        };
        let colours = body.chunks(colour_bytes).map(colour).collect::<Result<_, _>>()?;
        Ok(Weights { rule, colours })
    }

    #[cfg(any(test, feature = "training"))]
    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut body = Vec::new();
        for Colour { views, heads } in &mut self.colours {
            body.extend(views.iter().flatten().flatten().map(|number| number.cast_unsigned()));
            let weights = heads.iter_mut().flat_map(Head::parts).flatten();
            body.extend(weights.flat_map(|weight| weight.to_le_bytes()));
        }
        let fields =
            [VERSION, self.rule.gomocup_number().into()].into_iter().chain(shape(self.rule));
        let fields: Vec<u8> = fields.flat_map(u16::to_le_bytes).collect();
        [MAGIC, &fields[..], &Sha256::digest(&body), &body].concat()
    }
}

fn read_views(bytes: &[u8]) -> Vec<View> {
    bytes.as_chunks().0.iter().map(|view| view.map(u8::cast_signed)).collect()
}

fn read_head(bytes: &[u8]) -> Result<Head, String> {
    let mut head = Head::ZERO;
    for (weight, &number) in head.parts().flatten().zip(bytes.as_chunks().0) {
        *weight = f32::from_le_bytes(number);
    }
    let is_finite = head.parts().flatten().all(|weight| weight.is_finite());
    is_finite.then_some(head).ok_or_else(|| "some of its weights are not numbers".to_owned())
}

fn shape(rule: Rule) -> [u16; 4] {
    [colour_count(rule), CHANNELS, HIDDEN, NARROW].map(|number| number as u16)
}

/// The rule and the weights, once the header has vouched for them.
fn checked_body(bytes: &[u8], colour_bytes: usize) -> Result<(Rule, &[u8]), String> {
    let cut_short = || "it is cut short".to_owned();
    let rest = bytes.strip_prefix(MAGIC).ok_or("it is not a Plyline network file")?;
    let (fields, rest) = rest.split_first_chunk::<12>().ok_or_else(cut_short)?;
    let [version, number, theirs @ ..]: [u16; 6] =
        array::from_fn(|field| u16::from_le_bytes(fields.as_chunks().0[field]));
    if version != VERSION {
        return Err(format!("its version is {version}, and this engine reads version {VERSION}"));
    }
    let rule = Rule::from_gomocup_number(number).ok_or("its rule is unknown")?;
    if theirs != shape(rule) {
        return Err(format!("its shape is {theirs:?}, and this engine's is {:?}", shape(rule)));
    }
    let length = colour_count(rule) * colour_bytes;
    match rest.split_first_chunk::<32>().filter(|(_, body)| body.len() >= length) {
        None => Err(cut_short()),
        Some((sum, body)) if body.len() == length && Sha256::digest(body)[..] == *sum => {
            Ok((rule, body))
        }
        Some(_) => Err("it is damaged: its checksum does not match".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_file_is_written_back_as_it_was() {
        for file in Rule::ALL.map(built_in_file) {
            assert!(Weights::read(file).unwrap().into_bytes() == file);
        }
    }

    #[test]
    fn a_file_with_two_colours_is_read_back() {
        let file = Weights::built_in(Rule::Renju).into_bytes();
        assert_eq!(Weights::read(&file).unwrap().colours.len(), 2);
        assert!(Network::read(&file, Rule::Renju).is_ok());
    }

    #[test]
    fn a_file_that_does_not_fit_is_refused_by_its_cause() {
        let whole = built_in_file(Rule::Freestyle);
        let cause = |bytes: &[u8], rule| Network::read(bytes, rule).err().unwrap();
        assert!(cause(whole, Rule::Renju).contains("its rule is freestyle"));
        for length in [9, 30, whole.len() - 1] {
            assert!(cause(&whole[..length], Rule::Freestyle).contains("cut short"));
        }
        for (byte, words) in
            [(0, "not a Plyline"), (8, "version"), (11, "rule"), (14, "shape"), (999, "checksum")]
        {
            let mut changed = whole.to_vec();
            changed[byte] ^= 2;
            assert!(cause(&changed, Rule::Freestyle).contains(words), "{words}");
        }
    }
}
