from dataclasses import dataclass

# Sums of floats differ in their last bits with the order of their terms; figures must not.
DECIMALS = 11


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval. `reason` says why the value, or only the interval, is missing."""

    value: float | None
    low: float | None = None
    high: float | None = None
    n: int = 0
    reason: str | None = None

    def __str__(self) -> str:
        if self.value is None:
            return f"undefined ({self.reason})"
        if self.low is None or self.high is None:
            return f"{self.value:.3f} (n = {self.n:,}; {self.reason})"
        return f"{self.value:.3f} [{self.low:.3f}, {self.high:.3f}] (n = {self.n:,})"
