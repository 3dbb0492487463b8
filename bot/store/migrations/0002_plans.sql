-- Plans

-- What is owed

-- Totals
