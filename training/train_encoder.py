"""Trains the encoder on the learning part. Each call runs one stage, from the last checkpoint."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor
from torch.nn import functional

from corpus import Batch, Corpus, Kind
from encoder import Encoder, from_pretrained

STEPS = 7000
WARM_UP = 100
CHECKPOINT_EVERY = 500
TEMPERATURE = 0.1
SHARES = {
    Kind.PAN21: 0.32,
    Kind.FORUM_PARAGRAPHS: 0.03,
    Kind.FORUM_SENTENCES: 0.05,
    Kind.REDDIT_PARAGRAPHS: 0.20,
    Kind.REDDIT_SENTENCES: 0.06,
    Kind.PROSE: 0.20,
    Kind.TECHNICAL: 0.14,
}


def encode(model: Encoder, batch: Batch) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        units = len(batch.known)
        vectors: Tensor = model(batch.piece, batch.shape, batch.position, batch.unit, units)
    return vectors


def contrast(vectors: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
    """Each positive pair against all the negatives of its anchor."""
    logits = vectors @ vectors.T / TEMPERATURE
    against = logits.masked_fill(~negative, -1e4).logsumexp(1, keepdim=True)
    losses = (functional.softplus(against - logits) * positive).sum(1) / positive.sum(1).clamp(min=1)
    return losses.sum() / len(losses)


def scored_pairs(batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """The pairs that train the pair head, and their weights."""
    if batch.kind.is_prose:
        a, b = batch.known.triu().nonzero().T
        same = batch.same_writer[a, b]
        return a, b, torch.where(same, 1 / same.sum(), 1 / (~same).sum())
    a, b = (batch.known & batch.same_document).triu().nonzero().T
    return a, b, 1 / batch.same_document.sum(1)[a]


def loss(model: Encoder, batch: Batch) -> Tensor:
    vectors = encode(model, batch)
    author, voice = vectors.unbind(1)
    same, different = batch.known & batch.same_writer, batch.known & ~batch.same_writer
    a, b, weights = scored_pairs(batch)
    head = batch.kind.head
    by_cosine = (voice[a] * voice[b]).sum(1) * model.slope[head] + model.offset[head]
    total = torch.zeros(())
    for logits in (model.pairs(vectors[a], vectors[b])[:, head], by_cosine):
        total = total + functional.binary_cross_entropy_with_logits(
            logits, same[a, b].float(), weights / weights.sum(), reduction="sum"
        )
    if batch.kind.is_prose:
        total = 0.5 * total + 0.2 * contrast(voice, same, different)
    if batch.kind.is_prose or batch.kind == Kind.PAN21:
        return total + 0.3 * contrast(author, same & ~batch.same_document, different)
    # Without writers' ids, other documents are at least by other people.
    return total + 0.1 * contrast(author, same, different | ~batch.same_document)


@torch.no_grad()
def report(model: Encoder, batches: list[Batch]) -> str:
    """AUC on held pairs: by the pair head, and across texts by the author vector."""
    found: dict[str, list[tuple[Tensor, Tensor]]] = {}
    for batch in batches:
        vectors = encode(model, batch)
        a, b, _ = scored_pairs(batch)
        logits = model.pairs(vectors[a], vectors[b])[:, batch.kind.head]
        found.setdefault(batch.kind.name.lower(), []).append((batch.same_writer[a, b], logits))
        if batch.kind.is_prose:
            across = ~batch.same_document
            cosines = vectors[:, 0] @ vectors[:, 0].T
            name = f"{batch.kind.name.lower()} across"
            found.setdefault(name, []).append((batch.same_writer[across], cosines[across]))
    aucs = {n: roc_auc_score(*map(torch.cat, zip(*p, strict=True))) for n, p in found.items()}
    return ", ".join(f"{name} {auc:.4f}" for name, auc in aucs.items())


def optimisers_for(model: Encoder) -> list[torch.optim.Optimizer]:
    """Muon for the layers' matrices, where it learns more from each token; AdamW for the rest."""
    matrices, groups = [], []
    for name, p in model.named_parameters():
        if name.startswith("body") and p.dim() == 2:
            matrices.append(p)
            continue
        peak = 2e-4 if name.startswith(("body", "position")) else 4e-4
        peak = 1e-2 if name in ("slope", "offset") else peak
        groups.append({"params": [p], "peak": peak, "weight_decay": 0.05 * (p.dim() == 2)})
    muon = [{"params": matrices, "peak": 4.5e-4}]
    return [
        torch.optim.Muon(muon, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
    ]


def run_stage(work: Path, minutes: float) -> bool:
    """Trains for at most `minutes` of processor time; true once all steps are done."""
    torch.manual_seed(0)
    model = from_pretrained((work / "vocabulary.txt").read_text().split("\n"))
    optimisers = optimisers_for(model)
    corpus, step = Corpus(work, held=False, seed=0), 0
    checkpoint = work / "encoder.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        step, corpus.draws = saved["step"], saved["draws"].numpy()
        corpus.rng = np.random.default_rng(step)
    if step >= STEPS:
        return True
    held = Corpus(work, held=True, seed=1)
    kinds = [Kind.PAN21, Kind.PAN21, Kind.REDDIT_PARAGRAPHS, Kind.PROSE, Kind.TECHNICAL]
    held_batches = [held.batch(kind) for kind in kinds * 20]
    torch.set_flush_denormal(True)
    model.body.compile(options={"pattern_matcher": False})  # Or it would fuse the attention again.
    while step < STEPS and time.process_time() < minutes * 60:
        for group in (g for optimiser in optimisers for g in optimiser.param_groups):
            group["lr"] = group["peak"] * min((step + 1) / WARM_UP, 1, (1 - step / STEPS) / 0.85)
        kind = Kind(corpus.rng.choice(list(SHARES), p=list(SHARES.values())))
        model.zero_grad()
        torch.autograd.backward(loss(model, corpus.batch(kind)))
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for optimiser in optimisers:
            optimiser.step()
        step += 1
        if step % 50 == 0:
            print(f"step {step} of {STEPS}, {time.process_time():.0f} s", flush=True)
        if step % CHECKPOINT_EVERY == 0 or step == STEPS or time.process_time() >= minutes * 60:
            state = {
                "model": model.state_dict(),
                "optimisers": [optimiser.state_dict() for optimiser in optimisers],
                "step": step,
                "draws": torch.from_numpy(corpus.draws),
            }
            torch.save(state, checkpoint.with_suffix(".tmp"))
            checkpoint.with_suffix(".tmp").replace(checkpoint)
            print(f"step {step}: {report(model, held_batches)}", flush=True)
    return step >= STEPS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--minutes", type=float, default=74)
    arguments = parser.parse_args()
    raise SystemExit(0 if run_stage(arguments.work, arguments.minutes) else 3)
