"""The FT-Transformer, against the same model built from PyTorch's encoder layers."""

import copy

import numpy as np
from contest import Array, Contest, Split


def pytorch(split: Split, width: int, heads: int, blocks: int, epochs: int) -> Array:
    import torch
    from torch import Tensor, nn

    torch.set_num_threads(1)
    torch.manual_seed(split.seed)
    centre, spread = split.features.mean(0), split.features.std(0)
    rows, held_out = (torch.tensor((x - centre) / spread).float() for x in (split.features, split.held_out))
    targets = torch.tensor((split.targets - split.targets.mean()) / split.targets.std()).float()
    validation, training = torch.randperm(len(rows)).tensor_split([round(len(rows) / 9)])

    def uniform(tokens: int) -> nn.Parameter:
        return nn.Parameter(torch.empty(tokens, width).uniform_(-(width**-0.5), width**-0.5))

    class Model(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.cls, self.weights, self.biases = uniform(1), uniform(len(centre)), uniform(len(centre))
            layers = (
                nn.TransformerEncoderLayer(width, heads, 2 * width, 0, batch_first=True)
                for _ in range(blocks)
            )
            self.encoder = nn.Sequential(*layers)
            self.head = nn.Linear(width, 1)

        def forward(self, x: Tensor) -> Tensor:
            tokens = [self.cls.expand(len(x), 1, width), x[:, :, None] * self.weights + self.biases]
            return self.head(self.encoder(torch.cat(tokens, dim=1))[:, 0])[:, 0]

    model = Model()
    adam = torch.optim.Adam(model.parameters(), lr=1e-3, fused=True)
    least, best = np.inf, model
    for _ in range(epochs):
        for batch in training[torch.randperm(len(training))].split(8):
            adam.zero_grad()
            nn.functional.mse_loss(model(rows[batch]), targets[batch]).backward()
            adam.step()
        with torch.no_grad():
            error = nn.functional.mse_loss(model(rows[validation]), targets[validation]).item()
        if error < least:
            least, best = error, copy.deepcopy(model)
    return best(held_out).detach().numpy() * split.targets.std() + split.targets.mean()


# Smaller and shorter than the default, to keep PyTorch's share of the benchmark to minutes.
SETTINGS = {"width": 16, "heads": 2, "blocks": 2, "epochs": 40}

CONTESTS = [Contest("transformer", {"transformer": SETTINGS}, pytorch, SETTINGS, repeats=6)]
