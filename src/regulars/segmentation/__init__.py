"""Personas, density segments and load shapes: fitted on a bounded sample, and assigned to all customers."""
