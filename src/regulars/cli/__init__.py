"""`regulars init`: from a user's files to a dbt project that builds."""
