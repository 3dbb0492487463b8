"""A campaign's numbers, as data/campaign.toml has them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Offer = Literal["safer", "richer"]
Ware = Literal["training", "alarm", "clue"]
_Money = Annotated[int, Meta(ge=1, le=999_999)]
_Percent = Annotated[int, Meta(ge=10, le=90)]


class Wins(Struct, frozen=True, forbid_unknown_fields=True):
    easy: _Percent
    fair: _Percent
    hard: _Percent


class JobTerms(Struct, frozen=True, forbid_unknown_fields=True):
    goal: _Money
    chest: _Money
    wins: Wins


class WareTerms(Struct, frozen=True, forbid_unknown_fields=True):
    price: _Money
    most: Annotated[int, Meta(ge=0, le=4)]
    adds: Annotated[int, Meta(ge=1, le=3)] = 1


class Terms(Struct, frozen=True, forbid_unknown_fields=True):
    safer: JobTerms
    richer: JobTerms
    training: WareTerms
    alarm: WareTerms
    clue: WareTerms

    def job(self, offer: Offer) -> JobTerms:
        return self.safer if offer == "safer" else self.richer

    def ware(self, ware: Ware) -> WareTerms:
        return {"training": self.training, "alarm": self.alarm, "clue": self.clue}[ware]
