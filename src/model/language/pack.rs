//! Turns the model as its makers publish it into the files that Seamline loads.
//!
//! The arithmetic is the same on every machine, so the files are too, and their hashes can be pinned.

use std::collections::{BTreeMap, HashMap};

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use super::calibrate::{Exact, ExactPass, SAMPLE, divide_columns};
use super::kernel::OFFSET;
use super::layer::{INNER, Layer, WIDTH};
use super::linear::{pack_levels, position};
use super::tile::{Quantised, WEIGHT_LIMITS, gather, quantise, rotate};
use super::tokenizer::{NO_TOKEN, Tokenizer};
use super::{FREQUENT, LAYERS, LAYERS_IN_FILE, SCHEMA};
use crate::model::weights::Weights;
use crate::numeric::lanes::LANES;

type Error = Box<dyn std::error::Error + Send + Sync>;

/// The contents of each file, from those of `model.safetensors` and `tokenizer.json`.
pub fn pack(model: &[u8], tokenizer: &[u8]) -> Result<Vec<Vec<u8>>, Error> {
    let model = SafeTensors::deserialize(model)?;
    let tensor = |name: &str| -> Result<Vec<f32>, Error> {
        let halves = model.tensor(&format!("model.{name}.weight"))?.data().as_chunks().0;
        Ok(halves.iter().map(|&bfloat| f32::from_bits(u32::from(u16::from_le_bytes(bfloat)) << 16)).collect())
    };
    let (mut embeddings, mut norm) = (tensor("embed_tokens")?, tensor("norm")?);
    let mut first_file = File::default();
    first_file.add_tokenizer(&serde_json::from_slice::<TokenizerFile>(tokenizer)?.model)?;
    let sample =
        Tokenizer::load(&Weights::open("the tokenizer", &first_file.bytes()?, SCHEMA)?)?.tokens(SAMPLE);
    let mut pass = ExactPass::new(&sample, &embeddings);

    let mut layer_files = Vec::new();
    for first in (0..LAYERS).step_by(LAYERS_IN_FILE) {
        let mut file = File::default();
        for index in first..first + LAYERS_IN_FILE {
            let part = |name: &str| tensor(&format!("layers.{index}.{name}"));
            let queries = part("self_attn.q_proj")?.into_iter().map(|weight| weight / 8.0).collect();
            let mut layer = Layer {
                attention_norm: part("input_layernorm")?,
                qkv: Exact::new(
                    [queries, part("self_attn.k_proj")?, part("self_attn.v_proj")?].concat(),
                    WIDTH,
                ),
                sink: Vec::new(),
                output: Exact::new(part("self_attn.o_proj")?, WIDTH),
                mlp_norm: part("post_attention_layernorm")?,
                gate_up: Exact::new([part("mlp.gate_proj")?, part("mlp.up_proj")?].concat(), WIDTH),
                down: Exact::new(part("mlp.down_proj")?, INNER),
            };
            pass.calibrate(&mut layer);
            for (name, vector) in
                [("attention_norm", layer.attention_norm), ("sink", layer.sink), ("mlp_norm", layer.mlp_norm)]
            {
                file.add(&format!("{index}.{name}"), Dtype::F32, &vector);
            }
            for (name, matrix) in [
                ("qkv", layer.qkv),
                ("output", layer.output),
                ("gate_up", layer.gate_up),
                ("down", layer.down),
            ] {
                file.add_matrix(&format!("{index}.{name}"), &matrix.weights, matrix.inputs);
            }
        }
        layer_files.push(file.bytes()?);
    }

    let factors = pass.output_factors(&norm, &embeddings[..FREQUENT * WIDTH]);
    divide_columns(&mut embeddings, &factors);
    norm.iter_mut().zip(&factors).for_each(|(gain, factor)| *gain *= factor);
    first_file.add("norm", Dtype::F32, &norm);
    first_file.add("embedding_factors", Dtype::F32, &factors);
    let (mut second_file, (frequent, infrequent)) = (File::default(), embeddings.split_at(FREQUENT * WIDTH));
    first_file.add_matrix("frequent", frequent, WIDTH);
    second_file.add_matrix("infrequent", infrequent, WIDTH);
    Ok([first_file.bytes()?, second_file.bytes()?].into_iter().chain(layer_files).collect())
}

#[derive(Deserialize)]
struct TokenizerFile {
    model: Vocabulary,
}

#[derive(Deserialize)]
struct Vocabulary {
    vocab: HashMap<String, u16>,
    merges: Vec<String>,
}

#[derive(Default)]
struct File(BTreeMap<String, (Dtype, Vec<u8>)>);

impl File {
    fn add<T: bytemuck::Pod>(&mut self, name: &str, dtype: Dtype, values: &[T]) {
        self.0.insert(name.to_owned(), (dtype, bytemuck::cast_slice(values).to_vec()));
    }

    fn add_matrix(&mut self, name: &str, weights: &[f32], inputs: usize) {
        let (mut levels, mut steps, mut quantised) =
            (vec![0; weights.len()], Vec::new(), Quantised::default());
        for rows in weights.chunks(LANES * inputs) {
            let mut tile = gather(rows.chunks(inputs).map(|row| row.iter().copied()), inputs);
            rotate(&mut tile);
            quantise(&tile, WEIGHT_LIMITS, &mut quantised);
            for (channel, row) in quantised.levels.iter().enumerate() {
                for (output, level) in (steps.len()..).zip(row) {
                    levels[position(output, channel, inputs)] = (level + i32::from(OFFSET)) as u8;
                }
            }
            steps.extend(quantised.steps);
        }
        self.add(&format!("{name}.levels"), Dtype::U8, &pack_levels(&levels));
        self.add(&format!("{name}.steps"), Dtype::F32, &steps);
    }

    fn add_tokenizer(&mut self, Vocabulary { vocab, merges }: &Vocabulary) -> Result<(), Error> {
        // The vocabulary writes each byte that is not a visible character as one from U+0100 on.
        let mut stand_ins = '\u{100}'..;
        let bytes = (0..=u8::MAX).map(|byte| {
            let is_visible = matches!(byte, b'!'..=b'~' | 0xa1..=0xac | 0xae..);
            let symbol = if is_visible { Some(char::from(byte)) } else { stand_ins.next() };
            symbol.and_then(|symbol| vocab.get(&symbol.to_string()).copied()).unwrap_or(NO_TOKEN)
        });
        self.add("bytes", Dtype::U16, &bytes.collect::<Vec<_>>());
        let ids = |merge: &String| {
            let (left, right) = merge.split_once(' ')?;
            Some([*vocab.get(left)?, *vocab.get(right)?, *vocab.get(&merge.replace(' ', ""))?])
        };
        let merges: Option<Vec<_>> = merges.iter().map(ids).collect();
        self.add("merges", Dtype::U16, &merges.ok_or("a merge is not in the vocabulary")?);
        Ok(())
    }

    fn bytes(&mut self) -> Result<Vec<u8>, Error> {
        self.add("schema", Dtype::U64, &[SCHEMA]);
        let mut views = Vec::new();
        for (name, (dtype, bytes)) in &self.0 {
            views.push((name, TensorView::new(*dtype, vec![bytes.len() * 8 / dtype.bitsize()], bytes)?));
        }
        Ok(safetensors::serialize(views, None)?)
    }
}
