"""What several flows play with."""

from scripts.screenshots.shoot import Shoot

DESCRIPTION = "Low, damp and studded with nails as long as your thumb."
"""Two lines on a phone."""
_TWO_LINES = "Forty winters of rain have been at it, and nobody has oiled it."
JOB = f"""name,after,difficulty,combination,map,check,force,key,loot,goal,description,inside
Garden gate,,A,twist tap turn,,,12,,,,"{_TWO_LINES}",The yard
Coal chute,,,,,Acrobatics DC 13,,,,,Steep and black.,The cellar
Key cabinet,Garden gate or Coal chute,,,oo/oo,,15,,20 gp,,"{_TWO_LINES}",A row of hooks
Silver chest,Coal chute,DC 15,,,,,,300 gp,,,
Study door,Garden gate or Coal chute,DC 20,,,,,Key cabinet,,,,
Safe,Study door,,,ooo/ooo,,,,"1,200 gp",yes,"{_TWO_LINES}",The ledger
""".encode()


async def preview_job(s: Shoot) -> None:
    await s.type(s.gm, "heist start", name="Supper at Lord Averill's", file=("job.csv", JOB))
