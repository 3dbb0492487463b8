"""Campaigns: five solo heists, a purse and one vault."""
