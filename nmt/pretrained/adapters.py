"""The few weights that fine-tuning changes: LoRA's, and the embeddings of new pieces."""

from typing import Any

import torch
from anyascii import anyascii
from peft import LoraConfig, get_peft_model
from torch import Tensor, nn

from nmt.pretrained.tags import language_tags
from nmt.pretrained.vocabulary import Vocabulary

RANK = 16
_NOISE = 0.5
_PACE = 10
"""New embeddings start far from their place, so they move this much faster, in their own scale."""


@torch.no_grad()
def add_embeddings(network: Any, vocabulary: Vocabulary) -> None:
    """A new tag starts as the mean of the known ones, and a letter near its spelling in ASCII."""
    extension, tokeniser = vocabulary.extension, vocabulary.tokeniser
    tags = tokeniser.convert_tokens_to_ids(language_tags(tokeniser.get_added_vocab()))
    spelled = (vocabulary.encode(anyascii(each).lower().strip()) for each in extension.new_letters)
    alike = [tags] * len(extension.new_tags) + list(spelled)
    if not alike:
        return
    network.resize_token_embeddings(extension.first + len(alike), mean_resizing=False)
    for table in _tables(network):
        known = table[: extension.first]
        mean, spread = known.mean(dim=0), _NOISE * known.std(dim=0)
        for row, numbers in enumerate(alike):
            usable = [number for number in numbers if number < extension.first]
            noise = spread * torch.randn(len(mean)) if row >= len(extension.new_tags) else 0
            table[extension.first + row] = (known[usable].mean(dim=0) if usable else mean) + noise


class Adapted(nn.Module):
    """While this lasts, the network's output is that of its changed weights.

    PEFT can train single embeddings too, but copies the whole table at every step.
    """

    def __init__(self, network: Any, first_new: int) -> None:
        super().__init__()
        lora = LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear")
        self.lora, self.first = get_peft_model(network, lora), first_new
        self.tables = _tables(network)
        self.scales = [_PACE * float(table[:first_new].std()) for table in self.tables]
        self.shifts = nn.ParameterList(torch.zeros_like(t[first_new:]) for t in self.tables)
        readers = [m for m in network.modules() if getattr(m, "weight", None) is self.tables[0]]
        hooks: list[tuple[Any, Any]]
        hooks = [(m, self._read) for m in readers if isinstance(m, nn.Embedding)]
        hooks.append((network.get_output_embeddings(), self._write))
        has_new = len(self.shifts[0]) > 0
        self.hooks = [module.register_forward_hook(hook) for module, hook in hooks if has_new]

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: each for name, each in self.named_parameters() if each.requires_grad}

    @torch.no_grad()
    def merged(self) -> Any:
        """A plain network with the changes in its own weights."""
        for hook in self.hooks:
            hook.remove()
        for table, shift, scale in zip(self.tables, self.shifts, self.scales, strict=True):
            table[self.first :] += scale * shift
        return self.lora.merge_and_unload()

    def _read(self, module: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
        rows, scale = inputs[0] - self.first, self.scales[0] * getattr(module, "embed_scale", 1.0)
        shifts = nn.functional.embedding(rows.clamp(min=0), self.shifts[0])
        return output + scale * shifts * (rows >= 0)[..., None]

    def _write(self, _: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
        output[..., self.first :] += self.scales[-1] * inputs[0] @ self.shifts[-1].T
        return output


def _tables(network: Any) -> list[Tensor]:
    """The embeddings that it reads with, and those that it writes with if they are others."""
    read, write = network.get_input_embeddings().weight, network.get_output_embeddings().weight
    return [read] if read is write else [read, write]
