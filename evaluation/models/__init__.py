from evaluation.models.gold import GoldStandard

__all__ = ["GoldStandard"]
