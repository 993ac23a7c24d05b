"""A real benepar model that knows two sentences, since the published ones need a download."""

from types import SimpleNamespace

import nltk
import torch
from benepar.char_lstm import RetokenizerForCharLSTM
from benepar.decode_chart import ChartDecoder
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser
from transformers import T5Config, T5Tokenizer

from reorder.parsers.benepar import restore_tokenizer_method
from reorder.parsers.benepar_models import WEIGHTS

TREES = [
    "(S (NP (NNP Lena)) (VP (VBD sold) (NP (DT the) (NN boat))) (. .))",
    "(S (NP (DT the) (NN boat)) (VP (VBD sank) (PP (IN near) (NP (NNP Lena)))) (. .))",
]
SMALL = {
    "d_model": 32, "d_label_hidden": 32, "d_tag_hidden": 32, "d_char_emb": 16, "d_kv": 8,
    "d_ff": 32, "num_heads": 2, "num_layers": 1, "encoder_max_len": 40, "use_encoder": True,
    "morpho_emb_dropout": 0, "relu_dropout": 0, "residual_dropout": 0, "attention_dropout": 0,
    "char_lstm_input_dropout": 0, "predict_tags": True, "tag_loss_scale": 5,
    "force_root_constituent": True,
}  # fmt: skip


def trained(*, pretrained=None):
    torch.manual_seed(1)
    trees = [nltk.Tree.fromstring(f"(TOP {text})") for text in TREES]
    examples = [
        SimpleNamespace(words=t.leaves(), space_after=[True] * len(t.pos()), tree=t, pos=t.pos)
        for t in trees
    ]
    tags = sorted({tag for tree in trees for _, tag in tree.pos()})
    parser = ChartParser(
        {tag: number for number, tag in enumerate(tags)},
        ChartDecoder.build_vocab(trees),
        RetokenizerForCharLSTM.build_vocab([example.words for example in examples]),
        HParams(**SMALL, use_chars_lstm=not pretrained, use_pretrained=bool(pretrained)),
        pretrained,
    )
    [(_, batch)] = parser.encode_and_collate_subbatches(examples, 1000)
    optimiser = torch.optim.Adam(parser.parameters(), lr=0.01)
    for _ in range(80):
        optimiser.zero_grad()
        parser.compute_loss(batch).backward()
        optimiser.step()
    return parser


def save_checkpoint(file):
    """Afterwards `benepar:FILE` names a parser."""
    parser = trained()
    torch.save({"config": parser.config, "state_dict": parser.state_dict()}, file)
    return file


def save_published(folder):
    """A folder laid out as benepar_en3 is, on a tiny T5."""
    folder.mkdir(parents=True, exist_ok=True)
    pieces = ["<pad>", "</s>", "<unk>", "▁", *sorted(set("".join(TREES)) - {" "})]
    vocabulary = [(piece, -1.0) for piece in pieces]
    T5Tokenizer(vocab=vocabulary, extra_ids=0, model_max_length=60).save_pretrained(folder)
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    config = T5Config(vocab_size=len(pieces), dropout_rate=0.0, **sizes)
    config.save_pretrained(folder)
    restore_tokenizer_method()
    parser = trained(pretrained=str(folder))
    config.benepar = parser.config
    config.save_pretrained(folder)
    outdated = {"pretrained_model.embeddings.position_ids": torch.arange(60)}
    torch.save(parser.state_dict() | outdated, folder / WEIGHTS)
    return folder
