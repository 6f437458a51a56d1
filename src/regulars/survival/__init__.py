"""Survival analysis of subscriptions."""
