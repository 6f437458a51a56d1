{{ regulars.select_report_items('int_classification_fits', 'churn_rules', ['task']) }}
