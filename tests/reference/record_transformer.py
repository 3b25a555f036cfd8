"""Records transformer.json: what PyTorch's own encoder layers make of a few synthetic rows."""

import base64
import json
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

ROWS, FEATURES, WIDTH, HEADS, FEED_FORWARD, BLOCKS = 11, 3, 16, 4, 8, 2


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.cls = nn.Parameter(torch.zeros(1, WIDTH))
        self.embeddings = nn.Parameter(torch.zeros(FEATURES, 2, WIDTH))
        self.blocks = nn.ModuleList(
            nn.TransformerEncoderLayer(WIDTH, HEADS, FEED_FORWARD, dropout=0, batch_first=True)
            for _ in range(BLOCKS)
        )
        self.head = nn.Linear(WIDTH, 1)

    def tokens(self, rows: Tensor) -> Tensor:
        embedded = rows[:, :, None] * self.embeddings[:, 0] + self.embeddings[:, 1]
        return torch.cat([self.cls.expand(len(rows), 1, WIDTH), embedded], dim=1)

    def forward(self, rows: Tensor) -> Tensor:
        tokens = self.tokens(rows)
        for block in self.blocks:
            tokens = block(tokens)
        return self.head(tokens[:, 0])[:, 0]

    def attention(self, row: Tensor) -> list[list[list[list[float]]]]:
        tokens, maps = self.tokens(row[None]), []
        for block in self.blocks:
            maps.append(block.self_attn(tokens, tokens, tokens, average_attn_weights=False)[1][0].tolist())
            tokens = block(tokens)
        return maps

    def packed(self, read: Callable[[Tensor], Tensor]) -> str:
        """What `read` gives for each parameter, in the order and encoding of a model file."""
        parts = [read(self.cls), read(self.embeddings)]
        for block in self.blocks:
            attention = block.self_attn
            weights, biases = read(attention.in_proj_weight), read(attention.in_proj_bias)
            for weight, bias in zip(weights.chunk(3), biases.chunk(3), strict=True):
                parts += [weight.T, bias]
            for layer in attention.out_proj, block.norm1, block.linear1, block.linear2, block.norm2:
                parts += [read(layer.weight).t(), read(layer.bias)]
        parts += [read(self.head.weight), read(self.head.bias)]
        flat = torch.cat([part.detach().flatten() for part in parts])
        return base64.b64encode(flat.float().numpy().astype("<f4").tobytes()).decode()


def main() -> None:
    torch.manual_seed(1)
    model = Model()
    for parameter in model.parameters():
        parameter.data += 0.3 * torch.randn_like(parameter)
    model.double()
    rows = torch.randn(ROWS, FEATURES, dtype=torch.float64).round(decimals=2)
    targets = torch.randn(ROWS, dtype=torch.float64).round(decimals=2)
    loss = nn.functional.mse_loss(model(rows), targets)
    loss.backward()
    unscaled = {"factor": 1, "offset": 0}
    recorded = {
        "model": {
            "normalise": [unscaled] * FEATURES,
            "width": WIDTH,
            "heads": HEADS,
            "feedForward": FEED_FORWARD,
            "blocks": BLOCKS,
            "weights": model.packed(lambda parameter: parameter),
            "output": unscaled,
        },
        "features": rows.tolist(),
        "targets": targets.tolist(),
        "scores": model(rows).tolist(),
        "loss": loss.item(),
        "gradient": model.packed(lambda parameter: parameter.grad),
        "tokens": model.tokens(rows[:1])[0].tolist(),
        "attention": model.attention(rows[0]),
    }

    adam = torch.optim.Adam(model.parameters(), lr=3e-3)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(adam, T_max=12, eta_min=0.25 * 3e-3)
    losses = []
    for _ in range(12):
        adam.zero_grad()
        loss = nn.functional.mse_loss(model(rows), targets)
        loss.backward()
        adam.step()
        schedule.step()
        losses.append(loss.item())
    recorded |= {"adamLosses": losses, "adamScores": model(rows).tolist()}
    Path(__file__).with_name("transformer.json").write_text(json.dumps(recorded) + "\n")


if __name__ == "__main__":
    main()
