# dbt build --profiles-dir profiles --target spark   (or: --target capped)
regulars:
  target: spark
  outputs:
    spark:
      type: openspark
      method: session
      host: unused
      schema: "{{ env_var('REGULARS_SPARK_SCHEMA', 'regulars') }}"
      threads: 4
      server_side_parameters:
        spark.master: "{{ env_var('REGULARS_SPARK_MASTER', 'local[*]') }}"
        spark.driver.memory: "{{ env_var('REGULARS_SPARK_DRIVER_MEMORY', '2g') }}"
        spark.sql.shuffle.partitions: "{{ env_var('REGULARS_SPARK_PARTITIONS', '8') }}"
        # A broadcast passes through the driver, and a small Parquet file can unpack to a very large table.
        spark.sql.autoBroadcastJoinThreshold: 256k
        spark.sql.adaptive.autoBroadcastJoinThreshold: 2m
        # Tables and catalog on the local disk. On a cluster, remove these two and use its own.
        spark.sql.warehouse.dir: "{{ env_var('REGULARS_SPARK_DIR', 'spark') }}/warehouse"
        spark.hadoop.javax.jdo.option.ConnectionURL: "jdbc:derby:{{ env_var('REGULARS_SPARK_DIR', 'spark') }}/catalog;create=true"
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: ERROR

    capped:
      type: duckdb
      path: "{{ env_var('REGULARS_DATABASE', 'regulars.duckdb') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        preserve_insertion_order: false
        memory_limit: "{{ env_var('REGULARS_MEMORY_LIMIT', '2GB') }}"
      settings:
        TimeZone: UTC
