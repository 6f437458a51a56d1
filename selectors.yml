selectors:
  - name: sql_only
    description: Every table that needs no Python model. It takes relations and Parquet, not text files.
    definition:
      union:
        - {method: package, value: regulars, parents: true}
        - exclude:
            - {method: fqn, value: library_check, children: true}

  - name: daily
    description: Everything but the unit tests. Like a plain build, it retrains the models that are due.
    definition:
      union:
        - {method: package, value: regulars, parents: true}
        - exclude:
            - {method: resource_type, value: unit_test, indirect_selection: empty}

  - name: retrain
    description: Everything, with a challenger for each task that has new outcomes, whatever the schedule.
    definition: {method: package, value: regulars, parents: true}
