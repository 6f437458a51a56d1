regulars:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('REGULARS_DATABASE', 'regulars.duckdb') }}"
      threads: 4
      config_options:
        # Nothing leaves the machine: DuckDB would otherwise fetch extensions on demand.
        autoinstall_known_extensions: false
        preserve_insertion_order: false
      settings:
        TimeZone: UTC
