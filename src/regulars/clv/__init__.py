"""Customer value for businesses without contracts."""
