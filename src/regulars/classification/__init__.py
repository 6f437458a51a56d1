"""Binary classification, for churn and every other task with a boolean outcome."""
