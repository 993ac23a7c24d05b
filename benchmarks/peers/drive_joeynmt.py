"""JoeyNMT, through the functions behind its own commands."""

from unittest.mock import patch

from joeynmt import training
from joeynmt.config import parse_global_args
from joeynmt.prediction import predict, prepare
from meter import serve


def _config(job):
    def side(name):
        return {"lang": name, "level": "word", "voc_file": f"{job.data}/{job.preset}.{name}"}

    def stack(hidden_size):
        return {
            "type": "recurrent",
            "rnn_type": "lstm",
            "embeddings": {"embedding_dim": job.embedding_size},
            "hidden_size": hidden_size,
            "num_layers": 1,
            "dropout": job.dropout,
        }

    return {
        "name": "benchmark",
        "model_dir": str(job.folder),
        "use_cuda": False,
        "data": {
            "train": f"{job.data}/{'dev' if job.task == 'decoding' else 'train'}",
            "dev": f"{job.data}/dev",
            "dataset_type": "plain",
            "src": side("src"),
            "trg": side("trg"),
        },
        "training": {
            "optimizer": "adam",
            "learning_rate": 0.002,
            "scheduling": "exponential",
            "label_smoothing": job.label_smoothing,
            "clip_grad_norm": 5.0,
            "batch_size": job.batch,
            "epochs": 100,
            "validation_freq": 100_000,
        },
        "testing": {"beam_size": 5, "batch_size": job.batch, "eval_metrics": []},
        "model": {
            "tied_softmax": job.embedding_size == job.hidden_size,
            "encoder": stack(job.hidden_size // 2) | {"bidirectional": True},
            "decoder": stack(job.hidden_size)
            | {"attention": "luong", "input_feeding": job.feed_context, "init_hidden": "bridge"},
        },
    }


def train(job, meter):
    update = training.TrainManager._train_step

    def counted(trainer, batch):
        result = update(trainer, batch)
        meter.count(batch.ntokens)
        return result

    with (
        patch.object(training.TrainManager, "_train_step", counted),
        patch.object(training.TrainManager, "_save_checkpoint"),
    ):
        training.train(0, None, _config(job), skip_test=True)


def translator(job):
    config = _config(job)
    config["testing"] |= {"min_output_length": job.length, "max_output_length": job.length}
    options = parse_global_args(config, mode="train")
    model, _, dev, _ = prepare(options, rank=0, mode="train")

    def translate(sentences):
        dev.indices = list(range(len(sentences)))  # they are the first of the dev set
        return predict(model, dev, options.device, 0, args=options.test, autocast=options.autocast)[
            2
        ]

    return translate


serve(train, translator)
