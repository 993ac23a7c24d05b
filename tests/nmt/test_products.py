import pytest
import torch

from nmt.neural.products import exact, fastest_multiplier, in_bytes

pytestmark = pytest.mark.skipif(
    fastest_multiplier(torch.ones(1)) is exact, reason="needs an x86 processor"
)


@pytest.mark.parametrize("draw", [torch.randn, torch.ones], ids=["usual", "the largest sums"])
def test_bytes_come_close_whatever_the_other_rows(draw):
    torch.manual_seed(0)
    weight, rows, bias = draw(128, 96), draw(4, 5, 96), torch.randn(4, 1, 128)
    weight[0], rows[0, 0], bias[:, :, 1] = 0, 0, -torch.inf
    rows[3] *= 1_000
    found, wanted = (multiplier(weight)(rows, bias) for multiplier in (in_bytes, exact))
    torch.testing.assert_close(found[:3], wanted[:3], atol=0.6, rtol=0)
    assert in_bytes(weight)(rows[:1], bias[:1]).equal(found[:1])
