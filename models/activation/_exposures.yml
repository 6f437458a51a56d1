exposures:
  - name: regulars_report
    label: Regulars report
    type: dashboard
    description: The HTML page, database, Parquet files and audiences in regulars_publish_dir.
    owner: {name: Regulars}
    depends_on: ["ref('regulars', 'publication')"]

  - name: regulars_superset
    label: Regulars in Apache Superset
    type: dashboard
    description: The dashboard in dashboards/superset, which reads the published database.
    owner: {name: Regulars}
    depends_on:
      - ref('regulars', 'customer_360')
      - ref('regulars', 'model_grades')
      - ref('regulars', 'prediction_lift')
      - ref('regulars', 'data_report')
