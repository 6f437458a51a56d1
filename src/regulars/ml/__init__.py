"""Code that all fitted models share: splits, encoding, boosting, the registry and the lifecycle."""
