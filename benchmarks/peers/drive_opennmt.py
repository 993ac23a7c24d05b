"""OpenNMT-py, through the functions behind its own commands."""

import json
import os
from unittest.mock import patch

from meter import Meter, lines, serve
from onmt.bin import train as train_command
from onmt.bin import translate as translate_command
from onmt.inference_engine import InferenceEnginePY
from onmt.trainer import Trainer
from onmt.utils.parse import ArgumentParser

os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"  # its checkpoints are pickles


def train(job, meter):
    config = {
        "data": {
            "train": {"path_src": f"{job.data}/train.src", "path_tgt": f"{job.data}/train.trg"}
        },
        "src_vocab": f"{job.data}/{job.preset}.src",
        "tgt_vocab": f"{job.data}/{job.preset}.trg",
        "save_model": f"{job.folder}/model",
        "encoder_type": "brnn",
        "layers": 1,
        "word_vec_size": job.embedding_size,
        "hidden_size": job.hidden_size,
        "input_feed": int(job.feed_context),
        # It can tie the softmax to the embeddings only if they are as wide as the states.
        "share_decoder_embeddings": job.embedding_size == job.hidden_size,
        "dropout": [job.dropout],
        "label_smoothing": job.label_smoothing,
        "optim": "adam",
        "learning_rate": 0.002,
        "batch_size": job.batch,
        "bucket_size": len(lines(job.data / "train.trg")),
        "num_workers": 0,
        "seed": 1,
        "train_steps": 1 if job.task == "decoding" else 100_000,
    }
    (job.folder / "config.yaml").write_text(json.dumps(config))
    update = Trainer._gradient_accumulation

    def counted(trainer, batches, normalisation, totals, recent):
        before = totals.n_words
        update(trainer, batches, normalisation, totals, recent)
        meter.count(totals.n_words - before)

    with patch.object(Trainer, "_gradient_accumulation", counted):
        options = ["-config", f"{job.folder}/config.yaml"]
        train_command.train(train_command._get_parser().parse_known_args(options)[0])


def translator(job):
    if not (job.folder / "model_step_1.pt").exists():
        train(job, Meter(job))
    options = [
        *("-model", job.folder / "model_step_1.pt", "-src", job.data / "dev.src"),
        *("-output", job.folder / "output", "-beam_size", 5, "-batch_size", job.batch),
        *("-min_length", job.length, "-max_length", job.length, "-max_length_ratio", 0),
    ]
    options = translate_command._get_parser().parse_args(list(map(str, options)))
    ArgumentParser.validate_translate_opts(options)
    ArgumentParser._get_all_transform_translate(options)
    ArgumentParser._validate_transforms_opts(options)
    ArgumentParser.validate_translate_opts_dynamic(options)
    engine = InferenceEnginePY(options)
    return lambda sentences: [best[0] for best in engine.infer_list(sentences)[1]]


serve(train, translator)
