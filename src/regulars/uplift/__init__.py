"""Uplift models for campaigns, and the allocation of actions to customers."""
