"""Questions, the fact tables behind them, the judge and the decks."""
