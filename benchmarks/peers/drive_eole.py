"""Eole, the successor of OpenNMT-py, through the functions behind its own commands."""

import time
from unittest.mock import patch

from eole.bin.run.train import train as run_training
from eole.config.run import PredictConfig, TrainConfig
from eole.inference_engine import InferenceEnginePY
from eole.trainer import Trainer
from meter import Meter, lines, serve


def train(job, meter):
    sentences = len(lines(job.data / "train.trg"))
    epoch = -(-sentences // job.batch)
    schedule = {"train_steps": 1 if job.task == "decoding" else 100_000}
    if job.task == "learning":
        schedule = {
            "train_steps": job.epochs * epoch,
            "save_checkpoint_steps": epoch,
            "start_decay_steps": job.epochs * epoch * 2 // 3,
            "decay_steps": epoch,
        }
    config = TrainConfig(
        data={"train": {"path_src": f"{job.data}/train.src", "path_tgt": f"{job.data}/train.trg"}},
        src_vocab=f"{job.data}/{job.preset}.src",
        tgt_vocab=f"{job.data}/{job.preset}.trg",
        src_vocab_size=100_000,
        tgt_vocab_size=100_000,
        seed=1,
        model={
            "architecture": "custom",
            "layers": 1,
            "hidden_size": job.hidden_size,
            "embeddings": {"word_vec_size": job.embedding_size, "position_encoding_type": None},
            "encoder": {"encoder_type": "brnn"},
            "decoder": {"decoder_type": "rnn", "bidirectional_encoder": True},
            "input_feed": int(job.feed_context),
            "share_decoder_embeddings": job.embedding_size == job.hidden_size,
        },
        training={
            "model_path": f"{job.folder}/model",
            "compute_dtype": job.precision,
            "use_amp": False,
            "dropout": [job.dropout],
            "label_smoothing": job.label_smoothing,
            "optim": "adam",
            "learning_rate": 0.002,
            "batch_size": job.batch,
            "bucket_size": sentences,
            "num_workers": 0,
            **schedule,
        },
    )
    update, start, seconds = Trainer._process_accumulated_batches, time.process_time(), {}

    def counted(trainer, batches, normalisation, totals, recent):
        before, step = totals.n_tokens, trainer.optim.training_step
        update(trainer, batches, normalisation, totals, recent)
        meter.count(totals.n_tokens - before)
        if step % epoch == 0:
            seconds[step] = time.process_time() - start

    with patch.object(Trainer, "_process_accumulated_batches", counted):
        run_training(config)
    dev = lines(job.data / "dev.src")
    return [(spent, _load(job, step, replace_unk=True)(dev)) for step, spent in seconds.items()]


def translator(job):
    if not (job.folder / "model").exists():
        train(job, Meter(job))
    return _load(job, 1, min_length=job.length, max_length=job.length, max_length_ratio=0)


def _load(job, step, **more):
    config = PredictConfig(
        model_path=f"{job.folder}/model/step_{step}",
        src=f"{job.data}/dev.src",
        compute_dtype=job.precision,
        beam_size=5,
        batch_size=job.batch,
        **more,
    )
    engine = InferenceEnginePY(config)
    return lambda sentences: [best[0] for best in engine.infer_list(sentences)[2]]


serve(train, translator)
