"""Looking things up: odds, long lists and help."""

from bot.cards import combination_words, gm_cards, ids, plan_cards, recap_cards, tumbler_words
from bot.cards.help_cards import help_card
from bot.cards.lock_card import log_card
from bot.cards.parts import Card
from bot.cards.reference_cards import notebook_card, odds_card
from bot.play import heist_plans, heists, makes, showing, thieves
from bot.play.finding import Tapped
from bot.rules.combination.odds import ask_odds
from bot.rules.tumbler.odds import read_question
from bot.rules.typed import Options
from cogs.exchange import Exchange


async def lock_odds(exchange: Exchange, options: Options) -> None:
    rows = ask_odds(options, (await exchange.look(thieves.active)).sheet, exchange.book)
    await exchange.reply.private(odds_card(combination_words.odds_lines(rows, exchange.book.default_theme)))


async def tumbler_odds(exchange: Exchange, options: Options) -> None:
    question = read_question(options, exchange.book)
    exchange.spend("heavy")
    await exchange.reply.defer()
    odds = await exchange.services.simulator.odds(exchange.caller.person.id, question)
    await exchange.reply.private(odds_card(tumbler_words.odds_lines(question, odds)))


async def page(exchange: Exchange, at: ids.Page) -> None:
    await (exchange.reply.instead if at.page else exchange.reply.private)(await _listing(exchange, at))


async def help_on(exchange: Exchange, topic: ids.Topic, *, in_place: bool = False) -> None:
    card = help_card(topic, exchange.services.settings.retention_days)
    await (exchange.reply.instead if in_place else exchange.reply.private)(card)


async def _listing(exchange: Exchange, at: ids.Page) -> Card:
    exchange.spend("command")  # A long log is more work than a tap.
    match at.listing:
        case "log":
            return log_card(*await exchange.look(showing.whole_log, Tapped(at.of)), at)
        case "plan":
            return plan_cards.plan_card(await exchange.look(heist_plans.plan, at.of), exchange.book, at.page)
        case "recap":
            return recap_cards.recap_card(await exchange.look(heists.story_of, at.of), at.page or 1)
        case "notebook":
            return notebook_card(await exchange.look(makes.notebook), at)
        case "makes":
            return gm_cards.makes_card(await exchange.look(makes.own_makes), at)
