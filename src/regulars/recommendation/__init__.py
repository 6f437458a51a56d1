"""Recommendations: several methods generate candidates, and a ranker trained on past windows orders them."""
